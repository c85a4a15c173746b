"""The one way in which a task is cached."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.states import Completed, State

from guestlens.errors import Skip
from guestlens.schemas.table import Result
from guestlens.store import results
from guestlens.store.fingerprint import digest, function_digest
from guestlens.store.layout import results_folder
from guestlens.store.results import Stored
from guestlens.tasks.retries import RETRIES

P = ParamSpec("P")


def cached_task(step: Callable[P, Result]) -> Callable[P, Stored]:
    """Make a step a Prefect task whose result is stored under its chain, and computed once.

    The key is the step's name, the content of its `Stored` inputs, its other arguments, and the code, word lists
    and libraries that it runs. A step that raises `Skip`, or is given a skipped input, returns a skipped result.
    A step imports its model inside its body, so that a cache hit loads no heavy library.
    """

    @wraps(step)
    def run(*args: P.args, **kwargs: P.kwargs) -> State:
        arguments = inspect.signature(step).bind(*args, **kwargs)
        arguments.apply_defaults()
        inputs = [value for value in _flattened(arguments.arguments) if isinstance(value, Stored)]
        chain = inputs[0].chain
        if reason := next((each.skipped for each in inputs if each.skipped), None):
            return Completed(name="Skipped", message=reason, data=Stored(chain=chain, skipped=reason))
        key = digest(step.__module__, step.__name__, function_digest(step), _content(arguments.arguments))
        return compute_once(results_folder(chain) / f"{step.__name__}-{key}", chain, lambda: step(*args, **kwargs))

    prefect_task: Any = task(cache_policy=NO_CACHE, persist_result=False, **RETRIES)(run)

    @wraps(step)
    def call(*args: P.args, **kwargs: P.kwargs) -> Stored:
        return prefect_task(*args, **kwargs, return_state=True).result()

    return call


def compute_once(folder: Path, chain: str, compute: Callable[[], Result]) -> State:
    """A task's final state: Cached where `folder` holds an intact result, else Completed with a new one.

    Prefect's own cache isn't used, because it calls a result whose files are gone a hit.
    """
    with results.lock(folder):
        if stored := results.load(folder):
            return Completed(name="Cached", data=stored)
        try:
            return Completed(data=results.save(folder, chain, compute()))
        except Skip as skip:
            return Completed(message=str(skip), data=results.save(folder, chain, Result(), skipped=str(skip)))


def _flattened(value: Any) -> list[Any]:
    if isinstance(value, dict):
        value = list(value.values())
    return [leaf for item in value for leaf in _flattened(item)] if isinstance(value, list | tuple) else [value]


def _content(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _content(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_content(item) for item in value]
    if isinstance(value, Stored):
        return value.content()
    return value.identity() if hasattr(value, "identity") else value
