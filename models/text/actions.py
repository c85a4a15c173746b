"""Subject-action-object structures and described nouns, read off a dependency parse."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

from spacy.tokens import Span, Token

from guestlens.models.text.clauses import SUBJECTS, VERBS

Row = dict[str, Any]
Dependents = dict[str, list[Token]]

_NOUNS = frozenset({"NOUN", "PROPN"})
_NOT_PREDICATES = frozenset({"aux", "auxpass", "amod", "compound", "acomp", "prep"})
_SHARE_A_SUBJECT = frozenset({"conj", "xcomp", "advcl", "pcomp", "prep", "acomp"})
_FRAGMENTS = frozenset({"ROOT", "appos", "dep"})
_RELATIVES = frozenset({"that", "which", "who"})
_NEGATIONS = frozenset({"not", "n't", "n’t", "nt", "never", "no", "hardly", "barely", "neither"})
_PARTICLES = frozenset({"in", "out"})
_MOST_CONJUNCTS = 4  # a long list would multiply into hundreds of rows
_BLANK: Row = {
    **dict.fromkeys(["subject", "action", "particle", "object", "complement", "modal", "governor", "purpose"]),
    "passive": False,
}


def extract_actions(sentence: Span, clauses: list[Span]) -> list[Row]:
    """Rows of the actions table, less the sentence's key. Offsets count from the sentence's first character."""
    rows, origin = [], sentence.start_char
    for clause in clauses:
        place = {"clause_start": clause.start_char - origin, "clause_end": clause.end_char - origin}
        for token in clause:
            for row, words in _structures(token):
                inside = [_phrase(word) for word in words if word is not None and clause.start <= word.i < clause.end]
                inside = inside or [_phrase(token)]
                start = max(min(phrase.start_char for phrase in inside), clause.start_char)
                end = min(max(phrase.end_char for phrase in inside), clause.end_char)
                rows.append(_BLANK | place | {"start": start - origin, "end": end - origin} | row)
    return rows


def _structures(token: Token) -> Iterator[tuple[Row, list[Token | None]]]:
    """Each structure that this token heads, with the words that make it up."""
    pos = token.pos_
    if pos in _NOUNS:
        if token.dep_ != "compound":
            yield from _described_noun(token)
    elif pos in VERBS:
        if token.dep_ not in _NOT_PREDICATES and not _is_listed_with_adjective(token):
            yield from _predicate(token)
    elif pos == "ADJ" and token.dep_ not in _NOT_PREDICATES:
        yield from _verbless_state(token)


def _predicate(verb: Token) -> Iterator[tuple[Row, list[Token | None]]]:
    below = _dependents(verb)
    said = _with_conjuncts(below["acomp"] + below["oprd"] + below["dobj"] + below["attr"])
    said += [word for word in _with_conjuncts(below["conj"]) if word.pos_ == "ADJ" and word not in said]
    particle = _particle(verb)
    infinitive = next((word for word in below["xcomp"] + below["advcl"] if _is_infinitive(word)), None)
    modal = next((word for word in below["aux"] if word.tag_ == "MD"), None)
    shared = {
        "action": verb.lemma_.lower(),
        "particle": _lower(particle),
        "modal": None if modal is None else modal.norm_,
        "governor": verb.head.lemma_.lower() if verb.dep_ == "xcomp" or _is_infinitive(verb) else None,
        "purpose": None if infinitive is None else _verb_phrase(infinitive),
        "passive": bool(below["auxpass"]),
    }
    negated = _is_negated_verb(verb)
    for subject, word in product(_subjects(verb) or [None], said or [None]):
        is_state = word is not None and (word.pos_ in ("ADJ", "VERB") or word.dep_ == "acomp")
        denied = word is not None and _is_negated(word)
        row = {
            "subject": _noun(subject),
            "complement" if is_state else "object": _noun(word),
            "negated": (negated and not _follows_but(word)) or denied or (subject is not None and _is_negated(subject)),
        }
        yield shared | row | _modifiers(verb, word if is_state else None), [subject, verb, particle, word]


def _described_noun(noun: Token) -> Iterator[tuple[Row, list[Token | None]]]:
    below = _dependents(noun)
    adjectives = _with_conjuncts(below["amod"])
    negated = _is_negated(noun)
    if adjectives or negated or below["prep"]:
        for adjective in adjectives or [None]:
            denied = negated or (adjective is not None and _is_negated(adjective))
            row = {"subject": _noun(noun), "complement": _noun(adjective), "negated": denied}
            yield row | _modifiers(noun, adjective), [noun, adjective]


def _verbless_state(adjective: Token) -> Iterator[tuple[Row, list[Token | None]]]:
    """As in "Room dirty and cold", "we found the room dirty", or just "Very expensive"."""
    nouns = _with_conjuncts([word for word in adjective.lefts if word.dep_ in ("nsubj", "compound", "npadvmod")])
    if not nouns and adjective.dep_ not in _FRAGMENTS:
        return
    for noun, state in product(nouns or [None], _with_conjuncts([adjective])):
        if state.pos_ == "ADJ":
            row = {"subject": _noun(noun), "action": "be", "complement": _noun(state), "negated": _is_negated(state)}
            yield row | _modifiers(state), [noun, state]


def _subjects(verb: Token) -> list[Token]:
    """The verb's own subjects, or else those that it shares with the clause that it hangs on."""
    while True:
        own = [word for word in verb.children if word.dep_ in SUBJECTS]
        if verb.dep_ in ("relcl", "acl") and (not own or own[0].lower_ in _RELATIVES):
            return [verb.head]
        if own or verb.dep_ not in _SHARE_A_SUBJECT or verb.head.i == verb.i:
            return _with_conjuncts(own)
        if verb.dep_ == "xcomp" and (asked := [word for word in verb.head.rights if word.dep_ == "dobj"]):
            return asked  # "they asked us to wait"
        verb = verb.head


