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
from guestlens.schemas.imports import FORMS, Batch, Feed, Import, dated

_FEW = 30  # rows; fewer may not show their own scale


class Intake:
    """`add` each export, then `finish`, then take the `batches`."""

    def __init__(self, chain: str | None, given: Instructions, earlier: Sequence[Import]) -> None:
        self._chain, self._given = chain, given
        own = [each for each in earlier if not chain or chain.casefold() in map(str.casefold, each.chains)]
        self._feeds = [each.feed for each in own]
        self._scales = {each.origin: each.feed.options.get("scale") for each in own}
        self._known_hotels = {each.hotel for each in own if each.hotel}
        self._locations: list[str] = []
        self._results: dict[str, Reading | UserError] = {}  # by origin
        self._doubtful: dict[str, tuple[Export, int]] = {}  # with how many feeds were known after its reading
        self._readings: dict[str, Reading] = {}
        self._has_rows = False
        self.notes: list[str] = []

    def add(self, export: Export, origin: str) -> None:
        if origin in self._results:
            self.notes.append(f"{export.name} is a copy of another of the files, and is left out.")
            return
        result = self._results[origin] = self._read(export, origin)
        if isinstance(result, Reading):
            self.passing(export)
            self._feeds += [result.feed] if result.forms.height else []
        if isinstance(result, UserError) or result.forms.height < _FEW:
            self._doubtful[origin] = export, len(self._feeds)

    def passing(self, export: Export) -> None:
        """An export that needn't be read still shows how its neighbours are named."""
        self._has_rows = True
        if export.location:
            self._locations.append(export.location)

    def finish(self) -> list[Reading]:
        """Read doubtful exports again with what the later ones showed: "feb.csv" comes before "jan.csv"."""
        for origin, result in self._results.items():
            if origin in self._doubtful:
                export, known = self._doubtful[origin]
                if any(_knows_more(feed, result) for feed in self._feeds[known:]):
                    result = self._read(export, origin)
            if isinstance(result, Reading):
                self._readings[origin] = result
            elif isinstance(result.__cause__, NoRowsError) and self._has_rows:
                self.notes.append(f"{export.name} holds no reviews, and is left out.")
            else:
                raise result
        return list(self._readings.values())

    def batches(self, key: str = "") -> list[Batch]:
        readings = {origin: reading for origin, reading in self._readings.items() if reading.forms.height}
        locations = [*self._locations, *(each.location for each in readings.values() if each.location)]
        hotels = hotels_of_files(locations, self._known_hotels)
        return [self._batch(each, origin, key, hotels.get(each.location or "")) for origin, each in readings.items()]

    def _read(self, export: Export, origin: str) -> Reading | UserError:
        given = self._given
        if not given.options.scale and (scale := self._scales.get(origin)):  # the same file once more
            given = replace(given, options=given.options.model_copy(update={"scale": scale}))
        try:
            return read_export(export, self._chain, given, self._feeds)
        except UserError as error:
            return error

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


def _knows_more(feed: Feed, result: Reading | UserError) -> bool:
    if isinstance(result, UserError):
        return True
    return feed.layout == result.feed.layout and (feed.tops, feed.options) != (result.feed.tops, result.feed.options)
