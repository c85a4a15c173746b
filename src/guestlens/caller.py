"""Leaving the program that calls Guestlens as it was."""

import logging
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np


@contextmanager
def undisturbed() -> Iterator[None]:
    """Libraries seed or draw from the global generators, and Prefect sets up logging anew when it is imported."""
    states = random.getstate(), np.random.get_state()
    root = logging.getLogger()
    handlers, level = root.handlers[:], root.level
    # `dictConfig` closes every handler on this list, and logging has no public way to spare one.
    registry: Any = logging
    hidden, named = registry._handlerList[:], dict(registry._handlers)
    registry._handlerList.clear()
    try:
        yield
    finally:
        registry._handlerList[:0] = [each for each in hidden if each() is not None]
        registry._handlers.update(named)
        root.handlers = handlers
        root.setLevel(level)
        random.setstate(states[0])
        np.random.set_state(states[1])
