"""A survey's open questions, each with the sign that its answers are likely to have."""

from guestlens.ingest.names import NAMES, is_question, mentions
from guestlens.ingest.profile import Profile

_RULES = NAMES["open_question"]


def open_role(column: Profile) -> str | None:
    """`liked`, `disliked` or `text`, where the column is a question that guests answer in their own words."""
    if not is_question(column.label) or mentions(_RULES["never"], column.words):
        return None
    if not column.is_wording or column.is_numeric or column.is_dates or column.is_replies:
        return None
    liked, disliked = (mentions(_RULES[sign], column.words) for sign in ("liked", "disliked"))
    is_open = liked or disliked or mentions(_RULES["text"], column.words)
    # Choices from a list repeat, and so do the "Nothing" and "No" that many type.
    is_choice = column.filled >= 10 and column.distinct <= min(12, column.filled / 2)
    if not (column.is_prose or (is_open and not (is_choice and mentions(_RULES["closed"], column.words)))):
        return None
    if mentions(_RULES["both"], column.words):
        return "text"
    return "disliked" if disliked else "liked" if liked else "text"
