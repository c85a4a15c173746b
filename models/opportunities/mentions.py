"""Finding each sentence's jobs, and whether each went well for the guest."""

import polars as pl

from guestlens.errors import Skip
from guestlens.models.batches import Frame, in_batches
from guestlens.models.coverage import too_little_read
from guestlens.models.opportunities.jobs import ACTION, Structure, read_jobs
from guestlens.models.opportunities.lexicon import mapping, qualities
from guestlens.schemas.opportunities import MENTIONS
from guestlens.schemas.reviews import DETRACTOR, PROMOTER

# An opinion with no telling word in it stands for a job only if the encoder is this sure of it.
SURE = 0.7

_HEDGED = r"(?i)\b(if|would|might|maybe|reviews?|reviewers?)\b"
_MILD = r"(?i)\b(but|a bit|a little|though)\b"
_KEY = ["review_id", "sentence"]
_READING = {
    "job": pl.String,
    "leaning": pl.Int8,
    "family": pl.String,
    "listed": pl.Boolean,
    "mood": pl.String,
    "explicit": pl.Boolean,
}


def select_reviews(reviews: pl.DataFrame, sentences: pl.DataFrame, max_rating: float | None) -> pl.DataFrame:
    """The reviews that the method reads: those with English text, and rated low enough if that is asked for."""
    english = pl.col("language").eq_missing("en")
    if (read := reviews.filter(english).join(sentences, on="review_id", how="semi")).is_empty():
        raise Skip("No review has English text, so there is nothing to read guests' needs from.")
    if reviews.select(too_little_read(english)).item():
        raise Skip(
            f"Needs are read from English sentences, and only {read.height:,} of {reviews['language'].count():,} texts "
            "are in English: too small or too different a part to rank needs on."
        )
    if max_rating is not None and (read := read.filter(pl.col("satisfaction") <= max_rating)).is_empty():
        raise Skip(
            f"No review with English text is rated {max_rating:g} or lower, and the settings ask for those alone."
        )
    return read


def find_mentions(reviews: pl.DataFrame, sentences: Frame, actions: Frame, opinions: Frame) -> pl.DataFrame:
    """The mentions table, for these reviews."""
    return pl.concat(_mentions(*batch) for batch in in_batches(reviews, sentences, actions, opinions))


def _mentions(
    reviews: pl.DataFrame, sentences: pl.DataFrame, actions: pl.DataFrame, opinions: pl.DataFrame
) -> pl.DataFrame:
    sentences = sentences.join(reviews.select("review_id", "nps_class"), on="review_id")
    on_the_map = pl.concat([sentences.filter(pl.col("step") > 0).select(_KEY), opinions.select(_KEY)])
    structures = _with_opinions(actions.join(on_the_map, on=_KEY, how="semi"), opinions)
    read = _readings(structures.join(sentences.select(*_KEY, "negative"), on=_KEY))
    implied = _implied(opinions).join(read.filter(pl.col("family") != ACTION), on=[*_KEY, "aspect"], how="anti")
    names_the_chain = pl.col("job").str.contains(rf"(?i)\b{pl.escape_regex(reviews['chain'][0])}s?\b")
    mentions = (
        pl.concat([read, implied], how="diagonal_relaxed")
        .join(sentences, on=_KEY)
        .filter(pl.col("listed") | ~names_the_chain)
        .with_columns(merit=_merit())
        .sort(*_KEY, "job", pl.col("verdict") >= 0, -pl.col("merit"), "start", "end", "aspect", "verdict", "mood")
        .unique([*_KEY, "job"], keep="first", maintain_order=True)
    )
    return MENTIONS.check(mentions.select(*MENTIONS.columns))


