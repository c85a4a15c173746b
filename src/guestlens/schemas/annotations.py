"""What one parse and one encoder pass leave behind for each review. `sentence` counts from 0 in a review."""

import polars as pl

from guestlens.schemas.table import Table

# Proof of a finding: one sentence, the words to highlight in it, and its review.
QUOTE = pl.Struct({"review_id": pl.String, "text": pl.String, "start": pl.Int32, "end": pl.Int32})

_SENTENCE_KEY = {"review_id": pl.String, "sentence": pl.Int32}

SENTENCES = Table(
    "sentences",
    {
        **_SENTENCE_KEY,
        "field": pl.String,  # one of TEXT_FIELDS
        "text": pl.String,
        "step": pl.Int8,
        "negative": pl.Boolean,
        "revisit": pl.String,  # one of INTENTS
        "revisit_confidence": pl.Float32,
    },
    published=False,
)

# Only English sentences are parsed, so only they have tokens.
TOKENS = Table(
    "tokens",
    {
        **_SENTENCE_KEY,
        "words": pl.List(pl.String),
        "lemmas": pl.List(pl.String),  # lower case
        "pos": pl.List(pl.String),  # universal parts of speech
        "tags": pl.List(pl.String),  # Penn Treebank tags
    },
    published=False,
)

# One row for each aspect that a sentence praises, and each issue that it raises.
# An aspect that isn't mentioned has no row.
OPINIONS = Table(
    "opinions",
    {
        **_SENTENCE_KEY,
        "aspect": pl.String,  # area.leaf
        "score": pl.Int8,  # -2, -1, 1 or 2
        "issue": pl.String,  # a complaint's, or `general`; null for praise
        "confidence": pl.Float32,  # that both the aspect and the sign are right
        "clause": pl.String,  # the clause that carries the opinion
        "start": pl.Int32,  # the opinion's words, as character offsets in the sentence's text
        "end": pl.Int32,
        "issue_confidence": pl.Float32,  # that the issue is right, if the aspect is; null where none was chosen
    },
    published=False,
)

# One row for each kind of incident that a sentence may report.
INCIDENT_SENTENCES = Table(
    "incident_sentences", {**_SENTENCE_KEY, "kind": pl.String, "confidence": pl.Float32}, published=False
)

# One row for each sentence that may be a complaint, whether or not it has an opinion.
COMPLAINT_VECTORS = Table(
    "complaint_vectors",
    {**_SENTENCE_KEY, "vector": pl.Binary},  # the direction of the encoder's mean state, as int8
    published=False,
)

# The reviews that a shard of annotations stands for, those without a single sentence included.
COVERED = Table("covered", {"review_id": pl.String, "text_digest": pl.String}, published=False)
