"""Parsed sentences, written by hand so that no test depends on a trained pipeline."""

import spacy
from spacy.tokens import Doc

VOCAB = spacy.blank("en").vocab
TAGS = {"to": "TO", "could": "MD", "would": "MD"}


def parse(notation):
    """Read `word/POS/dependency/head[/lemma]` for each token, with the head as the token's position."""
    tokens = [token.split("/") for token in notation.split()]
    words = [token[0] for token in tokens]
    return Doc(
        VOCAB,
        words=words,
        spaces=[after not in ",.;)" and word != "(" for word, after in zip(words, [*words[1:], "."], strict=True)],
        pos=[token[1] for token in tokens],
        deps=[token[2] for token in tokens],
        heads=[int(token[3]) for token in tokens],
        lemmas=[token[4] if len(token) > 4 else token[0].lower() for token in tokens],
        tags=[TAGS.get(word, "XX") for word in words],
    )
