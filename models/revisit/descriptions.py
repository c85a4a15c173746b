"""What each topic is about: its words, aspect, tone, name and quotes, and how it moves with the covariates."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from guestlens.models.revisit import diagnostics
from guestlens.models.revisit.documents import COMPLAINT_MARK, is_written
from guestlens.models.revisit.normalise import KEY
from guestlens.models.revisit.topics import Topics, count_matrix, file_name, review_counts
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.revisit import TOPIC_EFFECTS, TOPICS
from guestlens.schemas.table import Result

TYPICAL_SENTENCES = 600
# Shares of a topic's typical sentences that give it an aspect, an area and a tone.
ASPECT_SHARE, AREA_SHARE, TONE_SHARE = 0.4, 0.4, 0.5
QUOTES = 3
NAME_WORDS = 3
_HEADINGS = {
    "complaint": ("criticised", "General complaints"),
    "praise": ("praised", "General praise"),
    "neutral": ("mentioned", "General remarks"),
}


@threadpool_limits.wrap(1, "blas")
def describe(
    mentions: pl.DataFrame,
    sentences: pl.DataFrame,
    opinions: pl.DataFrame,
    documents: pl.DataFrame,
    words: pl.DataFrame,
    read_file: Callable[[str], bytes],
    tree: AspectTree,
    seed: int,
) -> Result:
    described, effects = [], []
    ranked = mentions.select(*KEY, "aspect", "score", "quote").with_row_index("merit")
    training = documents.filter(pl.col("part") == "train").sort("review_id")
    for (hotel_class,), members in sorted(training.partition_by("hotel_class", as_dict=True).items()):
        topics = Topics.from_bytes(read_file(file_name(hotel_class)))
        posterior, counts = topics.infer(members, words), review_counts(members, words, topics.vocabulary)
        beta, prevalence = topics.model.beta, posterior.theta.mean(axis=0)
        typical = _typical_sentences(topics, members, words, posterior.theta).join(sentences, on=KEY)
        judged = opinions.join(typical, on=KEY, how="semi")
        quotes = ranked.join(typical, on=KEY, how="semi")

        written, frex = list(map(is_written, topics.vocabulary)), diagnostics.frex(beta, word_counts=counts.sum(axis=0))
        labels = [diagnostics.top_words(np.where(written, scores, -np.inf)) for scores in (frex, beta)]
        measures = zip(diagnostics.coherence(beta, counts), diagnostics.exclusivity(beta), strict=True)
        names: list[str] = []
        for topic, (coherence, exclusivity) in enumerate(measures):
            own = typical.filter(pl.col("topic") == topic)
            tone, aspect, area = _subject(own, judged)
            subject = tree.leaves[aspect].name if aspect else tree.areas[area].name if area else None
            exclusive, frequent = (_spelt(each[topic], topics) for each in labels)
            on_subject = own.join(judged.filter(aspect=aspect), on=KEY, how="semi") if aspect else own
            used = Counter(on_subject["words"].explode().str.strip_suffix(COMPLAINT_MARK))
            telling = sorted(exclusive, key=lambda word: -used[word])
            names.append(_name(tone, subject, telling, names))
            described.append(
                (
                    *(hotel_class, topic, names[-1], aspect, tone, exclusive, frequent),
                    *(float(prevalence[topic]), coherence, exclusivity, _quotes(own, quotes, tone, aspect)),
                )
            )
        effects += [
            {"hotel_class": hotel_class, "name": names[each["topic"]], **each}
            for each in topics.covariates.effects(members, posterior, seed)
        ]
    return Result({TOPICS: TOPICS.from_rows(described), TOPIC_EFFECTS: TOPIC_EFFECTS.from_rows(effects)})


def _typical_sentences(topics: Topics, members: pl.DataFrame, words: pl.DataFrame, theta: np.ndarray) -> pl.DataFrame:
    """For each `topic`, the sentences whose words belong to it most, with their `place` and the guest's answer."""
    rows = words.join(members.select("review_id", "returns"), on="review_id").sort(KEY).with_row_index("row")
    counts = count_matrix(rows, len(rows), topics.vocabulary)
    belonging = topics.model.beta.T * theta.mean(axis=0)
    belonging /= belonging.sum(axis=1, keepdims=True)
    # Two imagined words of no topic keep one-word sentences from the top.
    lengths = counts.sum(axis=1) + 2
    sizes = np.clip((theta.mean(axis=0) * len(rows) / 2).astype(int), 5, TYPICAL_SENTENCES)
    return pl.concat(
        rows[np.argsort(-(counts @ belonging[:, topic]) / lengths, kind="stable")[:size]]
        .select(*KEY, "words", "returns", topic=pl.lit(topic, pl.Int32))
        .with_row_index("place")
        for topic, size in enumerate(sizes)
    )


def _subject(own: pl.DataFrame, opinions: pl.DataFrame) -> tuple[str, str | None, str | None]:
    """The tone of a topic's typical sentences, and the aspect and the area that they mostly judge."""
    judged = opinions.join(own, on=KEY, how="semi")
    complains = own["negative"].sum() >= TONE_SHARE * len(own)
    judged = judged.filter((pl.col("score") < 0) == complains)
    praises = judged.n_unique(KEY) >= TONE_SHARE * len(own)

    def commonest(values: pl.Series, share: float) -> str | None:
        counted = Counter(values.sort()).most_common(1)
        return next((value for value, count in counted if count >= share * len(own)), None)

    tone = "complaint" if complains else "praise" if praises else "neutral"
    aspects = judged["aspect"]
    return tone, commonest(aspects, ASPECT_SHARE), commonest(aspects.str.extract(r"^(\w+)"), AREA_SHARE)


def _spelt(columns: np.ndarray, topics: Topics) -> list[str]:
    return list(dict.fromkeys(topics.vocabulary[column].removesuffix(COMPLAINT_MARK) for column in columns))


def _name(tone: str, subject: str | None, words: list[str], taken: list[str]) -> str:
    verb, general = _HEADINGS[tone]
    heading = f"{subject} ({verb})" if subject else general
    options = [f"{heading}: {', '.join(words[:count])}" for count in range(NAME_WORDS, len(words) + NAME_WORDS)]
    name = next((name for name in options if name not in taken), options[-1])
    while name in taken:
        name += ", and more"
    return name


def _quotes(own: pl.DataFrame, quotes: pl.DataFrame, tone: str, aspect: str | None) -> list[dict[str, Any]]:
    """From guests whose answer fits the tone, where there are any."""
    complains, text = tone == "complaint", pl.col("text")
    own = own.filter(pl.col("negative") == complains).with_columns(odd=pl.col("returns") == complains)
    if aspect:
        fitting = quotes.filter(pl.col("aspect") == aspect, (pl.col("score") < 0) == complains)
        found = own.join(fitting, on=KEY).sort("odd", pl.col("place").rank() + pl.col("merit").rank(), "place")
    else:
        quote = pl.struct("review_id", text, start=pl.lit(0), end=text.str.len_chars())
        found = own.with_columns(quote=quote).sort("odd", ~text.str.len_chars().is_between(30, 200), "place")
    distinct = found.unique("review_id", keep="first", maintain_order=True).unique(
        "text", keep="first", maintain_order=True
    )
    return distinct["quote"].head(QUOTES).to_list()
