"""Finding the scale of each rating, also where one column mixes five and ten points."""

import math
import re

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.answers import is_high_end
from guestlens.ingest.cells import VALUES
from guestlens.schemas.reviews import on_five

OFF_SCALE = "its rating is off the scale"
UNCLEAR_SCALE = "five-point and ten-point ratings are mixed where nothing tells them apart"

_LEGEND = r"(?<!\d)(\d\d?) ?(?:=|is |being |means )\s*([^\W\d][^\d,;()]*?)(?= and |\s*[\d,;()?]|\.?$)"
_VALUE = pl.col("value")
_HIGH = _VALUE > 5
_BAD_SPELL = 45  # days; a hotel may have one bad month without its site changing the scale
# On ten points, 4 and 5 are hardly commoner than 6 and 7. Five-point ratings pile up there.
_PILE, _BESIDE = _VALUE.is_between(4, 5).sum().cast(pl.Float64), _VALUE.is_between(5, 7, "right").sum()
_LOPSIDED = (_PILE > 2 * _BESIDE) & (2 * (1.5 * (_PILE + _BESIDE)).sqrt() < _PILE - 1.5 * _BESIDE)


def parse_scale(text: str) -> tuple[float, float]:
    found = re.fullmatch(r"(?:(\d+)\s*(?:-|to|\.\.|,)\s*)?(\d+)", text.strip())
    if not found or not 0 <= int(found[1] or 1) < int(found[2]):
        raise UserError(f"{text!r} is no scale. Give its lowest and highest rating, as in --scale 1-10.")
    return float(found[1] or 1), float(found[2])


def scale_in_name(column: str) -> tuple[float, float] | None:
    """As in "Rating (1-10)" or "Score out of 10"."""
    ends = r"(?<!\d)([01])[ _]*(?:\([^)]*\) ?)?(?:-|–|to|bis|à|a|tot)[ _]*|out[ _]of[ _]|/\s*"
    if found := re.search(rf"(?:{ends})(4|5|6|7|10|11|100)(?!\d)", column.lower()):
        return float(found[1] or 1), float(found[2])
    legend = sorted(float(value) for value, _ in re.findall(_LEGEND, column))
    return (legend[0], legend[-1]) if len(legend) > 1 and legend[0] <= 1 and legend[-1] >= 4 else None


def is_reversed(column: str) -> bool:
    """As in "Rate us (1 = excellent, 5 = poor)"."""
    return any(value == "1" and is_high_end(label) for value, label in re.findall(_LEGEND, column))


def find_scales(ratings: pl.DataFrame, given: tuple[float, float] | None, from_zero: bool) -> pl.DataFrame:
    """From `value`, `top`, `source`, `date` and `hotel` to `rating`, its scale, `scale_guessed` and a `problem`."""
    low = given[0] if given else 0.0 if from_zero else 1.0
    missing = (_VALUE == -1) | ((_VALUE == 0) & (low > 0))
    rows = ratings.with_columns(pl.when(~missing).then(_VALUE), pl.when(pl.col("top") > 1).then("top")).with_row_index()
    if not given:  # a site's scale is known, unless the export has converted it
        is_on_five = pl.col("source").is_in(VALUES["five_point_sites"]) & ~_HIGH.any().over("source")
        is_on_ten = (pl.col("source") == "Booking.com") & _HIGH.any() & (_VALUE.count().over("source") < 30)
        is_on_ten &= ~_HIGH.any().over("source")
        rows = rows.with_columns(top=pl.coalesce("top", pl.when(is_on_five).then(5.0).when(is_on_ten).then(10.0)))
    tops = ratings["top"].filter(ratings["top"] > 1).unique()
    bare = rows.filter(_VALUE >= 0, pl.col("top").is_null())
    is_stated = bool(given) or (len(tops) == 1 and bare.height <= ratings["top"].count())
    if is_stated:
        rows = rows.with_columns(pl.col("top").fill_null(given[1] if given else tops[0]))
    elif bare.height:
        rows = rows.update(_guess_tops(bare).select("index", "top"), on="index")
    off_scale = (_VALUE < 0) | (pl.col("top") < _VALUE) | (low - 1 >= _VALUE)
    rated = _VALUE.is_not_null()
    return rows.select(
        rating=_VALUE,
        scale_low=pl.when(rated).then(low),
        scale_high=pl.when(rated).then("top"),
        scale_guessed=pl.col("index").is_in(bare["index"].implode()) & (not is_stated),
        problem=pl.when(off_scale)
        .then(pl.lit(OFF_SCALE))
        .when(rated & pl.col("top").is_null())
        .then(pl.lit(UNCLEAR_SCALE)),
    )


