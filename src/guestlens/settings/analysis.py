"""Everything that can be set for one analysis."""

from collections.abc import Sequence
from typing import Literal, get_args

from pydantic import Field

from guestlens.errors import UserError
from guestlens.settings.base import Settings
from guestlens.settings.loyalty import LoyaltySettings
from guestlens.settings.opportunities import OpportunitiesSettings
from guestlens.settings.priorities import PrioritiesSettings
from guestlens.settings.revisit import RevisitSettings
from guestlens.settings.segments import SegmentsSettings
from guestlens.settings.text import TextSettings

Method = Literal["opportunities", "revisit", "loyalty", "segments"]
METHODS: tuple[Method, ...] = get_args(Method)
FIRST_YEAR, LAST_YEAR = 1900, 2200


class AnalysisSettings(Settings):
    text: TextSettings = TextSettings()
    opportunities: OpportunitiesSettings = OpportunitiesSettings()
    revisit: RevisitSettings = RevisitSettings()
    loyalty: LoyaltySettings = LoyaltySettings()
    segments: SegmentsSettings = SegmentsSettings()
    priorities: PrioritiesSettings = PrioritiesSettings()
    seed: int = Field(0, ge=0, lt=2**31, description="The same reviews and seed give the same findings.")


def parse_methods(names: str | Sequence[str] | None) -> list[Method]:
    wanted = [name.strip().lower() for name in (names.split(",") if isinstance(names, str) else names or METHODS)]
    if unknown := [name for name in wanted if name not in METHODS]:
        raise UserError(f"There is no method {unknown[0]!r}. Choose from {', '.join(METHODS)}.")
    return [method for method in METHODS if method in wanted]


def parse_years(years: str | int | tuple[int, int] | None) -> tuple[int, int] | None:
    if years is None:
        return None
    ends = [
        str(end).strip() for end in (years if isinstance(years, tuple) else str(years).replace("–", "-").split("-"))
    ]
    four_digits = all(len(end) == 4 and end.isdecimal() for end in ends)
    if len(ends) > 2 or not four_digits or not FIRST_YEAR <= int(ends[0]) <= int(ends[-1]) <= LAST_YEAR:
        raise UserError(f"Can't read the years {years!r}. Give one year or a range, as in 2023 or 2019-2023.")
    return int(ends[0]), int(ends[-1])
