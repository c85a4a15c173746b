"""The first page's bar for a quote is higher than the methods': better no quote than one that belies its label."""

import re
from collections.abc import Iterable
from itertools import chain

import polars as pl

from guestlens.models.opinions import quotable
from guestlens.models.text.opinion_words import SCORES
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import DETRACTOR
from guestlens.schemas.tags import INCIDENT_ASPECTS

CONFIDENT, VERY_CONFIDENT = 0.75, 0.93
MAX_WORDS = 45
_NEGATION = r"(?:\b(?:no|not|never|without)|n['’]t) (?:\w+ ){0,2}"  # "we didn't hear any noise"

_text = pl.col("quote").struct.field("text")
# The highlight, out to the nearest commas: an opinion word beyond them may be about something else.
_phrase = (
    _text.str.slice(0, pl.col("start")).str.extract(r"([^,;]*)$")
    + _text.str.slice(pl.col("start"), pl.col("end") - pl.col("start"))
    + _text.str.slice(pl.col("end")).str.extract(r"^([^,;]*)")
)


def front_page_quotes(
    opinions: pl.DataFrame, sentences: pl.DataFrame, reviews: pl.DataFrame, tree: AspectTree, by: str = "sign"
) -> pl.DataFrame:
    """Each review's best `quote` for an `aspect` and `sign` (or `issue`), its `opening` words, and if it is `sure`.

    A quote is sure where the text model is confident, the sentence's tone agrees, and two of three things hold:
    it names its subject, it has an opinion word of the right sign, and the model is very confident. The word
    lists are English, so in another language the last must do.
    """
    blame, praise = ([word for word, score in SCORES.items() if score * sign > 0] for sign in (-1, 1))
    is_complaint, confidence = pl.col("score") < 0, pl.col("confidence")
    # Polars works out both sides of a `when` for every row, so the rows that don't matter are blanked first.
    named = pl.any_horizontal(
        _has(pl.when(aspect=aspect).then(_text), leaf.seeds).fill_null(False) for aspect, leaf in tree.leaves.items()
    )
    blames, praises = _has(pl.col("phrase"), blame), _has(pl.col("phrase"), praise)
    worded = pl.when(is_complaint).then(blames & ~praises).otherwise(praises & ~blames)
    denied = pl.coalesce(
        _has(pl.when(is_complaint).then(_text), blame, _NEGATION),
        _has(pl.when(~is_complaint).then(_text), praise, _NEGATION),
    )
    fit = (confidence >= CONFIDENT) & (is_complaint == pl.col("negative")) & ~denied
    short = _text.str.count_matches(r"\S+") <= MAX_WORDS
    marked = [aspect for aspect, leaf in tree.leaves.items() if leaf.incident]
    # An incident matters too much to wait for an opinion word: "We found a mouse in the bath" has none.
    incident = is_complaint & pl.col("aspect").is_in([*chain(*INCIDENT_ASPECTS.values()), *marked])
    grave = incident & ((confidence >= VERY_CONFIDENT) | (named & pl.col("nps_class").eq_missing(DETRACTOR)))
    foreign = pl.col("language").ne_missing("en") & (confidence >= VERY_CONFIDENT)
    tones = sentences.select("review_id", "sentence", "negative")
    return (
        quotable(opinions, sentences, reviews, by)
        .join(tones, on=["review_id", "sentence"], maintain_order="left")
        .join(reviews.select("review_id", "nps_class", "language"), on="review_id", maintain_order="left")
        .with_columns(phrase=_phrase)
        .with_columns(
            support=(fit & short) * pl.sum_horizontal(named, worded, confidence >= VERY_CONFIDENT, grave, foreign)
        )
        .sort("support", descending=True, maintain_order=True)
        .with_columns(opening=pl.col("phrase").str.to_lowercase().str.extract(r"((?:\w+\W*){1,3})"))
        .select(
            "review_id",
            "aspect",
            "issue",
            "confidence",
            "quote",
            "opening",
            sign=pl.col("score").sign(),
            sure=pl.col("support") >= 2,
        )
    )


def _has(text: pl.Expr, words: Iterable[str], after: str = "") -> pl.Expr:
    return text.str.contains(rf"(?i){after}\b(?:{'|'.join(map(re.escape, words))})(?:e?s|e?d|ing|ly|y|ness)?\b")
