"""How an export is read. Every option overrides a guess."""

from datetime import date
from typing import Literal

from pydantic import Field

from guestlens.settings.base import Settings


class ReadOptions(Settings):
    column: tuple[str, ...] = Field(
        default=(),
        description="What a column holds, as ROLE=NAME, such as rating=score. Repeat for more. ROLE= means none.",
    )
    mapping: str | None = Field(
        default=None, description="A YAML file of roles and their columns, and any of these options."
    )
    scale: str | None = Field(default=None, description="The rating scale, such as 1-5, 1-10 or 0-100.")
    recommend_scale: str | None = Field(
        default=None,
        description="The recommend question's scale where it isn't 0-10, such as 1-7. 1-11 is 0-10 coded from 1.",
    )
    answer: tuple[str, ...] = Field(
        default=(),
        description="What a worded answer stands for, as WORDS=NUMBER. Repeat for more. WORDS= means no answer.",
    )
    hotel_from: Literal["file", "folder", "column"] | None = Field(
        default=None, description="What names each review's hotel: its file, its folder, or only a column."
    )
    scraped: date | None = Field(default=None, description="The day from which '3 weeks ago' counts, as 2025-03-14.")
    date_order: Literal["day-first", "month-first"] | None = Field(default=None, description="How to read 01/02/2024.")
    domain: str | None = Field(
        default=None, description="hotel, restaurant, general, or the path of an aspect tree in YAML."
    )
    sheet: str | None = Field(default=None, description="The one sheet of a workbook to read.")
    encoding: str | None = Field(default=None, description="The text encoding, such as utf-8 or cp1252.")
    separator: str | None = Field(default=None, description="The character between cells, or 'tab'.")
