"""The finished tables: ranked outcomes, the journey, and each outcome by hotel and by year."""

import polars as pl

from guestlens.errors import Skip
from guestlens.models.intervals import share_with_interval
from guestlens.models.opportunities.naming import name_outcomes
from guestlens.models.opportunities.scores import guest_scores, paper_scores
from guestlens.models.opportunities.tallies import commonest, guest_counts, guest_verdicts
from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.opportunities import BANDS, GUESTS, HOTELS, JOURNEY, OUTCOMES, YEARS
from guestlens.schemas.table import Result
from guestlens.schemas.tags import STEPS
from guestlens.settings.opportunities import Edits, ScoreSettings

QUOTES, FEW_QUOTES, VARIANTS, TOP_HOTELS = 5, 2, 8, 5
JUDGING_STEP = STEPS.index("Judge what is delivered")

_UNHAPPY = pl.col("verdict") < 0


def rank_outcomes(
    reviews: pl.DataFrame,
    sentences: pl.DataFrame,
    mentions: pl.DataFrame,
    clusters: pl.DataFrame,
    tree: AspectTree,
    settings: ScoreSettings,
    edits: Edits,
    seed: int,
) -> Result:
    names, unmatched = name_outcomes(mentions, clusters, edits)
    reviews = reviews.select("review_id", "hotel", year=pl.col("date").dt.year())
    mentions = (
        mentions.join(names, on="job")
        .join(reviews, on="review_id")
        .join(sentences.select("review_id", "sentence", "text"), on=["review_id", "sentence"])
        .with_columns(quote=pl.struct(field.name for field in QUOTE.fields))
    )
    guests = guest_verdicts(mentions, "outcome").filter(_is_established(settings.min_guests))
    if guests.is_empty():
        raise Skip(f"No need is praised or complained of by {settings.min_guests} guests or more, so none is scored.")
    if guests["hidden"].all():
        raise Skip("The outcome edits hide every outcome that has enough guests.")
    # Hidden outcomes are scored too, so that hiding one moves no other's score.
    scores = guest_scores(guests, seed).join(_paper_scores(mentions), on="outcome")
    guests = guests.filter(~pl.col("hidden"))
    mentions = mentions.join(guests, on="outcome", how="semi")
    hotels = _by(guests, reviews, "hotel", *_complaints(FEW_QUOTES))
    outcomes = _ranked(
        _described(guests, mentions, hotels).join(scores, on="outcome").join(clusters.drop("leader"), on="job"),
        tree,
        settings.min_guests,
    )
    tables = {
        OUTCOMES: outcomes,
        JOURNEY: _journey(outcomes, mentions, sentences.join(reviews, on="review_id", how="semi")),
        HOTELS: hotels,
        YEARS: _by(guests, reviews.drop_nulls("year"), "year"),
        GUESTS: guests.sort("outcome", "review_id"),
    }
    facts = {
        "outcomes": len(outcomes),
        "opportunities": outcomes["band"].count(),
        "top": outcomes.filter(pl.col("band").is_not_null())["statement"].head(3).to_list(),
    }
    facts |= {"unmatched_edits": unmatched} if unmatched else {}
    return Result({table: table.trim(frame) for table, frame in tables.items()}, facts)


def _is_established(min_guests: int) -> pl.Expr:
    """Praise alone doesn't establish a job that the word lists lack: it is mostly a slip of the parser."""
    is_listed = pl.col("listed").any()
    return (
        pl.when(is_listed).then((pl.col("verdict") != 0).sum()).otherwise(_UNHAPPY.sum()).over("outcome") >= min_guests
    )


def _complaints(quotes: int) -> list[pl.Expr]:
    """Guests come with the most convincing first. Some reviews are copies of each other."""
    return [
        pl.col("quote").filter(_UNHAPPY & pl.col("text").is_first_distinct()).head(quotes).alias("quotes"),
        pl.col("review_id").filter(_UNHAPPY).sort().alias("review_ids"),
    ]


