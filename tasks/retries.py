"""Which faults are worth another try."""

from concurrent.futures import BrokenExecutor
from typing import Any

from prefect.states import State

from guestlens.errors import UserError

# A dropped connection, or a worker process that was killed. Bad input, a full disk and bugs would only fail again.
PASSING = ConnectionError, TimeoutError, BrokenExecutor


def is_passing(task: Any, run: Any, state: State) -> bool:
    error = state.data
    return isinstance(error.__cause__ if isinstance(error, UserError) else error, PASSING)


RETRIES: dict[str, Any] = {"retries": 2, "retry_delay_seconds": [2, 20], "retry_condition_fn": is_passing}
