"""The loyalty paper's scorer: opinion words, tied to aspect words by dependency patterns."""

from collections.abc import Iterator

from spacy.tokens import Token

from guestlens.models.text.opinion_words import INTENSIFIERS, NEGATIONS, SCORES
from guestlens.models.text.scoring import Scored, Sentence
from guestlens.models.text.seeds import Seeds
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.tags import GENERAL

CONFIDENCE = 1.0  # a dictionary has no measure of doubt


class DictionaryScorer:
    """Its words and patterns are English, and it tells no issues apart."""

    def __init__(self, tree: AspectTree) -> None:
        self._seeds = Seeds({aspect: leaf.seeds for aspect, leaf in tree.leaves.items()})

    def __call__(self, sentence: Sentence) -> list[Scored]:
        assert sentence.parse
        found, field, base = [], sentence.field, sentence.parse.start_char
        for aspect, words in self._seeds.find(sentence.parse, "en"):
            # A seed that is itself an opinion word ("noisy") needs no other.
            judging = [words.root] if _base_score(words.root) else list(_said_of(words.root))
            opinions = [(_score(word), word) for word in judging if _base_score(word)]
            if not opinions and field in ("liked", "disliked"):
                opinions = [(1 if field == "liked" else -1, words.root)]
            if opinions:
                score, word = min(opinions, key=lambda opinion: (-abs(opinion[0]), opinion[0]))
                start, end = min(words.start_char, word.idx), max(words.end_char, word.idx + len(word))
                issue = GENERAL if score < 0 else None
                found.append(Scored(aspect, score, issue, CONFIDENCE, start - base, end - base))
        return found


def _said_of(target: Token) -> Iterator[Token]:
    """The words that describe a target, by the patterns."""
    while target.dep_ == "compound":  # the "breakfast" buffet
        target = target.head
    related = [child for child in target.children if child.dep_ in ("amod", "advmod")]  # a lumpy bed
    while target.dep_ == "conj":  # the room and the "bed" were good
        target = target.head
    if target.dep_ in ("nsubj", "nsubjpass"):  # the bed was lumpy; the tap leaked
        complements = [child for child in target.head.children if child.dep_ in ("acomp", "attr", "oprd")]
        related += [target.head, *complements, *(c for each in complements for c in each.children if c.dep_ == "amod")]
    elif target.dep_ == "dobj":  # we loved the bed
        related.append(target.head)
    for word in related:
        yield word
        yield from (other for other in word.conjuncts if other.pos_ == "ADJ")


def _base_score(word: Token) -> int:
    return SCORES.get(word.lower_) or SCORES.get(word.lemma_.lower(), 0)


def _score(word: Token) -> int:
    score = _base_score(word)
    sign = 1 if score > 0 else -1
    near = {token.lower_ for token in word.children}
    if word.dep_ in ("acomp", "attr", "amod", "dobj"):
        near |= {token.lower_ for token in word.head.children}
    if near & NEGATIONS:
        return -sign  # "not very clean" is a mild complaint, and "not bad" mild praise
    return 2 * sign if INTENSIFIERS & {token.lower_ for token in word.children} else score
