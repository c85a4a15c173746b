"""Each review's intention, by both labellers, and the rates of yes and no."""

import polars as pl

from guestlens.errors import Skip
from guestlens.models.batches import Frame, in_batches
from guestlens.models.intervals import share_with_interval
from guestlens.models.revisit import labeller
from guestlens.models.revisit.normalise import KEY
from guestlens.models.revisit.patterns import with_patterns
from guestlens.schemas.reviews import PASSIVE, PROMOTER
from guestlens.schemas.revisit import INTENTS, LABEL_SENTENCES, LABELLERS, RATES
from guestlens.schemas.table import Result
from guestlens.settings.revisit import IntentSettings

_LEVELS = {
    "chain": [],
    "year": ["year"],
    "class": ["hotel_class"],
    "class_year": ["hotel_class", "year"],
    "hotel": ["hotel"],
}


def label(
    reviews: pl.DataFrame,
    sentences: pl.DataFrame,
    tokens: Frame,
    terms: pl.DataFrame,
    settings: IntentSettings,
    seed: int,
) -> Result:
    targets = terms.filter(pl.col("role") != "neighbour")["term"].to_list()
    stated = pl.concat(
        with_patterns(said, words, targets).filter(pl.col("revisit") != "none")
        for said, words in in_batches(sentences, tokens)
    )
    by_encoder = _deciding(stated, settings.min_confidence)
    by_paper = labeller.label(reviews, tokens, targets, seed)

    chosen, hidden = by_encoder, stated.select(KEY)
    if settings.labeller == "paper":
        if by_paper is None:
            raise Skip(
                "Too few rated reviews speak of coming back to train the paper's labeller; the default needs none."
            )
        read = (by_paper.select("review_id", pl.col("sentence") + offset) for offset in (-1, 0, 1))
        chosen, hidden = by_paper, pl.concat([hidden, *read]).unique()

    stars, text = pl.col("hotel_stars"), pl.col("text")
    quote = pl.struct("review_id", text, start=pl.lit(0, pl.Int32), end=text.str.len_chars().cast(pl.Int32))
    rows = (
        reviews.join(sentences, on="review_id", how="semi")
        .select(
            "review_id",
            "hotel",
            "nps_class",
            hotel_class=pl.when(stars >= 4)
            .then(pl.lit("4-5"))
            .when(stars > 0)
            .then(pl.lit("2-3"))
            .otherwise(pl.lit("unclassed")),
            year=pl.col("date").dt.year(),
        )
        .join(chosen.join(sentences, on=KEY).select("review_id", quote=quote), on="review_id", how="left")
        .sort("review_id")
    )
    labels = {"encoder": by_encoder} | ({} if by_paper is None else {"paper": by_paper})
    rows = rows.with_columns(
        pl.col("review_id")
        .replace_strict(found["review_id"], found["intent"], default="none", return_dtype=pl.String)
        .alias(name)
        for name, found in labels.items()
    )
    seen = [] if by_paper is None else by_paper.filter("trained_on")["review_id"].to_list()
    intents = rows.with_columns(intent=settings.labeller, paper_intent="paper" if "paper" in labels else None)
    tables = {
        INTENTS: intents.select(list(INTENTS.columns)),
        LABEL_SENTENCES: hidden.sort(KEY),
        LABELLERS: pl.concat(_score(rows, name, list(labels), seen, settings.labeller) for name in labels),
        RATES: rates(intents),
    }
    return Result(tables, {answer: int((intents["intent"] == answer).sum()) for answer in ("yes", "no")})


def rates(intents: pl.DataFrame) -> pl.DataFrame:
    counts = [pl.len().alias("reviews"), *_answers("intent")]
    levels = [
        intents.drop_nulls(keys).group_by(*keys, level=pl.lit(level)).agg(counts).sort("level", *keys)
        for level, keys in _LEVELS.items()
    ]
    yes, no, reviews = pl.col("yes"), pl.col("no"), pl.col("reviews")
    return pl.concat(levels, how="diagonal").with_columns(
        *share_with_interval(yes, reviews, "revisit_rate"),
        *share_with_interval(no, reviews, "non_revisit_rate"),
        *share_with_interval(yes, yes + no, "would_return"),
    )


def _deciding(stated: pl.DataFrame, min_confidence: float) -> pl.DataFrame:
    """The sentence that speaks for a review: its last sure one, since guests weigh things up and then conclude."""
    sure = stated.filter(pl.col("revisit_confidence") >= min_confidence).sort(KEY)
    return sure.unique("review_id", keep="last", maintain_order=True).select(*KEY, intent="revisit")


def _answers(column: str) -> list[pl.Expr]:
    return [(pl.col(column) == answer).sum().alias(answer) for answer in ("yes", "no", "undecided")]


def _score(rows: pl.DataFrame, name: str, names: list[str], seen: list[str], selected: str) -> pl.DataFrame:
    """Ratings aren't the truth about intention, but they are the one check that any chain's data offers."""
    both = pl.all_horizontal(pl.col(names).is_in(["yes", "no"]))
    scored = both & (pl.col("nps_class") != PASSIVE) & ~pl.col("review_id").is_in(seen)
    agrees = (pl.col(name) == "yes") == (pl.col("nps_class") == PROMOTER)
    same = (pl.col("encoder") == pl.col("paper")).filter(both).mean() if "paper" in names else None
    return rows.select(
        *_answers(name),
        *share_with_interval((scored & agrees).sum(), scored.sum(), "agrees_with_rating"),
        labeller=pl.lit(name),
        selected=name == selected,
        scored=scored.sum(),
        agrees_with_other=same,
    )
