"""Written sentences as guests would type them: run together, unpunctuated, misspelt, and in the wrong box.

Each pass over the shipped sentences sees other variants, so the model learns what they mean and not how they look.
"""

import random
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from guestlens.models.text.examples import Example

JOINED, MOVED, UNPUNCTUATED, LOWER_CASE, UNACCENTED, MISSPELT = 0.3, 0.3, 0.15, 0.12, 0.1, 0.15  # shares of sentences
WRONG_BOX = 0.15  # of those moved
SHORT = 90  # characters: longer sentences aren't run together
OWN_TONE = 7  # words: a shorter text may owe its sign to its box
_WORD = re.compile(r"[^\W\d_]{5,}")


def variants(examples: Sequence[Example], chance: random.Random) -> list[Example]:
    """One variant of each shipped sentence. A user's own are real text already."""
    alike: dict[tuple[str | None, ...], list[Example]] = defaultdict(list)
    for example in filter(_can_join, examples):
        alike[example.tree, example.language, example.field] += [example, *_fragments(example)]
    varied = []
    for example in examples:
        if not example.is_own:
            if _can_join(example) and chance.random() < JOINED:
                for other in chance.choices(
                    alike[example.tree, example.language, example.field], k=chance.randint(1, 4)
                ):
                    example = _joined(example, other, chance.choice([" ", " ", ", ", ", ", ", ", ". ", " - "]))
            example = _retyped(_moved(example, chance) if chance.random() < MOVED else example, chance)
        varied.append(example)
    return varied


def _can_join(example: Example) -> bool:
    """Under a box, "nothing" or "everything" would change the meaning of its neighbour."""
    return example.marked and len(example.text) <= SHORT and (bool(example.opinions) or example.field == "text")


def _fragments(example: Example) -> Iterator[Example]:
    """Each opinion's own words, as an item of a list."""
    for opinion in example.opinions or ():
        if opinion.span and " " in (text := example.text[slice(*opinion.span)]) and example.incidents == ():
            alone = (opinion._replace(span=(0, len(text))),)
            yield replace(example, text=text, opinions=alone, step=None, negative=opinion.negative, revisit="none")


def _joined(first: Example, second: Example, glue: str) -> Example:
    if "none" not in (first.revisit, second.revisit):
        return first
    own_end = max(
        [len(first.text.rstrip(".!")), *(opinion.span[1] for opinion in first.opinions or () if opinion.span)]
    )
    shift = own_end + len(glue)
    later = (o._replace(span=(o.span[0] + shift, o.span[1] + shift)) for o in second.opinions or () if o.span)
    return replace(
        first,
        text=first.text[:own_end] + glue + second.text,
        opinions=(*(first.opinions or ()), *later),
        step=first.step if first.step == second.step else None,
        negative=first.negative if first.negative == second.negative else None,
        revisit=second.revisit if first.revisit == "none" else first.revisit,
        incidents=None if first.incidents is None or second.incidents is None else first.incidents + second.incidents,
    )


def _moved(example: Example, chance: random.Random) -> Example:
    """A sentence that carries its own tone means the same in any box."""
    signs = {opinion.negative for opinion in example.opinions or ()}
    if example.field != "text":
        judges_at_length = signs and len(example.text.split()) >= OWN_TONE + 2 * len(example.opinions or ())
        return replace(example, field="text") if judges_at_length and True in signs else example
    if not signs and len(example.text.split()) < OWN_TONE:
        return example
    faults = (True in signs or bool(example.negative)) != (chance.random() < WRONG_BOX)
    return replace(example, field="disliked" if faults else "liked")


def _retyped(example: Example, chance: random.Random) -> Example:
    habits: list[tuple[float, Callable[[str], str]]] = [
        (UNPUNCTUATED, lambda text: re.sub(r"['’]", " ", re.sub(r"[.,;:!()](?!\d)", "", text))),
        (LOWER_CASE, str.lower),
        (UNACCENTED, lambda text: re.sub("[\u00c0-\u017f]", lambda x: unicodedata.normalize("NFD", x[0])[0], text)),
        (MISSPELT, lambda text: _WORD.sub(lambda word: _misspelt(word[0], chance), text)),
    ]
    for share, habit in habits:
        if chance.random() < share:
            example = _rewritten(example, habit)
    return example


def _misspelt(word: str, chance: random.Random) -> str:
    if chance.random() > 0.15:
        return word
    at = chance.randrange(1, len(word) - 1)
    return (
        word[:at] + chance.choice([word[at + 1], word[at + 1] + word[at], word[at] * 2 + word[at + 1]]) + word[at + 2 :]
    )


def _rewritten(example: Example, change: Callable[[str], str]) -> Example:
    """Change the text between and within the marks, so that each opinion keeps its words."""
    text, opinions, position = "", [], 0
    for opinion in example.opinions or ():
        assert opinion.span
        start, end = opinion.span
        text += change(example.text[position:start])
        words, position = change(example.text[start:end]), end
        opinions.append(opinion._replace(span=(len(text), len(text) + len(words))))
        text += words
    return replace(example, text=text + change(example.text[position:]), opinions=tuple(opinions))
