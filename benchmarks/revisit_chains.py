"""Revisit on real chains: test AUC, the same with the answers shuffled, and both labellers on labelled sentences.

Give it the names of hotel chains in the workspace, after `guestlens analyze` has annotated them.
"""

import json
import sys
import time

import polars as pl
from corpora import annotated_chains
from peers import DATA, ROOT

from guestlens.models.revisit import labeller
from guestlens.models.revisit.patterns import with_patterns
from guestlens.models.text.readers import load_annotator
from guestlens.schemas import revisit as t
from guestlens.schemas.annotations import OPINIONS, SENTENCES, TOKENS
from guestlens.schemas.reviews import REVIEWS
from guestlens.settings.revisit import RevisitSettings

sys.path.append(str(ROOT / "tests"))
from revisit.stays import analyse, explain

SCORES = "topics", "test", "auc", "auc_low", "auc_high", "hotel_auc", "logistic_auc", "accuracy", "f_score"


def scores(done) -> dict:
    models = done.tables[t.MODELS].select("hotel_class", *SCORES).with_columns(pl.col(pl.Float64).round(3))
    return {"models": models.to_dicts(), "drivers": done.facts["drivers"]}


def labellers(corpus: dict, terms: list[str], annotator) -> dict:
    """The paper's labeller learns from the chain's ratings, and reads the labelled sentences as unrated reviews."""
    gold = pl.read_csv(DATA / "labelled" / "revisit_train.csv").with_columns(review_id=pl.format("s{}", pl.row_index()))
    read = annotator.annotate(gold.select("review_id", "text"))
    reviews = pl.concat([corpus[REVIEWS], gold.select("review_id")], how="diagonal")
    paper = labeller.label(reviews, pl.concat([corpus[TOKENS], read[TOKENS]]), terms, seed=0)
    found = {
        "encoder": read[SENTENCES].select("review_id", intent="revisit"),
        "with_patterns": with_patterns(read[SENTENCES], read[TOKENS]).select("review_id", intent="revisit"),
        "paper": paper.select("review_id", "intent"),
    }
    right = (pl.col("intent").fill_null("none") == pl.col("revisit")).mean()
    last = {
        name: rows.filter(pl.col("intent") != "none").unique("review_id", keep="last") for name, rows in found.items()
    }
    return {name: gold.join(rows, on="review_id", how="left").select(right).item() for name, rows in last.items()}


def check(corpus: dict, annotator) -> dict:
    settings, started = RevisitSettings(), time.process_time()
    done = analyse(corpus, settings)
    found = {"cpu_seconds": round(time.process_time() - started, 1), **scores(done)}
    terms = done.tables[t.TERMS].filter(pl.col("role") != "neighbour")["term"].to_list()
    found["sentence_accuracy"] = labellers(corpus, terms, annotator)
    # Topics never see the answers, so only the steps after them need to run again.
    shuffled = pl.col("returns").shuffle(seed=0).over("hotel_class", "part")
    done.tables[t.DOCUMENTS] = done.tables[t.DOCUMENTS].with_columns(shuffled)
    return found | {"shuffled": scores(explain(done, settings))}


def main(chains: list[str]) -> None:
    stored, reader = annotated_chains(chains)
    tables, annotator = (REVIEWS, SENTENCES, TOKENS, OPINIONS), load_annotator(reader)
    print(json.dumps({chain: check({each: c[each] for each in tables}, annotator) for chain, c in stored.items()}))


if __name__ == "__main__":
    main(sys.argv[1:] or ["Independent"])
