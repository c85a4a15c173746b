"""English words that judge, as the loyalty paper's dictionary scores them."""

from pathlib import Path

import yaml

_WORDS = yaml.safe_load((Path(__file__).parent / "data" / "opinion_words.yaml").read_bytes())
SCORES: dict[str, int] = {word: score for score, words in _WORDS["scores"].items() for word in words.split()}
INTENSIFIERS, NEGATIONS = (frozenset(_WORDS[kind].split()) for kind in ("intensifiers", "negations"))
