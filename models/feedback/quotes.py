"""Which sentence speaks for an opinion. On a summary, better no quote than one that belies its label."""

import polars as pl

from guestlens.models.feedback.catalogue import IS_GENERAL
from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.reviews import DETRACTOR, PROMOTER

MAX_QUOTES = 5
SURE_QUOTE = 0.95  # the chance that both its aspect and its issue are right
MAX_CHARACTERS = 280
VOCABULARY_SENTENCES = 50_000
NO_PROOF = [pl.col("quotes", "review_ids").fill_null([]), pl.col("sure_quotes").fill_null(0)]
_CAPITALISED = r"\b\p{Lu}\p{Ll}{2,}\b"
_TITLED = r"\b(?:Mr|Mrs|Ms|Miss|Mdm|Herrn?|Frau|Mme|Monsieur|Madame|Sra?|Sig|Dhr|Mevr)\.? \p{Lu}"

_text, _is_complaint = pl.col("text"), pl.col("score") < 0


def ranked_quotes(opinions: pl.DataFrame, sentences: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    """Opinions with a `quote`, and whether it is `sure`, the most convincing first.

    A quote is sure where the text model is confident of both aspect and issue, and the sentence is short and has the
    opinion's tone. Summaries get passed round, so of those, the ones that name nobody come first. Then a quote gains by
    reading well alone, by being in English, and by a rating that agrees with it.
    """
    of_issue = pl.when(~IS_GENERAL).then("issue_confidence").fill_null(1)
    in_tone = _is_complaint == pl.col("negative")
    sure = (pl.col("confidence") * of_issue >= SURE_QUOTE) & in_tone
    alone = pl.len().over("review_id", "sentence") == 1
    agrees = pl.col("nps_class").eq_missing(pl.when(_is_complaint).then(DETRACTOR).otherwise(PROMOTER))
    merit = (
        pl.col("confidence") * of_issue
        + 0.10 * _text.str.len_chars().is_between(30, 180)
        + 0.10 * in_tone
        + 0.04 * alone
        + 0.04 * pl.col("language").eq_missing("en")
        + 0.02 * agrees
        - 0.15 * IS_GENERAL
    )
    said = opinions.join(
        sentences.select("review_id", "sentence", "text", "negative"), on=["review_id", "sentence"]
    ).join(reviews.select("review_id", "nps_class", "language"), on="review_id")
    ordered = sentences.sort("review_id", "sentence")["text"]
    return (
        said.with_columns(
            sure=sure & (_text.str.len_chars() <= MAX_CHARACTERS),
            personal=_names_someone(ordered.head(VOCABULARY_SENTENCES), reviews["hotel"]),
            merit=merit,
            quote=pl.struct(field.name for field in QUOTE.fields).cast(QUOTE),
        )
        .sort(~pl.col("sure"), "personal", -pl.col("merit"), "review_id", "sentence", "aspect", "issue", "start")
        .select("review_id", "sentence", "aspect", "issue", "score", "confidence", "quote", "sure")
    )


def proof(mentions: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """For each group of ranked mentions: its `guests`, their `review_ids`, and its best `quotes`, each worded anew."""
    quote = pl.col("quote").struct
    opening = quote["text"].str.slice(quote["start"], 40).str.to_lowercase().str.extract(r"((?:\w+\W*){0,3}\w+)")
    best = (
        mentions.drop_nulls("quote")
        .filter(pl.int_range(pl.len()).over(keys) < 10 * MAX_QUOTES)
        .with_columns(opening=opening)
        .unique([*keys, "opening"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over(keys) < MAX_QUOTES)
        .group_by(keys)
        .agg(quotes="quote", sure_quotes=pl.col("sure").sum())
    )
    ids = mentions.select(*keys, "review_id").sort("review_id").group_by(keys).agg(review_ids="review_id")
    return ids.join(best, on=keys, how="left", nulls_equal=True).with_columns(NO_PROOF)


def _names_someone(sentences: pl.Series, hotels: pl.Series) -> pl.Expr:
    """A capitalised word that guests never write in lower case is a name, if no hotel's. German has too many such."""
    known = pl.concat([sentences, hotels.unique().str.to_lowercase()]).str.extract_all(r"\b\p{Ll}{3,}\b").explode()
    is_name = ~pl.element().str.to_lowercase().is_in(known.unique().drop_nulls().implode())
    capitalised = _text.str.extract_all(_CAPITALISED).list.eval(is_name).list.any()
    return _text.str.contains(_TITLED) | (capitalised & pl.col("language").ne_missing("de"))
