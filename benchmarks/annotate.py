"""Annotation against the stock pipeline, on the same reviews and cores.

Stock is spaCy's whole en_core_web_sm through `nlp.pipe`, then one all-MiniLM-L6-v2 pass in torch over each sentence,
in batches sorted by length. The papers' recipe reads each sentence 13 times with BERT-base, and is timed on a sample.
Models are loaded, and processes started, before the clock.
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import loky
import polars as pl
import spacy
import torch
from peers import DATA
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from guestlens.flows.runtime import prefect_session
from guestlens.models.text.readers import annotate_reviews
from guestlens.models.text.step_classifiers import DESCRIPTIONS
from guestlens.models.text.trees import load_tree
from guestlens.store import downloads
from guestlens.tasks.readers import make_reader

REVIEWS = int(sys.argv[1]) if sys.argv[1:] else 600
PAPER_SAMPLE = 24


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def torch_seconds(name, inputs):
    folder = downloads.base_model(name)
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder).eval()
    inputs = sorted(inputs, key=lambda each: len(str(each)))

    @torch.inference_mode()
    def encode():
        for start in range(0, len(inputs), 32):
            model(**tokenizer(inputs[start : start + 32], padding=True, truncation=True, return_tensors="pt"))

    return timed(encode)[0]


def our_seconds(reviews, warm_up):
    with prefect_session():
        from guestlens.flows.train import resolve_encoder
        from guestlens.tasks.annotate import worker_count
        from guestlens.tasks.processes import Processes

        reader = make_reader(resolve_encoder(), load_tree("hotel"), "encoder")

    def annotate(frame, shards):
        parts = frame.iter_slices(-(-frame.height // shards))
        return list(threads.map(lambda part: processes.run(annotate_reviews, part, reader), parts))

    with Processes(worker_count()) as processes, ThreadPoolExecutor(worker_count() + 1) as threads:
        annotate(warm_up, 4 * worker_count())
        return timed(lambda: annotate(reviews, 12 * worker_count()))[0]


def main():
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    sample = pl.read_parquet(DATA / "hotels" / "long_reviews.parquet").drop_nulls("text").sample(REVIEWS + 80, seed=0)
    sample = sample.select("text", review_id=pl.row_index().cast(pl.String), language=pl.lit("en"))
    warm_up, reviews = sample[:80], sample[80:]
    words = reviews["text"].str.count_matches(r"\S+").sum()

    ours = our_seconds(reviews, warm_up)
    nlp = spacy.load(downloads.spacy_pipeline())
    list(nlp.pipe(warm_up["text"]))
    parse, sentences = timed(lambda: [each.text for doc in nlp.pipe(reviews["text"]) for each in doc.sents])
    stock = parse + torch_seconds("sentence-transformers/all-MiniLM-L6-v2", sentences)
    some = sentences[:: len(sentences) // PAPER_SAMPLE]
    pairs = [(sentence, description) for sentence in some for description in DESCRIPTIONS]
    papers = parse + torch_seconds("google-bert/bert-base-uncased", pairs) * len(sentences) / len(some)

    rates = {name: round(words / seconds) for name, seconds in {"ours": ours, "stock": stock, "papers": papers}.items()}
    ratios = {"ratio_to_papers": round(papers / ours), "ratio": round(stock / ours, 2)}
    print(json.dumps({"words": words, "cores": loky.cpu_count(), "words_a_second": rates, **ratios}))


if __name__ == "__main__":
    main()
