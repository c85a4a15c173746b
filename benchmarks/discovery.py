"""Is a house rule that thirty guests mind discovered as one issue, with about that count?

Give it the names of hotel chains in the workspace, after `guestlens analyze` has annotated them. Each invented rule is
planted in each chain by itself: once in English, and once with 18 of its 30 complaints in other languages.
"""

import json
import sys
from pathlib import Path

import polars as pl
import yaml
from corpora import annotated_chains

from guestlens.models.feedback.discovery import discover, list_sentences
from guestlens.models.text.readers import annotate_reviews, load_encoder
from guestlens.schemas.annotations import COMPLAINT_VECTORS, OPINIONS, SENTENCES
from guestlens.schemas.discovery import DISCOVERED_COMPLAINTS, DISCOVERED_ISSUES
from guestlens.schemas.reviews import REVIEWS

RULES = yaml.safe_load((Path(__file__).parent / "data" / "house_rules.yaml").read_bytes())
GUESTS, PLANTED = 30, "planted "
ABOUT = 20, 40  # guests


def sentences_of(reviews, tables, tree):
    frames = reviews, *(tables[table] for table in (SENTENCES, OPINIONS, COMPLAINT_VECTORS))
    return list_sentences(*(frame.lazy() for frame in frames), tree)


def planted(rule, mixed, reader):
    rows = [(language, text) for language, texts in RULES[rule].items() for text in texts]
    reviews = pl.DataFrame(rows[-GUESTS:] if mixed else rows[:GUESTS], ["language", "text"], orient="row")
    reviews = reviews.with_columns(review_id=PLANTED + pl.row_index().cast(pl.String))
    return sentences_of(reviews, annotate_reviews(reviews, reader), reader.tree)


def issues(found):
    """Each discovered issue's `guests`, and how many of them were `planted`; the most planted first."""
    guests = pl.col("review_id").unique()
    counts = (
        found[DISCOVERED_COMPLAINTS]
        .group_by("issue")
        .agg(guests=guests.len(), planted=guests.str.starts_with(PLANTED).sum())
    )
    return found[DISCOVERED_ISSUES].join(counts, on="issue").sort("planted", "guests", "issue", descending=True)


def main(chains):
    corpora, reader = annotated_chains(chains)
    embed = load_encoder(reader.encoder.folder).embed
    rules = {(rule, mixed): planted(rule, mixed, reader) for rule in RULES for mixed in (False, True)}
    results = {}
    for chain, corpus in corpora.items():
        own, trials = sentences_of(corpus[REVIEWS], corpus, reader.tree), {}
        for (rule, mixed), added in rules.items():
            found = issues(discover(pl.concat([own, added]), embed, reader.tree))
            found = found.filter(2 * pl.col("planted") > pl.col("guests"))
            trials[f"{rule}{', mixed' if mixed else ''}"] = found["name", "guests"].rows()
        results[chain] = {
            "its_own": issues(discover(own, embed, reader.tree))["name", "guests"].rows(),
            "trials": trials,
            "one_issue": sum(len(each) == 1 for each in trials.values()),
            "with_about_its_count": sum(
                len(each) == 1 and ABOUT[0] <= each[0][1] <= ABOUT[1] for each in trials.values()
            ),
        }
    print(json.dumps(results, ensure_ascii=False))


if __name__ == "__main__":
    main(sys.argv[1:])
