"""Subject-action-object structures, taken from the parse during annotation."""

import polars as pl

from guestlens.schemas.table import Table

# One row for each combination of a predicate's subjects, objects and complements. Words are in lower case. A noun
# comes as written, with its compounds ("front desk staff"). A described noun ("no clean towels in the gym") is a
# row too: it has the noun as its subject, and no action.
ACTIONS = Table(
    "actions",
    {
        "review_id": pl.String,
        "sentence": pl.Int32,
        "clause_start": pl.Int32,  # character offsets in the sentence's text
        "clause_end": pl.Int32,
        "start": pl.Int32,  # the structure's own words, likewise
        "end": pl.Int32,
        "subject": pl.String,  # carried over where a clause shares it; null where the writer dropped it
        "action": pl.String,  # the verb's lemma
        "particle": pl.String,  # check "in"
        "object": pl.String,
        "complement": pl.String,  # an adjective said of the subject
        "prepositions": pl.List(pl.String),
        "prepositional_objects": pl.List(pl.String),  # one for each preposition
        "adverbs": pl.List(pl.String),  # and nouns that act as one: waited an "hour"
        "modal": pl.String,  # its lemma: "can", "would"
        "governor": pl.String,  # the lemma that an infinitive hangs on: "have" to wait, "hard" to find
        "purpose": pl.String,  # the infinitive that hangs on this verb, with its particle: wait to "check in"
        "negated": pl.Boolean,
        "passive": pl.Boolean,
    },
    published=False,
)
