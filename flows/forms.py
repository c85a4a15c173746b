"""The fields that several deployments' forms share, described and bounded for Prefect's UI."""

from typing import Annotated

from pydantic import Field

from guestlens.errors import UserError
from guestlens.settings.analysis import FIRST_YEAR, LAST_YEAR, AnalysisSettings, Method

Chain = Annotated[str, Field(min_length=1, max_length=200, description="The chain's name, in any case.")]
Year = Annotated[int, Field(ge=FIRST_YEAR, le=LAST_YEAR)]
Methods = Annotated[list[Method], Field(min_length=1, description="The methods to run.")]
Out = Annotated[str | None, Field(description="A folder on the worker for the report. Empty: the workspace.")]
Tuning = Annotated[AnalysisSettings, Field(description="The methods' settings. The defaults suit most chains.")]


def year_range(first: int | None, last: int | None) -> tuple[int, int] | None:
    """One end alone is that one year."""
    ends = [year for year in (first, last) if year]
    if ends != sorted(ends):
        raise UserError(f"The first year, {first}, is after the last, {last}. Swap them.")
    return (ends[0], ends[-1]) if ends else None
