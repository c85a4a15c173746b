"""Steps B to D: grow the seed terms with a Word2Vec model of the chain's own reviews, until the list settles."""

from collections import Counter

import numpy as np
import polars as pl
from gensim.models import KeyedVectors, Phrases, Word2Vec
from sklearn.manifold import TSNE
from threadpoolctl import threadpool_limits

from guestlens.errors import Skip
from guestlens.models.batches import Frame, in_batches
from guestlens.models.revisit.normalise import KEY, plain_sentences, word_table
from guestlens.models.revisit.patterns import SEED_TERMS, as_lines, matches, without_frame
from guestlens.models.revisit.sampling import shuffled
from guestlens.schemas.revisit import TERMS
from guestlens.settings.revisit import TermSettings

MIN_MENTIONS = 5
# Word2Vec puts "recommend" beside "return". So a neighbour joins only if, in the sentences where the patterns would
# read it as an intention, the encoder nearly always reads the same one.
MIN_AGREEMENT = 0.85
MAX_ROUNDS = 10
EPOCHS = 10
PICTURED_NEIGHBOURS = 60
# Joined beforehand, since the phrases found in the text may cut a seed in two.
_VERBS, _PARTICLES = (
    "|".join(words) for words in zip(*(term.split() for term in SEED_TERMS if " " in term), strict=True)
)
_TWO_WORD_SEED = rf"\b({_VERBS}) (?:here |there )?({_PARTICLES})\b"


def grow(sentences: pl.DataFrame, tokens: Frame, settings: TermSettings, seed: int) -> pl.DataFrame:
    if tokens.lazy().head(1).collect().is_empty():
        raise Skip("There is no English review text, in whose words the reasons for coming back are told.")
    sample = _sample(sentences, tokens, settings.max_words, seed)
    texts = plain_sentences(sample)["words"].list.join(" ").str.replace_all(_TWO_WORD_SEED, "${1}_${2}")
    with threadpool_limits(1):
        vectors = _embed(texts.str.split(" ").to_list(), settings.dimensions, seed)
        lines = as_lines(sample).join(sample.select(*KEY, "revisit"), on=KEY)
        phrases: dict[str, list[str]] = {}
        for phrase in vectors.index_to_key:
            phrases.setdefault(_as_term(phrase), []).append(phrase)
        rounds = _settle(vectors, phrases, _verbs(sample), lines, settings.neighbours)
        return _table(vectors, phrases, rounds, lines, seed)


def _sample(sentences: pl.DataFrame, tokens: Frame, max_words: int, seed: int) -> pl.DataFrame:
    """Sentences that state an intention fill up to half of the sample, since their words are the ones sought."""
    lengths = pl.concat(
        some.select(*KEY, length=pl.col("lemmas").list.len())
        for (some,) in in_batches(tokens.lazy().select(*KEY, "lemmas"))
    ).join(sentences.select(*KEY, "revisit"), on=KEY)
    words, stated = pl.col("length"), pl.col("revisit") != "none"
    first = stated & ((words * stated).cum_sum() <= max_words / 2)
    room = max_words - (words * first).sum()
    chosen = shuffled(lengths.sort(KEY), seed).filter(first | ((words * ~first).cum_sum() <= room))
    sample = pl.concat(some.join(chosen, on=KEY, how="semi") for (some,) in in_batches(tokens))
    return chosen.join(sample, on=KEY, maintain_order="left")


def _embed(texts: list[list[str]], dimensions: int, seed: int) -> KeyedVectors:
    """CBOW vectors of words, and of phrases of up to four."""
    for _ in range(2):
        phrases = Phrases(texts, min_count=MIN_MENTIONS, threshold=0.4, scoring="npmi", delimiter=" ").freeze()
        texts = [phrases[text] for text in texts]
    model = Word2Vec(vector_size=dimensions, sg=0, min_count=MIN_MENTIONS, window=4, alpha=0.1, seed=seed, workers=1)
    if max(Counter(word for text in texts for word in text).values(), default=0) >= MIN_MENTIONS:
        model.build_vocab(texts)
        model.train(texts, total_examples=len(texts), epochs=EPOCHS)
        # On little text all vectors share one direction, which would swamp their cosines.
        model.wv.vectors -= model.wv.vectors.mean(axis=0) * (len(model.wv) > 1)
    return model.wv


