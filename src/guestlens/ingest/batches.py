"""Reading the exports of one command, which bear on each other: they share feeds, and their names tell hotels."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

import polars as pl

from guestlens.errors import UserError
from guestlens.history.feeds import describe_scales
from guestlens.ingest.file_hotels import hotels_of_files, named_by
from guestlens.ingest.grid import NoRowsError
from guestlens.ingest.notes import notes_by_chain
from guestlens.ingest.options import Instructions
from guestlens.ingest.reading import Reading, read_export
from guestlens.ingest.sources import Export
from guestlens.schemas.imports import FORMS, Batch, Import, dated


class Intake:
    def __init__(self, chain: str | None, given: Instructions, earlier: Sequence[Import]) -> None:
        self._chain, self._given = chain, given
        own = [each for each in earlier if not chain or chain.casefold() in map(str.casefold, each.chains)]
        self._feeds = [each.feed for each in own]
        self._scales = {each.origin: each.feed.options.get("scale") for each in own}
        self._known_hotels = {each.hotel for each in own if each.hotel}
        self._locations: list[str] = []
        self._empty: dict[str, UserError] = {}
        self._has_rows = False
        self._readings: dict[str, tuple[Reading, str]] = {}

    def read(self, export: Export, origin: str, key: str = "") -> Reading | None:
        """None where the export has only a header. That is a mistake only if all the exports are so."""
        given = self._given
        if not given.options.scale and (scale := self._scales.get(origin)):  # the same file once more
            given = replace(given, options=given.options.model_copy(update={"scale": scale}))
        try:
            reading = read_export(export, self._chain, given, self._feeds)
        except UserError as error:
            if not isinstance(error.__cause__, NoRowsError):
                raise
            self._empty[export.name] = error
            return None
        self.passing(export)
        if reading.forms.height:
            self._feeds.append(reading.feed)
            self._readings[origin] = reading, key
        return reading

    def passing(self, export: Export) -> None:
        """An export that needn't be read still shows how its neighbours are named."""
        self._has_rows = True
        if export.location:
            self._locations.append(export.location)

    def __contains__(self, origin: str) -> bool:
        return origin in self._readings

    def notes(self) -> list[str]:
        return [f"{name} holds no reviews, and is left out." for name in self._empty]

    def batches(self) -> list[Batch]:
        if self._empty and not self._has_rows:
            raise next(iter(self._empty.values()))
        hotels = hotels_of_files(self._locations, self._known_hotels)
        return [
            self._batch(reading, origin, key, hotels.get(reading.location or ""))
            for origin, (reading, key) in self._readings.items()
        ]

    def _batch(self, reading: Reading, origin: str, key: str, hotel: str | None) -> Batch:
        forms, part = reading.forms, reading.feed.options.get("hotel_from")
        if part in ("file", "folder") and reading.location:
            forms = forms.with_columns(hotel=pl.lit(hotel := named_by(reading.location, part)))
        elif hotel and not part and not forms["hotel"].count():
            forms = forms.with_columns(hotel=pl.lit(hotel), hotel_from_file=True)
        else:
            hotel = None
        span, as_of, scraped = dated(forms)
        record = Import(
            source=reading.name,
            origin=origin,
            key=key,
            time=datetime.now(UTC).replace(microsecond=0),
            chains=dict(forms["chain"].value_counts().sort("chain").iter_rows()),
            rows=forms.height + reading.rejected.height,
            rejected=reading.rejected.height,
            left_out=reading.left_out,
            notes=notes_by_chain(reading),
            domain=reading.domain,
            domain_given=self._given.options.domain is not None,
            location=reading.location,
            hotel=hotel,
            span=span,
            as_of=as_of,
            scraped=scraped,
            with_text=bool(reading.roles.keys() & {"text", "liked", "disliked"}),
            feed=reading.feed,
            scales=describe_scales(forms),
        )
        return Batch(record, forms.select(list(FORMS.columns)), reading.rejected, self._given.tree)
