"""Each row's rating, recommend answer and sub-ratings. An answer that could move the NPS is never dropped unsaid."""

import os
import re
import shlex

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.answers import is_scale_word, numbers
from guestlens.ingest.grid import ROW
from guestlens.ingest.names import criterion_name, is_question
from guestlens.ingest.scales import criterion_on_five, find_scales, is_reversed, parse_scale, scale_in_name
from guestlens.ingest.table import ReviewTable
from guestlens.schemas.reviews import REVIEWS, nps_class, on_five

Scale = tuple[float, float]

UNREADABLE_RATING = "its rating is no number"
_NO_ANSWER = [-999.0, -99.0, -98.0, -9.0, -1.0, 98.0, 99.0, 999.0]  # survey tools' codes for a skipped question
_HARMLESS = 0.002  # of the answers: so few move the NPS by less than half a point
_DOUBTED, _MANY = 10, 30  # answers, none above 7: to doubt ten points, and to rule them out
_VALUE = pl.col("value")


def rate_rows(table: ReviewTable, rows: pl.DataFrame) -> pl.DataFrame:
    """Add the ratings' columns, and a `problem`, to rows that have their `date`, `hotel` and `source`."""
    rows = rows.hstack(_ratings(table, rows))
    rows = rows.with_columns(recommend=_recommend(table), criteria=_criteria(table, rows))
    by_rating = on_five(pl.col("rating"), pl.col("scale_high"))
    by_recommend = pl.when(pl.col("rating").count() == 0).then(on_five(pl.col("recommend"), pl.lit(10)))
    # Where most rows answer the recommend question, those that skip it have no class.
    asked = 2 * pl.col("recommend").count() > pl.len()
    return rows.with_columns(
        satisfaction=pl.coalesce(by_rating, by_recommend),
        nps_class=nps_class(pl.coalesce(pl.col("recommend") / 2, pl.when(~asked).then(by_rating))),
    )


def _ratings(table: ReviewTable, rows: pl.DataFrame) -> pl.DataFrame:
    cells = table.column("rating")
    stated = (parse_scale(table.options.scale) if table.options.scale else None) or scale_in_name(cells.name)
    read = _answers(cells, stated, table)
    if stated is None and table.layout.scale and not (read["value"] > table.layout.scale[1]).any():
        stated = table.layout.scale
    if read["unreadable"].sum() > read["value"].count() and cells.n_unique() > 12:
        example = cells.filter(read["unreadable"])[0][:40]
        raise UserError(
            f"The column {cells.name!r} holds {example!r}, not ratings. Choose another with --column rating=NAME."
        )
    decides = 2 * table.column("recommend").count() <= len(cells)
    if decides:
        _require_readable(cells, read, slips_allowed=True)
    ratings = read.with_columns(pl.col("top").fill_null(numbers(table.column("scale"))["value"]))
    ratings = ratings.with_columns(rows.select("date", "hotel", "source"))
    usual = table.usual_tops.get(cells.name)
    highest = read.select(_VALUE.max()).item() or 0
    if not stated and usual and rows["source"].n_unique() == 1 and (10 if usual > 10 else 5) < highest <= usual:
        # Otherwise a bad month's few high ratings would pass for slips on five points.
        ratings = ratings.with_columns(pl.col("top").fill_null(usual))
    if not (stated or usual or ratings["top"].count()):
        stated = _seven_points(table, cells.name, read["value"].drop_nulls(), decides)
    scaled = find_scales(ratings, stated, from_zero=_counts_zero(table, cells.name, read["value"]))
    if zeros := int(((read["value"] == 0) & scaled["rating"].is_null()).sum()):
        table.notes.append(
            f"A 0 in {cells.name!r} is read as no rating, in {zeros:,} of the rows. If it is the worst rating, give "
            "the scale from 0, as in --scale 0-10."
        )
    if len(tops := scaled["scale_high"].drop_nulls().unique()) == 1 and (stated or (scaled["rating"] > 7).any()):
        table.tops[cells.name] = tops[0]
    above = scaled.filter(pl.col("rating") > pl.col("scale_high"))
    if decides and stated and above.height >= max(3, 0.05 * read["value"].count()):
        raise UserError(
            f"The column {cells.name!r} has {above.height:,} ratings above {stated[1]:g}, such as "
            f"{above['rating'][0]:g}, and leaving them out would lower the NPS. Give its scale, as in --scale 1-10."
        )
    if not stated and above["scale_guessed"].any() and (above["rating"] <= 10).all():
        table.notes.append("A few ratings above 5 are taken for slips. If all are on ten points, add --scale 1-10.")
    if decides:
        return scaled.with_columns(
            problem=pl.when(read["unreadable"]).then(pl.lit(UNREADABLE_RATING)).otherwise("problem")
        )
    # The row stays for its recommend answer, which would otherwise be lost to the NPS.
    is_odd = read["unreadable"] | scaled["problem"].is_not_null()
    _note_unread(table, cells, is_odd)
    kept = pl.when(~is_odd).then(pl.col("rating", "scale_low", "scale_high", "problem"))
    return scaled.with_columns(kept)


