"""A sentence as the encoder sees it, in training and in use."""

import regex

MAX_PIECES = 160  # in one pass
# Under "liked" or "disliked", a bare "Breakfast" is an opinion, and "nothing" means two different things.
_HEADINGS = {"liked": "Plus: ", "disliked": "Minus: "}
# A cased vocabulary spells out a shouted word letter by letter. "İ" would grow longer in lower case.
_SHOUTED = regex.compile(r"[\p{Lu}--İ]{3,}|(?<=\p{Lu}{3}\W+)[\p{Lu}--İ]{2}\b", regex.VERSION1)


def prompt(sentence: str, field: str) -> tuple[str, int]:
    """The text to encode, and where the sentence starts in it. Its characters keep their places."""
    heading = _HEADINGS.get(field, "")
    return heading + _SHOUTED.sub(lambda shouted: shouted[0].lower(), sentence), len(heading)