def _as_term(phrase: str) -> str:
    """The term that a phrase is a use of: "stay again" for "would definitely stay_again"."""
    return without_frame(phrase).replace("_", " ")


def _verbs(tokens: pl.DataFrame) -> set[str]:
    """Words that are often verbs. Only those can follow "we will"."""
    words = word_table(tokens).group_by("word").agg((pl.col("pos") == "VERB").mean())
    return set(words.filter(pl.col("pos") >= 0.25)["word"])


def _settle(
    vectors: KeyedVectors, phrases: dict[str, list[str]], verbs: set[str], lines: pl.DataFrame, count: int
) -> dict[str, int]:
    """Each term, with the round in which it joined. Adds to `phrases` a term that is only part of one."""
    rounds, tried = dict.fromkeys(SEED_TERMS, 0), {"", *SEED_TERMS}
    for number in range(1, MAX_ROUNDS + 1):
        newest = [phrases[term] for term, joined in rounds.items() if joined == number - 1 and term in phrases]
        found = [phrase for uses in newest for phrase, _ in vectors.most_similar(uses, topn=count)]
        # A phrase may have swallowed the word that matters: "rebook next time".
        similar = {term: phrase for phrase in found for term in (_as_term(phrase), _as_term(phrase).partition(" ")[0])}
        for term in sorted(similar.keys() - tried, key=lambda term: (len(term), term)):
            if term.split()[0] in verbs and _adds_intentions(term, tuple(rounds), lines):
                rounds[term] = number
                phrases.setdefault(term, [similar[term]])
        tried |= similar.keys()
    return rounds


def _adds_intentions(term: str, known: tuple[str, ...], lines: pl.DataFrame) -> bool:
    agreements = []
    for line, label in _holding(term, lines).select("line", "revisit").iter_rows():
        intents = [match.intent for match in matches(line, (term,)) if match.intent in ("yes", "no")]
        if intents and not any(match.intent for match in matches(line, known)):
            agreements.append(intents[-1] == label)
    return len(agreements) >= MIN_MENTIONS and sum(agreements) >= MIN_AGREEMENT * len(agreements)


def _holding(term: str, lines: pl.DataFrame) -> pl.DataFrame:
    return lines.filter(pl.col("line").str.contains(rf"(?:^| ){term.replace(' again', ' .*again')} "))


def _table(
    vectors: KeyedVectors, phrases: dict[str, list[str]], rounds: dict[str, int], lines: pl.DataFrame, seed: int
) -> pl.DataFrame:
    seeds = [phrase for term in SEED_TERMS for phrase in phrases.get(term, [])]
    similar = [_as_term(each) for each, _ in vectors.most_similar(seeds, topn=PICTURED_NEIGHBOURS)] if seeds else []
    terms = [term for term in dict.fromkeys([*rounds, *similar]) if term]
    points = {term: vectors.get_mean_vector(phrases[term], post_normalize=True) for term in terms if term in phrases}
    places = {}
    if len(points) >= 10:
        tsne = TSNE(perplexity=min(15, len(points) / 4), method="exact", max_iter=500, random_state=seed)
        places = dict(zip(points, tsne.fit_transform(np.array(list(points.values()))).tolist(), strict=True))
    centre = vectors.get_mean_vector(seeds, post_normalize=True) if seeds else None
    return TERMS.from_rows(
        [
            (
                term,
                "seed" if term in SEED_TERMS else "grown" if term in rounds else "neighbour",
                rounds.get(term),
                float(points[term] @ centre) if term in points else None,
                len(_holding(term, lines)),
                *places.get(term, (None, None)),
            )
            for term in terms
        ]
    )
