"""Step H: one structural topic model for each hotel class, with the number of topics chosen on training reviews."""

import io
import json
from dataclasses import dataclass
from math import isqrt
from typing import Any, Self

import numpy as np
import polars as pl
from scipy import sparse
from threadpoolctl import threadpool_limits

from guestlens.errors import Skip
from guestlens.models.revisit import diagnostics, stm
from guestlens.models.revisit.covariates import Covariates
from guestlens.models.revisit.documents import COMPLAINT_MARK, is_written
from guestlens.models.revisit.normalise import KEY
from guestlens.models.revisit.sampling import shuffled
from guestlens.models.revisit.spectral import Anchors
from guestlens.schemas.revisit import PROPORTIONS, TOPIC_SEARCH
from guestlens.schemas.table import Result
from guestlens.settings.revisit import TopicSettings

MODEL = "revisit-topics"
MIN_WORD_REVIEWS = 3
MIN_WORD_SHARE = 0.002
MIN_VOCABULARY = 10
WORDS_FOR_A_TOPIC = 5
HELD_OUT_EVERY = 10
ANCHOR_SHARE = 0.003
TOLERANCE = 1e-4
WORD_PRIOR = 0.05
# A candidate that predicts held-out words worse than the best by more nats than this has overfitted.
OVERFIT = 0.1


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
    metrics: dict[str, float] = {}
    files, searched, shares = {}, [], []
    for (hotel_class,), members in sorted(
        documents.sort("review_id").partition_by("hotel_class", as_dict=True).items()
    ):
        topics, tried = search(_fitting_reviews(members, words, settings, seed), words, settings, seed)
        shares.append(
            members.select("review_id", proportions=pl.Series(topics.infer(members, words).theta).arr.to_list())
        )
        searched += [{"hotel_class": hotel_class, **each} for each in tried]
        files[file_name(hotel_class)] = topics.to_bytes()
        chosen = next(each for each in tried if each["chosen"])
        metrics |= {f"{hotel_class}.{name}": value for name, value in chosen.items() if name != "chosen"}
    files[f"{MODEL}/metrics.json"] = json.dumps(metrics).encode()
    return Result({PROPORTIONS: pl.concat(shares), TOPIC_SEARCH: TOPIC_SEARCH.from_rows(searched)}, files=files)


def _fitting_reviews(members: pl.DataFrame, words: pl.DataFrame, settings: TopicSettings, seed: int) -> pl.DataFrame:
    """The training reviews, topped up with reviews that give no answer. Never a test review.

    Those with complaints come first, since complaints are scarce and are what a hotel can act on.
    """
    complaints = words.group_by("review_id").agg(
        complaints=pl.col("words").list.first().str.ends_with(COMPLAINT_MARK).sum().clip(0, 2)
    )
    members = shuffled(members.join(complaints, on="review_id"), seed + 1)
    training = members.filter(pl.col("part") == "train").head(settings.max_reviews)
    silent = members.filter(pl.col("part").is_null()).sort("complaints", descending=True, maintain_order=True)
    return pl.concat([training, silent.head(max(settings.fill_to - len(training), 0))])


def search(
    training: pl.DataFrame, words: pl.DataFrame, settings: TopicSettings, seed: int
) -> tuple[Topics, list[dict[str, Any]]]:
    """Fit each candidate, and keep the best."""
    vocabulary, covariates = choose_vocabulary(training, words, settings.max_vocabulary), Covariates.of(training)
    too_little = Skip(
        "Apart from saying whether they would come back, guests wrote too little in English to find topics in."
    )
    if sum(map(is_written, vocabulary)) < MIN_VOCABULARY:
        raise too_little
    sentences = training.select("review_id").with_row_index("review").join(words, on="review_id").sort(KEY)
    reviews = sentences["review"].to_numpy()
    by_sentence = count_matrix(sentences.with_row_index("row"), len(sentences), vocabulary)
    kept_by_sentence, hidden = diagnostics.hide_words(by_sentence, reviews % HELD_OUT_EVERY == 0, seed)
    to_reviews = sparse.csr_array(
        (np.ones(len(reviews)), (reviews, np.arange(len(reviews)))), (len(training), len(reviews))
    )
    kept, hidden, design = to_reviews @ kept_by_sentence, to_reviews @ hidden, covariates.design(training)
    counts = kept + hidden

    # A review touches on everything and a sentence on one thing, so sentences give the sharper start.
    affordable = max(4, min(isqrt(len(training) // 2), len(vocabulary) // WORDS_FOR_A_TOPIC))
    anchors = Anchors(kept_by_sentence, settings.count or min(settings.max_count, affordable), ANCHOR_SHARE)
    most = len(anchors.words)
    if most < 2:
        raise too_little
    sizes = np.linspace(most, min(most, max(4, most // 3)), 1 if settings.count else settings.candidates)
    models, tried = [], []
    for size in np.unique(sizes.round().astype(int)):
        model, posterior = stm.fit(kept, design, anchors.topics(size), TOLERANCE, WORD_PRIOR)
        models.append(model)
        tried.append(
            {
                "topics": int(size),
                "coherence": diagnostics.coherence(model.beta, counts).mean(),
                "exclusivity": diagnostics.exclusivity(model.beta).mean(),
                "held_out_likelihood": diagnostics.held_out_likelihood(model.beta, posterior.theta, hidden),
            }
        )
    best = _best(pl.DataFrame(tried))
    return Topics(vocabulary, covariates, models[best]), [each | {"chosen": i == best} for i, each in enumerate(tried)]


def _best(tried: pl.DataFrame) -> int:
    """Coherence falls with more topics and exclusivity rises, so their scaled sum is highest at the curve's knee."""
    measures, held_out = tried.select("coherence", "exclusivity").to_numpy(), tried["held_out_likelihood"].to_numpy()
    merit = (measures / np.maximum(np.ptp(measures, axis=0), 1e-9)).sum(axis=1)
    return int(np.where(held_out >= held_out.max() - OVERFIT, merit, -np.inf).argmax())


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
