"""The workspace's list of imports, and of each chain's files."""

import secrets

from pydantic import BaseModel, Field

from guestlens.schemas.imports import Import

FORMAT = 2


class HotelChoices(BaseModel):
    """Where the user overrules which hotels are one."""

    joined: dict[str, str] = {}  # from a hotel's name to the name that it is shown under
    apart: list[str] = []  # spellings that are hotels of their own


class ReviewsFile(BaseModel):
    digest: str
    imports: list[int]  # all that have a form in it
    needed: list[int]  # the latest to hold each of its current forms: enough to restore it


class Chain(BaseModel):
    generation: str | None = None  # the folder of its current files; None with no reviews left
    files: dict[str, ReviewsFile] = {}
    incomplete: list[int] = []  # imports that lost forms with a damaged file
    awaited: list[int] = []  # those of them without which figures would be wrong
    erased_ids: list[str] = []
    erased_marks: list[str] = []  # what later imports know those reviews by; no text
    stars: dict[str, float] = {}  # the user's classes, by the hotel's name in lower case
    hotels: HotelChoices = HotelChoices()


class Catalog(BaseModel):
    format: int = FORMAT
    salt: str = Field(default_factory=lambda: secrets.token_hex(16))
    revision: int = 0  # so that no two commits have the same content
    last_import: int = 0
    imports: list[Import] = []
    chains: dict[str, Chain] = {}

    def spelling(self, chain: str) -> str:
        """The name under which the store already knows a chain, whatever its case."""
        return next((known for known in self.chains if known.casefold() == chain.casefold()), chain)

    def imports_of(self, chain: str) -> list[Import]:
        return [each for each in self.imports if chain in each.chains]