def _seven_points(table: ReviewTable, name: str, values: pl.Series, decides: bool) -> Scale | None:
    """Many ratings that pile up at 6 and 7, with none above, aren't on ten points."""
    if len(values) < _DOUBTED or values.max() != 7 or not values.is_in([float(n) for n in range(1, 8)]).all():
        return None
    is_piled = 2 * (values >= 6).sum() >= len(values)
    if table.site == "Booking.com" or not (is_piled or len(values) >= _MANY):
        return None
    if is_piled and len(values) >= _MANY:
        table.notes.append(f"{name!r} is read on a scale of 1 to 7. If it is on ten points, add --scale 1-10.")
        return 1, 7
    if decides and is_question(name):
        raise UserError(f"The column {name!r} has no answer above 7. Add --scale 1-7 or --scale 1-10.")
    table.notes.append(f"{name!r} is read on ten points, with no rating above 7. If it is on seven, add --scale 1-7.")
    return None


def _answers(cells: pl.Series, scale: Scale | None, table: ReviewTable) -> pl.DataFrame:
    read = numbers(cells, scale)
    if (table.layout.is_survey or is_question(cells.name)) and (read["value"] <= 11).sum() > read["value"].count() / 2:
        read = read.with_columns(pl.when(~_VALUE.is_in(_NO_ANSWER)).then(_VALUE))
    if (legend := scale_in_name(cells.name)) and is_reversed(cells.name):
        is_code = _VALUE.is_between(*legend) & pl.col("top").is_null()
        read = read.with_columns(value=pl.when(is_code).then(sum(legend) - _VALUE).otherwise(_VALUE))
    return read


def _counts_zero(table: ReviewTable, name: str, values: pl.Series) -> bool:
    """To a survey's question on ten points, 0 is the worst answer. In a site's export it means none."""
    if "scale" in table.usual and not table.options.scale:
        return parse_scale(table.usual["scale"])[0] == 0
    return (table.layout.is_survey or is_question(name)) and (values == 0).any() and values.is_between(6, 10).any()


def _recommend(table: ReviewTable) -> pl.Series:
    cells = table.column("recommend")
    given = table.options.recommend_scale
    stated = parse_scale(given) if given else scale_in_name(cells.name)
    usual = parse_scale(table.usual["recommend_scale"]) if "recommend_scale" in table.usual else None
    read = _answers(cells, stated or usual, table).with_columns(pl.when(~_VALUE.is_in(_NO_ANSWER)).then(_VALUE))
    bare = read.filter(pl.col("top").is_null())["value"].drop_nulls()
    low, top = stated if stated and given else _recommend_scale(cells.name, bare, stated, usual)
    if len(bare):
        table.learnt["recommend_scale"] = f"{low:g}-{top:g}"
        if (low, top) == (1, 11):
            table.notes.append(f"{cells.name!r} is read as 0 to 10, coded as 1 to 11.")
        elif top != 10:
            table.notes.append(f"{cells.name!r} is read on a scale of {low:g} to {top:g}.")
    own_top = pl.col("top").fill_null(top)
    is_off = ~_VALUE.is_between(0 if top == 10 else low, own_top)
    read = read.with_columns(unreadable=pl.col("unreadable") | is_off.fill_null(False))
    _require_readable(cells, read, slips_allowed=False)
    _note_unread(table, cells, read["unreadable"])
    on_ten = _VALUE - 1 if (low, top) == (1, 11) else (_VALUE * 10 / own_top).round(6)
    return read.select(pl.when(~pl.col("unreadable")).then(on_ten)).to_series()