def criterion_on_five(answers: pl.DataFrame, rating_top: pl.Series, stated: tuple[float, float] | None) -> pl.Series:
    """A sub-rating's `value`s on five points. Null where unanswered (0 or -1) or off the scale."""
    answered = _VALUE >= 0 if stated and stated[0] == 0 else _VALUE > 0
    rows = answers.with_columns(pl.when(answered).then(_VALUE), rating_top=rating_top)
    values = rows["value"].drop_nulls()
    top: pl.Expr
    if stated:
        top = pl.lit(stated[1])
    elif _share(values > 10) > 0.5:
        top = pl.lit(_large_top(values))
    elif _is_five_with_strays(rows.drop_nulls("value")):
        top = pl.lit(5.0)
    else:  # where the overall rating is on five points in some rows, this one may be too
        follows = ~((pl.col("rating_top") == 5) & _HIGH).any() & (pl.col("rating_top") == 5)
        same = (pl.col("rating_top") > 5) & (pl.col("rating_top") < 10) & (_VALUE.max() <= pl.col("rating_top"))
        top = pl.when(follows | same).then("rating_top").otherwise(10.0)
    top = pl.coalesce("top", top)
    return rows.select(pl.when(top >= _VALUE).then(on_five(_VALUE, top))).to_series()


def _guess_tops(rows: pl.DataFrame) -> pl.DataFrame:
    """Fill `top`, except where the scale can't be told."""
    large = (_VALUE > 10).mean().over("source") > 0.5
    parts = [part.with_columns(top=_large_top(part["value"])) for part in rows.filter(large).partition_by("source")]
    rest = rows.filter(~large)
    small = rest.filter(_VALUE <= 10)
    small = small.with_columns(top=_five_or_ten(small)) if small.height else small
    return pl.concat([*parts, small, rest.filter(_VALUE > 10).with_columns(top=10.0)])


def _large_top(values: pl.Series) -> float:
    if _share(values <= 20) > 0.99:
        return 20.0
    return 50.0 if _share(values.is_in([10.0, 20.0, 30.0, 40.0, 50.0])) > 0.99 else 100.0  # TripAdvisor's 10 to 50


def _five_or_ten(rows: pl.DataFrame) -> pl.Series:
    if not rows.select(_HIGH.any()).item():
        return pl.repeat(5.0, rows.height, eager=True)
    lopsided = rows.select(_LOPSIDED & (0.15 * pl.len() < _PILE)).item()
    strays = _is_five_with_strays(rows)
    # Each way to group the rows, with how many ratings, none above 5, show that a group is on five points.
    ways = [
        (pl.col("source"), (1 if lopsided else 3) <= _PILE),
        (_era(rows), pl.len() > 0),
        (pl.col("hotel"), _PILE >= 10),
    ]
    readings = []
    for group, enough in ways[: 1 if strays else None]:
        five = (~_HIGH.any() & enough).over(group) & group.is_not_null()
        if rows.select(five.any()).item():
            readings.append(rows.select(_tops_by(group, five, strict=group.meta.eq(pl.col("hotel")))).to_series())
    best = min(readings, key=pl.Series.null_count, default=None)
    if best is not None and (best == 10).any():
        return best
    if strays or not (lopsided or readings):
        return pl.repeat(5.0 if strays else 10.0, rows.height, eager=True)
    if best is None:
        raise UserError(
            "Its ratings seem to mix five and ten points, and no source, hotel or date tells them apart. If they are "
            "all on ten points, add --scale 1-10. If not, add a column `source` that names each row's site."
        )
    return best


def _tops_by(group: pl.Expr, five: pl.Expr, strict: bool) -> pl.Expr:
    """`strict` is for hotels: one whose reviews come from several sites has both scales, so a slight pile is enough."""
    mixed = (_PILE > 1.5 * _BESIDE + 2) if strict else _LOPSIDED
    ten = (_HIGH.any() & ~mixed).over(group) & (group.is_not_null() | _HIGH)
    mostly_five = _HIGH.mean() < 0.2
    low_only = ~_HIGH.any().over(group) & (mostly_five | (_PILE.over(group) >= 3))
    return pl.when(five | low_only).then(5.0).when(ten).then(10.0)


def _era(rows: pl.DataFrame) -> pl.Expr:
    """The time before the first rating above 5, or after the last, where that stretch is too long for chance."""
    date = pl.col("date")
    before, after = date < date.filter(_HIGH).min(), date > date.filter(_HIGH).max()
    high_share = rows.filter(~before, ~after).select(_HIGH.mean()).item() or 0.0
    chance = math.log(1e-5) / math.log(1 - min(max(high_share, 1e-9), 0.8))

    def is_era(stretch: pl.Expr) -> pl.Expr:
        days = (date.filter(stretch).max() - date.filter(stretch).min()).dt.total_days()
        return stretch & (stretch.sum() > chance) & ((days > _BAD_SPELL) | (stretch.sum() >= 100))

    era = pl.when(is_era(before)).then(0).when(is_era(after)).then(2)
    return pl.lit(rows.select(era.when(date.is_not_null()).then(1)).to_series())


def _is_five_with_strays(rows: pl.DataFrame) -> bool:
    """Nothing above 5 but a few slips."""
    few = _HIGH.sum() <= pl.max_horizontal(2, 0.002 * pl.len())
    return bool(rows.select(~_HIGH.any() | (few & _LOPSIDED)).item())


def _share(flags: pl.Series) -> float:
    return float(flags.sum()) / max(len(flags), 1)
