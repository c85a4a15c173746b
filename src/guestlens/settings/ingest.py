"""How an export is read. Every option overrides a guess."""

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
    date_order: Literal["day-first", "month-first"] | None = Field(default=None, description="How to read 01/02/2024.")
    domain: str | None = Field(
        default=None, description="hotel, restaurant, general, or the path of an aspect tree in YAML."
    )
    sheet: str | None = Field(default=None, description="The one sheet of a workbook to read.")
    encoding: str | None = Field(default=None, description="The text encoding, such as utf-8 or cp1252.")
    separator: str | None = Field(default=None, description="The character between cells, or 'tab'.")
