"""The ways in which work stops."""

from collections.abc import Sequence
from typing import Any


class UserError(Exception):
    """A mistake that the user can mend. The message names the cause and the cure; the command exits with 2."""


class Skip(Exception):  # noqa: N818 - an outcome, not an error
    """The data can't support a method. The message is a sentence that a manager reads in the report."""


class MethodsFailedError(Exception):
    """A method crashed. The others ran, and `analyses` are the reports, which name the failure."""

    def __init__(self, message: str, analyses: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.analyses = list(analyses)


def invalid_file(source: str, error: Exception) -> UserError:
    """One message for a YAML or pydantic error, with each mistake's place."""
    if not hasattr(error, "errors"):
        return UserError(f"Mend the YAML of {source}: {error}")
    mistakes = (f"{'.'.join(map(str, each['loc'])) or 'top level'}: {each['msg']}" for each in error.errors())
    return UserError(f"Mend {source}. {'; '.join(mistakes)}.")
