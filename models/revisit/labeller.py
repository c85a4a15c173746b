"""Steps F and G: the paper's labeller, which learns from ratings what the words around a term mean."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import StratifiedKFold

from guestlens.models.batches import Frame, in_batches
from guestlens.models.revisit.learning import best_threshold, boost, eliminate
from guestlens.models.revisit.normalise import KEY
from guestlens.models.revisit.patterns import as_lines, candidate_lines, matches
from guestlens.models.revisit.sampling import held_out, shuffled
from guestlens.schemas.reviews import DETRACTOR, PROMOTER

MIN_OF_EACH = 15
MAX_TRAINING_ROWS = 5000
MAX_FEATURES = 400
MAX_CORRELATION = 0.9
_BOOSTING = {"n_estimators": 50, "max_depth": 4, "learning_rate": 0.25, "min_child_weight": 0.5}


def label(reviews: pl.DataFrame, tokens: Frame, terms: Sequence[str], seed: int) -> pl.DataFrame | None:
    """The `sentence` and `intent` of each review that passes the patterns' filter, and whether it was `trained_on`.

    None where too few of those reviews have a clearly good or a clearly bad rating.
    """
    rated = reviews.select(
        "review_id", good=pl.col("nps_class").replace_strict({PROMOTER: True, DETRACTOR: False}, default=None)
    )
    contexts = pl.concat(_contexts(some, terms) for (some,) in in_batches(tokens))
    rows = shuffled(contexts.join(rated, on="review_id"), seed)
    trained_on = pl.col("good").is_not_null() & ~held_out(0.3, ["good"])
    rows = rows.with_columns(trained_on=trained_on & (trained_on.cum_sum() <= MAX_TRAINING_ROWS))
    training = rows.filter("trained_on")
    good = training["good"].to_numpy().astype(bool)
    if min(good.sum(), (~good).sum()) < MIN_OF_EACH:
        return None

    sides = [_weights(training[side], rows[side]) for side in ("before", "after")]
    features = sparse.hstack(sides, format="csr")
    learned = features[rows["trained_on"].to_numpy()]
    columns = _uncorrelated(learned, good)
    if not len(columns):
        return None
    columns = columns[eliminate(learned[:, columns].toarray(), good, 0.6, seed)]
    learned, unseen = learned[:, columns], np.empty(len(good))
    for fitted, left_out in StratifiedKFold(3).split(good, good):
        unseen[left_out] = boost(learned[fitted], good[fitted], _BOOSTING, seed).inplace_predict(learned[left_out])
    says_yes = boost(learned, good, _BOOSTING, seed).inplace_predict(features[:, columns]) >= best_threshold(
        good, unseen
    )
    return rows.select(*KEY, "trained_on", intent=pl.Series(np.where(says_yes, "yes", "no"))).sort(KEY)


def _contexts(tokens: pl.DataFrame, terms: Sequence[str]) -> pl.DataFrame:
    """The words `before` and `after` a review's last target, reaching one sentence further on each side."""
    targets = {
        review: (review, number, match.before, match.after)
        for review, number, line in candidate_lines(tokens, terms).iter_rows()
        for match in matches(line, tuple(terms))
        if match.looks_ahead
    }
    schema = {"review_id": pl.String, "sentence": pl.Int32, "before": pl.String, "after": pl.String}
    rows = pl.DataFrame(list(targets.values()), schema, orient="row")
    for name, offset in (("previous", -1), ("next", 1)):
        near = tokens.with_columns(pl.col("sentence") - offset).join(rows, on=KEY, how="semi")
        rows = rows.join(as_lines(near).rename({"line": name}), on=KEY, how="left")
    # The target's own place is a word too, so that "not <target>" differs from a "not" further off.
    before = pl.concat_str("previous", "before", pl.lit("TARGET"), ignore_nulls=True)
    return rows.select(*KEY, before=before, after=pl.concat_str(pl.lit("TARGET "), "after", "next", ignore_nulls=True))


def _weights(training: pl.Series, texts: pl.Series) -> sparse.csr_matrix:
    vectoriser = TfidfVectorizer(ngram_range=(1, 3), min_df=3, token_pattern=r"[^\W\d]+|\?", dtype=np.float32)
    return vectoriser.fit(training).transform(texts)


def _uncorrelated(features: sparse.csr_matrix, good: np.ndarray) -> np.ndarray:
    """The columns that correlate most with the rating, less those that repeat a better one."""
    means = np.asarray(features.mean(axis=0))[0]
    spreads = np.sqrt(np.maximum(np.asarray(features.power(2).mean(axis=0))[0] - means**2, 0))
    strength = np.abs(features.T @ (good - good.mean())) / np.maximum(spreads, 1e-9)
    best = np.argsort(-strength, kind="stable")
    best = best[spreads[best] > 1e-3][:MAX_FEATURES]
    if len(best) < 2:
        return best
    repeats = np.tril(np.abs(np.corrcoef(features[:, best].toarray().T)) > MAX_CORRELATION, -1)
    return best[~repeats.any(axis=1)]
