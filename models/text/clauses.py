"""Splitting a parsed sentence into clauses, at markers, conjunctions and punctuation."""

from itertools import pairwise

from spacy.tokens import Span, Token

VERBS = frozenset({"VERB", "AUX"})
SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"})
_CLAUSAL = frozenset({"conj", "advcl", "ccomp", "relcl", "parataxis"})
_CONTRASTS = frozenset({"but", ";"})
_RELATIVES = frozenset({"which", "where", "who"})
_OPENING_MARKS = frozenset({"(", "["})


def split_clauses(sentence: Span) -> list[Span]:
    """Contiguous clauses that cover the sentence, in order. A conjunction or marker opens the later clause."""
    doc, cuts = sentence.doc, set()
    for token in sentence:
        if token.dep_ in _CLAUSAL and token.pos_ in VERBS and _stands_alone(token):
            cuts.add(_cut_before(token.left_edge.i, sentence))
            if token.i < token.head.i:
                cuts.add(_cut_before(token.right_edge.i + 1, sentence))
        elif token.lower_ in _CONTRASTS and not _is_exception(token):
            cuts.add(_cut_before(token.i, sentence))
    edges = [sentence.start]
    for cut in sorted(cuts):
        if _has_words(doc[edges[-1] : max(cut, edges[-1])]) and _has_words(doc[cut : sentence.end]):
            edges.append(cut)
    return [doc[start:end] for start, end in pairwise([*edges, sentence.end])]


def _stands_alone(verb: Token) -> bool:
    """Whether this verb heads a clause of its own."""
    roles = {child.dep_ for child in verb.children}
    has_subject = not roles.isdisjoint(SUBJECTS)
    if _parts_subject_from_verb(verb):
        return False
    if verb.dep_ == "conj":
        # Two bare verbs side by side ("smiled and left") are one action.
        return has_subject or verb.left_edge.i - verb.head.i > 2
    if verb.dep_ == "relcl":
        return verb.left_edge.lower_ in _RELATIVES
    if verb.dep_ == "ccomp":
        return has_subject and ("mark" in roles or verb.i < verb.head.i)
    return has_subject  # so neither "to finish it" nor "after waiting"


def _parts_subject_from_verb(verb: Token) -> bool:
    """Clauses are contiguous, so cutting out an inserted one would leave the outer verb without its subject."""
    outer = next((above for above in verb.ancestors if above.i > verb.i and above.pos_ in VERBS), None)
    return outer is not None and any(child.dep_ in SUBJECTS and child.i < verb.i for child in outer.lefts)


def _is_exception(token: Token) -> bool:
    """As in "nothing but praise"."""
    return token.i > 0 and token.lower_ == "but" and token.nbor(-1).lower_ in ("nothing", "anything", "all")


def _cut_before(index: int, sentence: Span) -> int:
    """Move a cut so that punctuation closes the earlier clause, and a conjunction or bracket opens the later."""
    doc = sentence.doc
    index = min(max(index, sentence.start), sentence.end)
    while index < sentence.end and (doc[index].is_punct or doc[index].is_space):
        index += 1
    while index > sentence.start and (doc[index - 1].pos_ == "CCONJ" or doc[index - 1].text in _OPENING_MARKS):
        index -= 1
    return index


def _has_words(span: Span) -> bool:
    """A lone "However," or "too" is no clause."""
    words = (token for token in span if not (token.is_punct or token.is_space))
    return next(words, None) is not None and next(words, None) is not None