def _recommend_scale(name: str, answers: pl.Series, stated: Scale | None, usual: Scale | None) -> Scale:
    elevens = int((answers == 11).sum())
    if elevens > _HARMLESS * len(answers) and answers.is_between(1, 11).all() and (stated or (0, 10))[1] >= 10:
        if elevens >= 0.03 * len(answers):
            return 1, 11
        raise _unclear(name, "1-11", f"has {elevens} of 11, which may be a slip or the code for 10")
    if usual and answers.is_between(*usual).all() and (not stated or usual == (1, 11)):
        return usual
    if stated or answers.is_empty() or not answers.is_between(1, 7).all():
        return stated or (0, 10)
    top = 5 if (answers <= 5).all() else 7
    is_piled = 2 * (answers >= top - 1).sum() >= len(answers)
    if is_piled and len(answers) >= _MANY:
        return 1, top
    if (is_piled and len(answers) >= (4 if top == 5 else _DOUBTED)) or len(answers) >= _MANY:
        raise _unclear(name, f"1-{top}", f"has no answer above {top}, so it may not be on 0 to 10")
    return 0, 10


def _unclear(name: str, scale: str, why: str) -> UserError:
    return UserError(f"The column {name!r} {why}. Add --recommend-scale 0-10 or --recommend-scale {scale}.")


def _require_readable(cells: pl.Series, read: pl.DataFrame, slips_allowed: bool) -> None:
    """A slip, such as a name in the wrong column, is its row's alone. An answer that recurs is the survey's."""
    odd = (
        cells.filter(read["unreadable"])
        .alias("answer")
        .value_counts()
        .sort("count", "answer", descending=[True, False])
    )
    if slips_allowed and odd["count"].sum() <= read["value"].count():
        odd = odd.filter((pl.col("count") >= 3) | pl.Series(map(is_scale_word, odd["answer"]), dtype=pl.Boolean))
    if odd["count"].sum() > _HARMLESS * cells.count():
        named = ", ".join(f"{answer[:40]!r} ({count:,})" for answer, count in odd.head(5).iter_rows())
        answer = odd["answer"][0][:100]
        raise UserError(
            f"The column {cells.name!r} has answers that can't be read, and leaving them out could move the NPS: "
            f"{named}. Say what each stands for, as in --answer {shlex.quote(f'{answer}=10')}, or with nothing after "
            "the = that it is no answer. If these are not ratings, choose another column with --column."
        )


def _note_unread(table: ReviewTable, cells: pl.Series, is_unread: pl.Series) -> None:
    """Without the cell, as notes are stored."""
    if len(rows := table.cells[ROW].filter(is_unread)):
        table.notes.append(f"{cells.name!r} can't be read in {len(rows):,} of the rows (first: row {rows[0]:,}).")


def _criteria(table: ReviewTable, rows: pl.DataFrame) -> pl.Series:
    cells = table.cells
    prefix = re.sub(r"[^\W_]*$", "", os.path.commonprefix(cells.drop(ROW).columns))  # noqa: RUF071 - no paths
    given = parse_scale(table.options.scale) if table.options.scale else None
    answers: dict[str, pl.Series] = {}
    for column in sorted(table.roles.get("criteria", [])):
        stated = scale_in_name(column) or table.layout.scale
        read = _answers(cells[column], stated, table)
        highest = read.select(_VALUE.max()).item() or 0
        stated = stated or (given if highest > 5 else None)
        if (
            not stated
            and highest <= table.usual_tops.get(column, 0)
            and (table.is_namesake or (rows["rating"] > 5).any())
        ):
            stated = 1, table.usual_tops[column]
        if not stated and _counts_zero(table, column, read["value"]) and highest > 5:
            stated = 0, 10
        if stated or (read["value"].is_between(8, 10).mean() or 0) > 0.1:  # type: ignore[operator]
            table.tops[column] = stated[1] if stated else 10
        name = criterion_name(table.layout.meanings.get(column) or column.removeprefix(prefix))
        answers[column if name in answers else name] = criterion_on_five(read, rows["scale_high"], stated)
        _note_unread(table, cells[column], read["unreadable"])
    if not answers:
        return pl.repeat([], rows.height, dtype=REVIEWS.columns["criteria"], eager=True)
    pairs = [pl.struct(name=pl.lit(name), value=pl.lit(values)) for name, values in sorted(answers.items())]
    answered = pl.element().struct.field("value").is_not_null()
    return rows.select(pl.concat_list(pairs).list.filter(answered)).to_series()
