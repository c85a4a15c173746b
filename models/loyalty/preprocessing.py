"""From reviews and their feedback to the two decision tables, split into a selecting and a measuring part."""

import numpy as np
import polars as pl

from guestlens.errors import Skip
from guestlens.models.criteria import answers, area_of, asked_by_year
from guestlens.models.feedback.counts import spoken
from guestlens.models.loyalty.coding import encode
from guestlens.models.loyalty.reducts import decision_reduct
from guestlens.models.opinions import review_scores
from guestlens.schemas import feedback
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.loyalty import ATTRIBUTES, CLIRS, CLIRS2, GUESTS, SCORES
from guestlens.schemas.table import Result, Tables
from guestlens.settings.loyalty import TableSettings

# With fewer answers on the selecting part, or under half as many as another, a question isn't judged and stays in.
MIN_ANSWERS = 100
# How far ties in the dates may move the measuring part's share before the split is drawn at random instead.
SPLIT_TOLERANCE = 0.15


def decision_tables(
    reviews: pl.DataFrame, stage: Tables, tree: AspectTree, settings: TableSettings, seed: int
) -> Result:
    rated = reviews.drop_nulls("nps_class").sort("review_id")
    if rated.is_empty():
        raise Skip("No review has an overall rating, so there is no NPS to improve.")
    later, first_day = _split(rated["date"], settings.measuring_share, seed)
    # An unread text must not pass for one that complains of nothing.
    read = stage[feedback.GUESTS].filter("text_read", not stage.facts["partly_read"])["review_id"]
    guests = GUESTS.trim(rated.with_columns(later=later, has_text=pl.col("review_id").is_in(read.implode())))
    sub_ratings = _sub_ratings(rated)
    sentiments = (
        review_scores(spoken(stage))
        .join(guests, on="review_id", how="semi")
        .rename({"aspect": "attribute"})
        .with_columns(system=pl.lit(CLIRS2), imputed=False)
    )
    scores = pl.concat(map(SCORES.check, (sub_ratings, sentiments))).sort("system", "attribute", "review_id")
    if scores.is_empty():
        raise Skip(
            "The rated reviews have no sub-ratings and no opinions that were read, so nothing explains their NPS."
        )
    attributes = _attributes(scores, tree)
    spare = _spare_questions(sub_ratings, guests, attributes, settings.reduct_loss)
    core = pl.col("changeable") & ~((pl.col("system") == CLIRS) & pl.col("attribute").is_in(spare))
    return Result(
        {GUESTS: guests, SCORES: scores, ATTRIBUTES: attributes.with_columns(core=core)},
        {"selected_on": int((~later).sum()), "measured_on": int(later.sum()), "measured_from": first_day},
    )


def _split(dates: pl.Series, share: float, seed: int) -> tuple[np.ndarray, str | None]:
    """Who is in the measuring part, and its first day. Undated reviews are dealt at random."""
    drawn = np.random.default_rng(seed).permutation(len(dates)) < share * len(dates)
    known = dates.drop_nulls().sort()
    if 2 * len(known) > len(dates):
        first_day = known[int((1 - share) * len(known))]
        if (known >= first_day).sum() / len(known) <= share + SPLIT_TOLERANCE:
            return (dates >= first_day).fill_null(pl.Series(drawn)).to_numpy(), first_day.isoformat()
    return drawn, None


def _sub_ratings(reviews: pl.DataFrame) -> pl.DataFrame:
    """Answers, and for a question that a guest was asked and skipped, its usual answer plus the guest's leaning.

    The overall rating plays no part in that, and a guest who answered nothing gets nothing imputed.
    """
    asked = asked_by_year(reviews)
    given = (
        answers(reviews)
        .join(asked, on=["year", "name"], how="semi", nulls_equal=True)
        .sort("review_id", "name", "value")
        .unique(["review_id", "name"], keep="first", maintain_order=True)
        .with_columns(usual=pl.col("value").mean().over("year", "name"))
    )
    usual = given.select("year", "name", "usual").unique(["year", "name"])
    leanings = given.group_by("review_id", "year").agg(leaning=(pl.col("value") - pl.col("usual")).mean())
    value = pl.col("value").fill_null((pl.col("usual") + pl.col("leaning")).round(6))
    return (
        leanings.join(usual, on="year", nulls_equal=True)
        .join(given.select("review_id", "name", "value"), on=["review_id", "name"], how="left")
        .select(
            "review_id",
            system=pl.lit(CLIRS),
            attribute="name",
            score=(value + 0.5).floor().clip(1, 5),
            imputed=pl.col("value").is_null(),
        )
    )


def _attributes(scores: pl.DataFrame, tree: AspectTree) -> pl.DataFrame:
    counts = scores.group_by("system", "attribute").agg((~pl.col("imputed")).sum().alias("answered"), pl.sum("imputed"))
    rows = []
    for row in counts.sort("system", "attribute").iter_rows(named=True):
        key = row["attribute"]
        if row["system"] == CLIRS2:
            name, area, changeable = tree.leaves[key].name, key.partition(".")[0], tree.leaves[key].changeable
        else:
            name, area = key.replace("_", " ").capitalize(), area_of(key, tree)
            changeable = area is None or any(leaf.changeable for leaf in tree.areas[area].leaves.values())
        rows.append(row | {"name": name, "area": area, "changeable": changeable, "core": None})
    return ATTRIBUTES.from_rows(rows)


def _spare_questions(scores: pl.DataFrame, guests: pl.DataFrame, attributes: pl.DataFrame, loss: float) -> list[str]:
    """The changeable questions that are no longer asked, or that the selecting part's reduct leaves out."""
    changeable = set(attributes.filter("changeable", system=CLIRS)["attribute"])
    answered = scores.join(guests, on="review_id")
    retired = changeable - set(answered.filter("later")["attribute"])
    answer_count = pl.len().over("attribute")
    earlier = answered.filter(~pl.col("later"), pl.col("attribute").is_in(list(changeable - retired))).filter(
        answer_count >= MIN_ANSWERS, answer_count >= answer_count.max() / 2
    )
    if earlier.is_empty():
        return sorted(retired)
    questions = sorted(earlier["attribute"].unique())
    # Numbered columns, since a question may have any name.
    numbered = earlier.with_columns(pl.col("attribute").cast(pl.Enum(questions)).to_physical())
    wide = numbered.pivot("attribute", index=["review_id", "date", "nps_class"], values="score")
    table = encode(wide, [str(number) for number in range(len(questions))], wide["nps_class"])
    core = decision_reduct(table, wide["date"].dt.year().fill_null(0).to_numpy(), loss)
    return sorted(retired) + [name for number, name in enumerate(questions) if core and str(number) not in core]
