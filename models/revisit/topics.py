"""Step H: one structural topic model for each hotel class, with the number of topics chosen on training reviews."""

import io
import json
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import polars as pl
from scipy import sparse
from threadpoolctl import threadpool_limits

from guestlens.errors import Skip
from guestlens.models.revisit import diagnostics, stm
from guestlens.models.revisit.covariates import Covariates
from guestlens.models.revisit.sampling import shuffled
from guestlens.models.revisit.spectral import Anchors
from guestlens.schemas.revisit import PROPORTIONS, TOPIC_SEARCH
from guestlens.schemas.table import Result
from guestlens.settings.revisit import TopicSettings

MODEL = "revisit-topics"
MIN_WORD_REVIEWS = 3
MIN_WORD_SHARE = 0.002
MIN_VOCABULARY = 10
REVIEWS_FOR_A_TOPIC = 25
WORDS_FOR_A_TOPIC = 8
HELD_OUT_SHARE = 0.1
TOLERANCE = 1e-4


@dataclass(frozen=True)
class Topics:
    """A fitted model, with all that it takes to read a new review."""

    vocabulary: list[str]
    covariates: Covariates
    model: stm.TopicModel

    def infer(self, documents: pl.DataFrame, words: pl.DataFrame) -> stm.Posterior:
        return self.model.infer(review_counts(documents, words, self.vocabulary), self.covariates.design(documents))

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, vocabulary=self.vocabulary, covariates=self.covariates.model_dump_json(), **vars(self.model))
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        saved = dict(np.load(io.BytesIO(content)))
        covariates = Covariates.model_validate_json(saved.pop("covariates").item())
        return cls(saved.pop("vocabulary").tolist(), covariates, stm.TopicModel(**saved))


def file_name(hotel_class: str) -> str:
    return f"{MODEL}/{hotel_class}.npz"


@threadpool_limits.wrap(1, "blas")
def fit(documents: pl.DataFrame, words: pl.DataFrame, settings: TopicSettings, seed: int) -> Result:
    files, metrics, searched, shares = {}, {}, [], []
    for (hotel_class,), members in sorted(
        documents.sort("review_id").partition_by("hotel_class", as_dict=True).items()
    ):
        training = shuffled(members.filter(pl.col("part") == "train"), seed + 1).head(settings.max_reviews)
        topics, tried = search(training, words, settings, seed)
        shares.append(
            members.select("review_id", proportions=pl.Series(topics.infer(members, words).theta).arr.to_list())
        )
        searched += [{"hotel_class": hotel_class, **each} for each in tried]
        files[file_name(hotel_class)] = topics.to_bytes()
        chosen = next(each for each in tried if each["chosen"])
        metrics |= {f"{hotel_class}.{name}": value for name, value in chosen.items() if name != "chosen"}
    files[f"{MODEL}/metrics.json"] = json.dumps(metrics).encode()
    return Result({PROPORTIONS: pl.concat(shares), TOPIC_SEARCH: TOPIC_SEARCH.from_rows(searched)}, files=files)


def search(
    training: pl.DataFrame, words: pl.DataFrame, settings: TopicSettings, seed: int
) -> tuple[Topics, list[dict[str, Any]]]:
    """Fit each candidate, and keep the best on coherence, exclusivity and held-out likelihood together."""
    vocabulary, covariates = choose_vocabulary(training, words, settings.max_vocabulary), Covariates.of(training)
    too_little = Skip("Apart from saying whether they would come back, guests wrote too little to find topics in.")
    if len(vocabulary) < MIN_VOCABULARY:
        raise too_little
    counts = review_counts(training, words, vocabulary)
    worded = np.diff(counts.indptr) > 0
    counts, design = counts[worded], covariates.design(training)[worded]
    kept, hidden = diagnostics.hide_words(counts, HELD_OUT_SHARE, seed)

    affordable = max(4, min(counts.shape[0] // REVIEWS_FOR_A_TOPIC, len(vocabulary) // WORDS_FOR_A_TOPIC))
    anchors = Anchors(kept, settings.count or min(settings.max_count, affordable))
    most = len(anchors.words)
    if most < 2:
        raise too_little
    sizes = np.linspace(most, min(most, max(4, most // 5)), 1 if settings.count else settings.candidates)
    models, tried = [], []
    for size in np.unique(sizes.round().astype(int)):
        model, posterior = stm.fit(kept, design, anchors.topics(size), TOLERANCE)
        models.append(model)
        tried.append(
            {
                "topics": int(size),
                "coherence": diagnostics.coherence(model.beta, counts).mean(),
                "exclusivity": diagnostics.exclusivity(model.beta).mean(),
                "held_out_likelihood": diagnostics.held_out_likelihood(model.beta, posterior.theta, hidden),
            }
        )
    measures = pl.DataFrame(tried).drop("topics").to_numpy()
    best = int(((measures - measures.min(axis=0)) / np.maximum(np.ptp(measures, axis=0), 1e-9)).sum(axis=1).argmax())
    return Topics(vocabulary, covariates, models[best]), [each | {"chosen": i == best} for i, each in enumerate(tried)]


def choose_vocabulary(training: pl.DataFrame, words: pl.DataFrame, most: int) -> list[str]:
    used = words.join(training, on="review_id", how="semi").explode("words")
    reviews = used.group_by("words").agg(pl.col("review_id").n_unique().alias("reviews"))
    common = reviews.filter(pl.col("reviews") >= max(MIN_WORD_REVIEWS, MIN_WORD_SHARE * len(training)))
    return common.sort("reviews", "words", descending=[True, False])["words"].head(most).to_list()


def review_counts(documents: pl.DataFrame, words: pl.DataFrame, vocabulary: list[str]) -> sparse.csr_array:
    """One row for each row of `documents`, in its order; a review with no known word has an empty one."""
    rows = documents.select("review_id").with_row_index("row").join(words, on="review_id")
    return count_matrix(rows, len(documents), vocabulary)


def count_matrix(rows: pl.DataFrame, height: int, vocabulary: list[str]) -> sparse.csr_array:
    """Counts of the `words` in each `row`."""
    columns = pl.DataFrame({"words": vocabulary}).with_row_index("column")
    cells = rows.select("row", "words").explode("words").join(columns, on="words")
    places = cells["row"].to_numpy(), cells["column"].to_numpy()
    return sparse.csr_array((np.ones(len(cells)), places), shape=(height, len(vocabulary)))