def _with_opinions(actions: pl.DataFrame, opinions: pl.DataFrame) -> pl.DataFrame:
    """Each structure with the nearest opinion in its clause, if there is one."""
    actions = actions.with_row_index("row")
    gap = pl.max_horizontal("start", "start_opinion") - pl.min_horizontal("end", "end_opinion")
    nearest = (
        actions.select("row", *_KEY, "clause_start", "clause_end", "start", "end")
        .join(opinions.drop("clause"), on=_KEY, suffix="_opinion")
        .filter(pl.col("start_opinion") < pl.col("clause_end"), pl.col("end_opinion") > pl.col("clause_start"))
        .sort(gap.clip(0), -pl.col("confidence"), "aspect")
        .unique("row", keep="first", maintain_order=True)
        .select("row", "aspect", "score", "confidence")
    )
    topic = pl.col("aspect").replace_strict(mapping("topics"), default=None, return_dtype=pl.String)
    return actions.join(nearest, on="row", how="left").with_columns(topic=topic)


def _readings(structures: pl.DataFrame) -> pl.DataFrame:
    """Each job takes the verdict of its structure's opinion, or else of its sentence.

    Words that lean one way count only where the encoder agrees: "old" is no complaint in "a grand old hotel".
    A guest's own action is then a neutral mention. A guessed thing yields to a named one, so that
    "there were stains on the rug" is about carpets and not also about rooms.
    """
    rows = [
        (index, *reading)
        for index, columns in enumerate(structures.select(Structure._fields).iter_rows())
        for reading in read_jobs(Structure(*columns))
    ]
    readings = pl.DataFrame(rows, schema={"row": pl.Int64} | _READING, orient="row")
    verdict = pl.col("score").sign().fill_null(-pl.col("negative").cast(pl.Int8))
    plain = pl.col("complement").is_not_null()
    sources = structures.select(*_KEY, "aspect", "score", "confidence", "start", "end", verdict=verdict, plain=plain)
    explicit = pl.col("explicit")
    agreed = (pl.col("leaning") == 0) | (pl.col("leaning") == pl.col("verdict"))
    return (
        readings.hstack(sources[readings["row"]])
        .filter(agreed | (pl.col("family") == ACTION))
        .filter(explicit | ~explicit.any().over(*_KEY, "family", "verdict"))
        .with_columns(verdict=pl.when(agreed).then("verdict").otherwise(0))
    )


def _implied(opinions: pl.DataFrame) -> pl.DataFrame:
    """Some aspects are one job, however they are put: "the pipes banged all night" is about noise."""
    rows = [
        (aspect, quality.job_for(mapping("topics").get(aspect)), quality.job)
        for quality in qualities()
        for aspect in quality.aspects
    ]
    jobs = pl.DataFrame(rows, schema=["aspect", "job", "family"], orient="row")
    return (
        opinions.filter(pl.col("confidence") >= SURE)
        .join(jobs, on="aspect")
        .with_columns(verdict=pl.col("score").sign(), listed=True, mood=pl.lit("did"))
        .drop("clause")
    )


def _merit() -> pl.Expr:
    """A convincing quote names the job in so many words, reads well alone, and tells what did happen."""
    unhappy = pl.col("verdict") < 0
    agrees = pl.col("nps_class") == pl.when(unhappy).then(DETRACTOR).otherwise(PROMOTER)
    return (
        pl.col("confidence").fill_null(0.3)
        + pl.when(pl.col("leaning") != 0).then(0.5).when(pl.col("leaning") == 0).then(0.3).otherwise(0)
        + 0.2 * pl.col("text").str.count_matches(r"\S+").is_between(6, 25)
        + 0.2 * (unhappy == pl.col("negative"))
        + 0.15 * (pl.col("plain") & pl.col("explicit")).fill_null(False)  # "the carpet was dirty"
        + 0.15 * agrees.fill_null(False)
        + 0.1 * (pl.col("score").abs() == 2).fill_null(False)
        - 0.1 * (pl.col("job").n_unique().over(_KEY) > 1)
        - 0.2 * (pl.col("end") - pl.col("start") > 50)
        - 0.2 * pl.col("text").str.contains(_HEDGED)
        - 0.1 * pl.col("text").str.contains(_MILD)
    )
