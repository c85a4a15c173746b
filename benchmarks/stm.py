"""Our structural topic model against topica, on the same counts and covariates, each with its start and all cores."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from peers import DATA, peer_python
from scipy import sparse
from scipy.io import mmread
from sklearn.feature_extraction.text import CountVectorizer

from guestlens.models.revisit import stm
from guestlens.models.revisit.spectral import Anchors

HOTEL_REVIEWS = 4000

PEER = """
import json, sys, time
import numpy as np, topica
case = dict(np.load(sys.argv[1]))
starts, words, counts = case["starts"], case["words"], case["counts"]
texts = [np.repeat(words[a:b], counts[a:b]) for a, b in zip(starts, starts[1:])]
corpus = topica.Corpus.from_documents([[f"w{word}" for word in text] for text in texts])
assert corpus.total_tokens == counts.sum()
model, began = topica.STM(int(case["topics"])), time.perf_counter()
model.fit(corpus, prevalence=case["covariates"], convergence_tol=1e-5, keep_eta_cov=False)
print(json.dumps({"peer_seconds": round(time.perf_counter() - began, 2), "peer_bound": round(model.bound)}))
"""

FIRST_FIT = """
import time
import numpy as np
from scipy import sparse
from guestlens.models.revisit import spectral, stm
counts, began = sparse.csr_array(np.random.default_rng(0).poisson(1, (20, 20))), time.perf_counter()
stm.fit(counts, np.ones((20, 1)), spectral.Anchors(counts, 2).topics(2))
print(round(time.perf_counter() - began, 2))
"""


def poliblog():
    folder = DATA / "reference" / "poliblog"
    liberal = pl.read_csv(folder / "covariates.csv").select(pl.col("rating") == "Liberal")
    return sparse.csr_array(mmread(folder / "counts.mtx.gz")), liberal.to_numpy().astype(float), 20


def hotels():
    """Whole reviews, split into words without a parser so that the case needs no annotation."""
    reviews = pl.read_parquet(DATA / "hotels" / "long_reviews.parquet")
    reviews = reviews.filter(pl.col("text").str.len_chars() > 200).drop_nulls("date").sample(HOTEL_REVIEWS, seed=0)
    counts = CountVectorizer(stop_words="english", token_pattern="[a-z]{3,}", min_df=10).fit_transform(reviews["text"])
    worded = np.diff(counts.indptr) > 0
    year = reviews["date"].cast(pl.String).str.head(4).cast(pl.Float64)
    return sparse.csr_array(counts[worded]), (year - year.mean()).to_numpy()[worded, None], 40


def compare(counts, covariates, topics, scratch):
    design = np.column_stack([np.ones(len(covariates)), covariates])
    stm.fit(counts[:20], design[:20], Anchors(counts[:20], 2).topics(2))  # loads the kernels
    began = time.perf_counter()
    _, posterior = stm.fit(counts, design, Anchors(counts, topics).topics(topics), tolerance=1e-5)
    seconds = time.perf_counter() - began
    file = scratch / "case.npz"
    np.savez(file, starts=counts.indptr, words=counts.indices, counts=counts.data, covariates=covariates, topics=topics)
    peer = json.loads(output(peer_python("topica==0.62.*"), "-c", PEER, file))
    return {
        "seconds": round(seconds, 2),
        "bound": round(posterior.bound),
        **peer,
        "ratio": round(peer["peer_seconds"] / seconds, 2),
    }


def output(*command, **environment):
    return subprocess.run(command, env=os.environ | environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def main():
    with TemporaryDirectory() as scratch:
        cold, warm = (float(output(sys.executable, "-c", FIRST_FIT, NUMBA_CACHE_DIR=scratch)) for _ in range(2))
        cases = {case.__name__: compare(*case(), Path(scratch)) for case in (poliblog, hotels)}
    summary = {
        "ratio": min(case["ratio"] for case in cases.values()),
        "bound_is_as_good": all(case["bound"] >= case["peer_bound"] for case in cases.values()),
        "compile_seconds": cold,
        "cached_load_seconds": warm,
    }
    print(json.dumps(summary | cases))


if __name__ == "__main__":
    main()
