"""Annotation against a tuned peer, on the same cores, for long English reviews and for short ones in many languages.

The peer is spaCy without NER for English and a rule-based splitter for the rest, then the whole multilingual MiniLM-L12
in int8 ONNX, in batches sorted by length. Each has one single-threaded process for each core. Models are loaded, and
processes started, before the clock.
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import annotate_peer
import polars as pl
from peers import DATA

from guestlens.flows.runtime import prefect_session
from guestlens.ingest.reading import every_row
from guestlens.models.text.readers import annotate_reviews
from guestlens.models.text.trees import load_tree
from guestlens.schemas.reviews import TEXT_FIELDS
from guestlens.settings.ingest import ReadOptions
from guestlens.tasks.readers import make_reader
from guestlens.tasks.text_models import shipped_base, text_model

REVIEWS = int(sys.argv[1]) if sys.argv[1:] else 600
WARM_UP = 400


def samples(languages):
    long = pl.read_parquet(DATA / "hotels" / "long_reviews.parquet").sample(2 * (REVIEWS + WARM_UP), seed=0)
    for name, source, size in (
        ("long", long, REVIEWS),
        ("mixed", DATA / "hotels" / "disneyland_paris.csv.gz", 4 * REVIEWS),
    ):
        reviews = every_row([source], ReadOptions())[0].filter(pl.col("language").is_in(languages))
        reviews = reviews.sample(size + WARM_UP, seed=0)
        yield name, reviews.select(*TEXT_FIELDS, "language", review_id=pl.row_index().cast(pl.String))


def texts(reviews):
    return reviews.unpivot(list(TEXT_FIELDS), index="language").drop_nulls()["language", "value"].rows()


def seconds(function, prepare, reviews, shards):
    """`shards` is how many parts each process gets."""
    from guestlens.tasks.annotate import worker_count
    from guestlens.tasks.processes import Processes

    def annotate(frame):
        parts = frame.iter_slices(-(-frame.height // (shards * worker_count())))
        list(threads.map(lambda part: processes.run(function, *prepare(part)), parts))

    with Processes(worker_count()) as processes, ThreadPoolExecutor(worker_count() + 1) as threads:
        annotate(reviews[:WARM_UP])
        start = time.perf_counter()
        annotate(reviews[WARM_UP:])
        return time.perf_counter() - start


def main(folder):
    reader, base, figures = make_reader(text_model(), load_tree("hotel"), "encoder"), shipped_base(), {}
    annotate_peer.export(base, folder)
    ours = partial(seconds, annotate_reviews, lambda part: (part, reader), shards=12)
    peer = partial(seconds, annotate_peer.annotate, lambda part: (texts(part), reader.pipeline, base, folder), shards=2)
    for name, reviews in samples(reader.encoder.languages):
        words = sum(len(text.split()) for _, text in texts(reviews[WARM_UP:]))
        rates = {"ours": round(words / ours(reviews)), "peer": round(words / peer(reviews))}
        figures[name] = {"words": words, "words_a_second": rates, "ratio": round(rates["ours"] / rates["peer"], 2)}
    print(json.dumps(figures))


if __name__ == "__main__":
    with prefect_session(), TemporaryDirectory() as scratch:
        main(Path(scratch))