def _modifiers(*heads: Token | None) -> Row:
    prepositions, objects, adverbs = [], [], []
    for child in (child for head in heads if head is not None for child in head.children):
        if child.dep_ in ("advmod", "npadvmod"):
            adverbs.append(child.lower_)
        elif child.dep_ in ("prep", "agent", "dative"):
            for noun in _with_conjuncts([word for word in child.rights if word.dep_ in ("pobj", "pcomp")]):
                prepositions.append(child.lower_)
                objects.append(_noun(noun))
    return {"prepositions": prepositions, "prepositional_objects": objects, "adverbs": adverbs}


def _dependents(token: Token) -> Dependents:
    below: Dependents = defaultdict(list)
    for child in token.children:
        below[child.dep_].append(child)
    return below


def _with_conjuncts(words: list[Token]) -> list[Token]:
    """These words and those listed with them, short of any that begin a new clause."""
    found = list(words)
    for word in found:
        found += [child for child in word.rights if child.dep_ == "conj" and not _has_subject(child)]
    return found[:_MOST_CONJUNCTS]


def _has_subject(token: Token) -> bool:
    return any(child.dep_ in SUBJECTS for child in token.lefts)


def _is_listed_with_adjective(verb: Token) -> bool:
    """As in "dirty and stained"."""
    return verb.dep_ == "conj" and verb.head.dep_ in ("acomp", "amod") and not _has_subject(verb)


def _is_infinitive(verb: Token) -> bool:
    return any(child.tag_ == "TO" for child in verb.lefts)


def _is_negated(token: Token) -> bool:
    return any(
        child.lower_ in _NEGATIONS and child.doc[child.i + 1 : child.i + 2].text != "only" for child in token.children
    )


def _is_negated_verb(verb: Token) -> bool:
    """Negation reaches an infinitive ("not able to sleep") and a bare second verb ("didn't clean or tidy")."""
    while not _is_negated(verb):
        is_bare = verb.dep_ == "conj" and verb.tag_ in ("VB", "VBN") and not verb.n_lefts and not _follows_but(verb)
        if verb.head.i == verb.i or not (is_bare or verb.dep_ in ("xcomp", "acomp")):
            return False
        verb = verb.head
    return True


def _follows_but(word: Token | None) -> bool:
    """The "not" of "not big but clean" stops at the "but"."""
    return word is not None and word.dep_ == "conj" and any(child.lower_ == "but" for child in word.head.rights)


def _particle(token: Token) -> Token | None:
    """The parser often reads the "in" of "check in" as a preposition or an adverb."""
    for child in token.rights:
        if child.dep_ == "prt" or (child.lower_ in _PARTICLES and token.lemma_.lower() == "check"):
            return child
    return None


def _verb_phrase(verb: Token) -> str:
    return " ".join(filter(None, [verb.lemma_.lower(), _lower(_particle(verb))]))


def _phrase(word: Token) -> Span:
    """The word with its compounds and its hyphenated parts."""
    doc, start, end = word.doc, word.i, word.i + 1
    while start > 0:
        before = doc[start - 1]
        if before.dep_ == "compound" and start <= before.head.i <= word.i and word.pos_ in _NOUNS:
            start -= 1
        elif _joins_words(before):
            start -= 2
        else:
            break
    while end < len(doc) and _joins_words(doc[end]):
        end += 2
    return doc[start:end]


def _joins_words(token: Token) -> bool:
    """As in "wi-fi" and "a/c"."""
    is_inside = token.text in ("-", "/") and 0 < token.i < len(token.doc) - 1
    return is_inside and not (token.whitespace_ or token.nbor(-1).whitespace_)


def _noun(word: Token | None) -> str | None:
    if word is None:
        return None
    text = _phrase(word).text.lower()
    particle = _particle(word) if word.lower_ == "check" else None
    return text if particle is None or "-" in text else f"{text}-{particle.lower_}"


def _lower(token: Token | None) -> str | None:
    return None if token is None else token.lower_