def _by(guests: pl.DataFrame, reviews: pl.DataFrame, group: str, *more: pl.Expr) -> pl.DataFrame:
    return (
        guests.group_by("outcome", group)
        .agg(*guest_counts(), *more)
        .join(reviews.group_by(group).len("reviews"), on=group)
        .with_columns(share_with_interval(pl.col("unhappy"), pl.col("reviews"), "unhappy_share"))
        .sort("outcome", group)
    )


def _paper_scores(mentions: pl.DataFrame) -> pl.DataFrame:
    """Over every outcome, however rare, as in the paper."""
    counts = mentions.group_by("outcome").agg(
        frequency=pl.len(), positive=(~pl.col("negative")).sum(), negative=pl.col("negative").sum()
    )
    return counts.select("outcome", paper_frequency="frequency").hstack(paper_scores(counts))


def _described(guests: pl.DataFrame, mentions: pl.DataFrame, hotels: pl.DataFrame) -> pl.DataFrame:
    variants = (
        mentions.group_by("outcome", "job")
        .len()
        .sort("len", "job", descending=[True, False])
        .group_by("outcome")
        .agg(variants=pl.col("job").head(VARIANTS))
    )
    worst_hotels = (
        hotels.sort("unhappy", "hotel", descending=[True, False])
        .group_by("outcome")
        .agg(hotels=pl.struct("hotel", "unhappy").filter(pl.col("unhappy") > 0).head(TOP_HOTELS))
    )
    # Where guests complain of it, their complaints say best where it belongs.
    telling = mentions.filter(_UNHAPPY | ~_UNHAPPY.any().over("outcome"))
    return (
        guests.group_by("outcome")
        .agg(
            pl.col("statement").first(),
            pl.col("leader").first().alias("job"),
            pl.col("quote").filter(pl.col("verdict") > 0).head(FEW_QUOTES).alias("praise"),
            *guest_counts(),
            *_complaints(QUOTES),
        )
        .join(variants, on="outcome")
        .join(worst_hotels, on="outcome")
        .join(commonest(telling.filter(pl.col("step") > 0), "outcome", "step"), on="outcome", how="left")
        .join(commonest(telling, "outcome", "aspect", share=0.4), on="outcome", how="left")
        .with_columns(pl.col("step").fill_null(JUDGING_STEP))
    )


def _ranked(outcomes: pl.DataFrame, tree: AspectTree, min_guests: int) -> pl.DataFrame:
    """The commonest outcome scores 10 even if every guest is happy, so an opportunity needs complaints too."""
    fixed = [aspect for aspect, leaf in tree.leaves.items() if not leaf.changeable]
    changeable = ~pl.col("aspect").is_in(fixed).fill_null(False)
    is_open = changeable & (pl.col("unhappy") >= min_guests)
    band = pl.coalesce(
        pl.when(is_open & (pl.col("score") >= floor)).then(pl.lit(name)) for name, floor in reversed(BANDS.items())
    )
    return (
        outcomes.with_columns(changeable=changeable, band=band)
        .sort(changeable, is_open, "score", "outcome", descending=[True, True, True, False])
        .with_row_index("rank", offset=1)
    )


def _journey(outcomes: pl.DataFrame, mentions: pl.DataFrame, sentences: pl.DataFrame) -> pl.DataFrame:
    at_steps = mentions.drop("step").join(outcomes.select("outcome", "step"), on="outcome")
    guests = guest_verdicts(at_steps, "step").group_by("step").agg(guest_counts())
    found = outcomes.group_by("step").agg(
        pl.col("outcome", "statement", "score").first().name.prefix("top_"),
        outcomes=pl.len(),
        opportunities=pl.col("band").count(),
    )
    steps = pl.DataFrame({"step": range(len(STEPS)), "name": STEPS}, schema_overrides={"step": pl.Int8})[1:]
    for figures in (sentences.group_by("step").len("sentences"), guests, found):
        steps = steps.join(figures, on="step", how="left")
    happy_share = share_with_interval(pl.col("happy"), pl.col("happy") + pl.col("unhappy"), "satisfaction")
    return (
        steps.with_columns(pl.col("sentences", "guests", "happy", "unhappy", "outcomes", "opportunities").fill_null(0))
        .with_columns(happy_share)
        .with_columns(pl.col("^satisfaction.*$") * 10)
        .sort("step")
    )
