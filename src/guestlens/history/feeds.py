"""A feed is the exports of one system, month after month. It keeps its scale and its reading options."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date

import polars as pl

from guestlens.errors import UserError
from guestlens.schemas.imports import Feed, Import, Scale
from guestlens.schemas.reviews import nps_class, on_five

# A feed's scale is kept unless this many ratings pile up at a lower top: under the feed's own name, in a file
# older than those that show the scale, and under another name.
_LATER, _EARLIER, _ANOTHER_NAME = 100, 30, 10
_FEW = 5  # so few ratings might all be low on ten points


def earlier_feed(feeds: Sequence[Feed], feed: Feed, header: Collection[str]) -> Feed | None:
    """The last of `feeds` with this name and these columns, or else with the very same header."""
    known = [each for each in reversed(feeds) if each.site == feed.site]
    named = (each for each in known if each.name == feed.name and each.columns and set(each.columns) <= set(header))
    return next(named, None) or next((each for each in known if each.layout == feed.layout), None)


def is_one_feed(one: Feed, other: Feed) -> bool:
    if not (one.layout and other.layout):
        return one.name == other.name
    same_columns = one.layout == other.layout or (one.name == other.name and one.columns == other.columns)
    return same_columns and one.site == other.site


def describe_scales(forms: pl.DataFrame) -> dict[str, Scale]:
    """Of each source whose ratings are all on one scale."""
    rating = pl.col("rating")
    sources = forms.drop_nulls("rating").group_by(pl.col("source").fill_null(""))
    found = sources.agg(
        scales=pl.col("scale_high").n_unique(),
        low=pl.min("scale_low"),
        top=pl.max("scale_high"),
        stated=~pl.col("scale_guessed").any(),
        highest=rating.max(),
        ratings=pl.len(),
        near_top=(rating >= pl.col("scale_high") - 1).sum(),
    )
    return {row["source"]: Scale(**row) for row in found.filter(scales=1).sort("source").iter_rows(named=True)}


def scale_doubts(record: Import) -> list[str]:
    """Where the import's own ratings don't settle their scale."""
    notes = []
    for scale in record.scales.values():
        if scale.kept:
            notes.append(
                f"No rating is above {scale.highest:g}, but they are read on the feed's scale of {scale.low:g} to "
                f"{scale.top:g}. If that is wrong, ingest the file again with --scale."
            )
        elif scale.top == 5 and not scale.stated and scale.ratings < _FEW:
            notes.append("The few ratings are read as on five points. If they are on ten, add --scale 1-10.")
    return list(dict.fromkeys(notes))


def keep_scales(history: pl.DataFrame, imports: Sequence[Import]) -> pl.DataFrame:
    """A bad month on ten points looks like five. Put such imports, and their forms, on their feed's scale."""
    for record, source, scale in list(_misread(imports)):
        read = record.scales[source]
        meant = (
            pl.col("imports").list.contains(record.number)
            & (pl.col("scale_high") == read.top)
            & (pl.col("source").fill_null("") == source)
        )
        points = on_five(pl.col("rating"), pl.lit(scale.top))
        by_rating = meant & pl.col("recommend").is_null() & pl.col("nps_class").is_not_null()
        history = history.with_columns(
            scale_low=pl.when(meant).then(scale.low).otherwise("scale_low"),
            scale_high=pl.when(meant).then(scale.top).otherwise("scale_high"),
            satisfaction=pl.when(meant).then(points).otherwise("satisfaction"),
            nps_class=pl.when(by_rating).then(nps_class(points)).otherwise("nps_class").cast(pl.Int8),
        )
        record.scales[source] = read.model_copy(update={"low": scale.low, "top": scale.top, "kept": True})
    return history


def _misread(imports: Sequence[Import]) -> Iterator[tuple[Import, str, Scale]]:
    for record in imports:
        for source, read in record.scales.items():
            if _is_sure(read):
                continue
            feed = [each for each in imports if source in each.scales and is_one_feed(each.feed, record.feed)]
            if not (sure := [each for each in feed if _is_sure(each.scales[source])]):
                continue
            # The nearest one before it, under its own name if there is any.
            model = max(sure, key=lambda each: (each.feed.name == record.feed.name, *_nearness(each, record)))
            scale = model.scales[source]
            if scale.top != read.top and read.highest <= scale.top <= 10 and _is_plausible(record, model, feed, source):
                yield record, source, scale


def _is_sure(scale: Scale) -> bool:
    return scale.stated or scale.highest > 7


def _end(record: Import) -> tuple[date, int]:
    return record.span[1] if record.span else date.min, record.order


def _nearness(model: Import, record: Import) -> tuple[bool, int]:
    return _end(model) < _end(record), -abs((_end(model)[0] - _end(record)[0]).days)


def _is_plausible(record: Import, model: Import, feed: list[Import], source: str) -> bool:
    """Whether these low ratings may be on the model's scale. Sites have changed theirs, and two may share a layout."""
    read, top = record.scales[source], model.scales[source].top
    if top < read.top:
        return True
    same_name = record.feed.name == model.feed.name
    if same_name and _end(model) < _end(record):
        if _are_piled([read], _LATER) and "scale" not in model.feed.options:
            raise UserError(
                f"{record.source} has {read.ratings:,} ratings and none above {read.highest:g}, but {model.source} "
                f"was on a scale to {top:g}. Say which this file is on, as in --scale 1-{read.top:g} or "
                f"--scale 1-{top:g}."
            )
        return True
    alike = [each.scales[source] for each in feed if each.feed.name == record.feed.name]
    return not _are_piled([each for each in alike if each.top == read.top], _EARLIER if same_name else _ANOTHER_NAME)


def _are_piled(scales: list[Scale], enough: int) -> bool:
    ratings = sum(each.ratings for each in scales)
    return ratings >= enough and sum(each.near_top for each in scales) >= ratings / 2
