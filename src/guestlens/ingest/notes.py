"""What a reader should know about how an export was read, in plain sentences."""

from pathlib import PurePosixPath

import polars as pl

from guestlens.ingest.reading import Reading
from guestlens.schemas.imports import CUT_MARK
from guestlens.schemas.reviews import TEXT_FIELDS

_UNDATED = {
    "unreadable": "The date can't be read",
    "future": "The date lies in the future",
    "relative": "The date is relative, and nothing says when the export was scraped (add --scraped DAY),",
}
_CUT_SHARE = 0.05  # guests end about one text in fifty with dots themselves


def notes_by_chain(reading: Reading) -> dict[str, list[str]]:
    """A chain's notes tell of its own rows alone."""
    name = PurePosixPath(reading.name.replace("\\", "/")).name
    chains = reading.forms["chain"].unique().implode()
    notes = {}
    for (chain,), forms in reading.forms.group_by("chain"):
        # A row too broken to name its chain may be any chain's.
        rejected = reading.rejected.filter((pl.col("chain") == chain) | ~pl.col("chain").is_in(chains))
        notes[str(chain)] = [f"{name}: {detail}" for detail in (*reading.notes, *describe(forms, rejected))]
    return dict(sorted(notes.items()))


def describe(forms: pl.DataFrame, rejected: pl.DataFrame) -> list[str]:
    """What is doubtful or missing."""
    return [*_doubts(forms), *_set_aside(rejected), *_gaps(forms), *_cut_off(forms)]


def passed_over(reading: Reading) -> list[str]:
    """What was not read, for the person who can set an option."""
    notes = [f"The sheet {name!r} is not read, as it seems to hold no reviews." for name in reading.skipped_sheets]
    notes += [
        f"The column {name!r} is not read. If it holds guests' words, add it with --column text=NAME, liked=NAME or "
        "disliked=NAME."
        for name in reading.unused_prose
    ]
    if reading.remembered:
        notes.append(f"It is read like the earlier exports of its feed, with {' '.join(reading.remembered)}.")
    for role, enough in {"rating": {"recommend"}, "date": set(), "text": {"liked", "disliked"}}.items():
        if (reading.unused or (role == "rating" and "criteria" in reading.roles)) and not reading.roles.keys() & {
            role,
            *enough,
        }:
            notes.append(f"No column is read as the {role}. If there is one, add --column {role}=NAME.")
    return notes


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def scales_of(forms: pl.DataFrame) -> pl.DataFrame:
    """Each scale with its `reviews` and their `mean_rating`, the commonest first."""
    by_scale = forms.drop_nulls("rating").group_by("scale_low", "scale_high")
    return by_scale.agg(reviews=pl.len(), mean_rating=pl.mean("rating")).sort("reviews", "scale_high", descending=True)


def _doubts(forms: pl.DataFrame) -> list[str]:
    scales = [f"{low:g} to {high:g} ({counted(count, 'row')})" for low, high, count, _ in scales_of(forms).iter_rows()]
    notes = [f"Ratings are on scales of {' and '.join(scales)}; each is read on its own scale."] if scales[1:] else []
    if answers := forms["recommend"].count():
        others = forms.filter(pl.col("recommend").is_null())["nps_class"].count()
        rest = f", and from the rating in {counted(others, 'row')} without one" if others else ""
        notes.append(f"NPS comes from {counted(answers, 'answer')} to the recommend question{rest}.")
    return notes


def _set_aside(rejected: pl.DataFrame) -> list[str]:
    reasons = rejected.group_by("reason").agg(pl.len(), pl.min("row")).sort("len", "reason", descending=[True, False])
    return [
        f"Row {first:,} was set aside because {reason}."
        if count == 1
        else f"{count:,} rows were set aside, the first of them row {first:,}, because {reason}."
        for reason, count, first in reasons.iter_rows()
    ]


def _gaps(forms: pl.DataFrame) -> list[str]:
    notes = []
    for problem, what in _UNDATED.items():
        if len(rows := forms.filter(date_problem=problem)["row"]):
            notes.append(f"{what} in {counted(len(rows), 'row')}, kept undated (first: row {rows[0]:,}).")
    if 0 < (unrated := forms["rating"].null_count()) < forms.height:
        notes.append(f"The rating is missing in {counted(unrated, 'row')}, kept for what else is there.")
    if 0 < (unplaced := forms["hotel"].null_count()) < forms.height:
        notes.append(f"The hotel is missing in {counted(unplaced, 'row')}, shown under the chain's name.")
    return notes


def _cut_off(forms: pl.DataFrame) -> list[str]:
    """Many texts that end in dots or "Read more", or that stop short at the length of the longest."""
    text, length = pl.first(), pl.first().str.len_chars()
    at_longest = (length + 1 >= length.max()) & (length >= 100) & ~text.str.contains(r"[.!?]$")
    notes = []
    for field in TEXT_FIELDS[1:]:
        texts = forms.select(field).drop_nulls().unique()
        marked, at_limit, longest = texts.select(
            marked=text.str.tail(20).str.contains(CUT_MARK).sum(), at_limit=at_longest.sum(), longest=length.max()
        ).row(0)
        if marked >= max(3, _CUT_SHARE * texts.height):
            notes.append(f"{marked:,} texts seem cut off, as they end in dots or 'more'.")
        elif at_limit >= max(3, 0.01 * texts.height):
            notes.append(f"{at_limit:,} texts seem cut off at {longest:,} characters.")
    return notes
