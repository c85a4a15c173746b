"""Figures and names as a manager reads them."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from typing import Any

import pycountry
import yaml

from guestlens.models.text.trees import SHIPPED
from guestlens.schemas.aspects import AspectTree

# Each method's heading and question, in the report's order.
METHODS = {
    "opportunities": ("Unmet needs", "Which guest needs are important and unmet, and at which step of the stay?"),
    "revisit": ("Coming back", "What makes guests say that they will, or won't, come back?"),
    "loyalty": ("NPS levers", "Which smallest set of changes goes with the largest rise in NPS?"),
    "segments": ("Kinds of guest", "Which kinds of guest are there, and what drives each one's satisfaction?"),
}
HOTEL_CLASSES = {"2-3": "Below 4 stars", "4-5": "4 and 5 stars", "unclassed": "No star class", "all": "All together"}
COMPLAINED = {"text": "complained", "ratings": "rated it under 4"}
MISSING = "–"
# With fewer reviews, a decimal of an NPS point claims a precision that isn't there.
REVIEWS_FOR_DECIMALS = 1000


def number(value: float | None, digits: int = 0, signed: bool = False) -> str:
    if value is None:
        return MISSING
    rounded = round(value, digits) + 0.0  # + 0.0 mends -0.0
    return f"{rounded:{'+' if signed and rounded else ''},.{digits}f}".replace("-", "−")


def points(value: float | None, reviews: int, signed: bool = False) -> str:
    """NPS points, as precisely as this many reviews allow."""
    as_in_summary = value and round(value, 1)  # or 6.54 would be 7 on the page and 6 in the terminal
    return number(as_in_summary, int(reviews >= REVIEWS_FOR_DECIMALS), signed)


def gain_range(low: float | None, high: float | None, reviews: int) -> str:
    if low is None or high is None:
        return MISSING
    ends = points(low, reviews, signed=True), points(high, reviews, signed=True)
    if ends[0] != ends[1]:
        return " to ".join(ends)
    return f"about {ends[0]}" if ends[0].startswith("+") else "near 0"


def percent(share: float | None) -> str:
    if share is None:
        return MISSING
    return "<1%" if 0 < share < 0.005 else f"{number(100 * share)}%"


def interval(row: Mapping[str, Any], name: str, digits: int | None = None) -> str:
    """The ends of a figure's interval: as percentages, or with this many decimals."""
    ends = row[f"{name}_low"], row[f"{name}_high"]
    if None in ends:
        return ""
    low, high = (percent(end) if digits is None else number(end, digits) for end in ends)
    return f"about {low}" if low == high else f"{low} to {high}"


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if round(count) == 1 else 's'}"


def listed(words: Iterable[str]) -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def day(value: date | None, precision: str | None = None) -> str:
    if not value:
        return "undated"
    return {"year": f"{value:%Y}", "month": f"{value:%b %Y}"}.get(precision or "day", f"{value.day} {value:%b %Y}")


@cache
def in_language(code: str | None) -> str:
    """Nothing for English, which the report is in."""
    language = pycountry.languages.get(alpha_2=code) if code and code != "en" else None
    return f"in {language.name.partition(' (')[0]}" if language else ""


def advice_period(standing: Mapping[str, Any]) -> str:
    """Which of a scope's reviews its advice rests on."""
    many_silent = standing["recent_read"] < 0.9 * standing["recent_reviews"]
    read = f", {number(standing['recent_read'])} of which say what was good or bad" if many_silent else ""
    if standing["recent_reviews"] == standing["reviews"]:
        return f"From all {counted(standing['reviews'], 'review')}{read}."
    dates = period(standing["recent_first_date"], standing["recent_last_date"])
    return f"From the latest {counted(standing['recent_reviews'], 'review')}, {dates}{read}."


def tree_lines(issues: Iterable[Mapping[str, Any]], domain: str) -> str:
    """Discovered issues as an aspect tree, which is whole where it can extend a shipped one."""
    areas: dict[str, Any] = {}
    for issue in issues:
        area, leaf = issue["aspect"].split(".")
        own = areas.setdefault(area, {"leaves": {}})["leaves"].setdefault(leaf, {"issues": {}})["issues"]
        own[issue["issue"]] = {"name": issue["name"], "seeds": issue["seeds"]}
    tree = ({"domain": domain, "extends": domain} if domain in SHIPPED else {}) | {"areas": areas}
    return yaml.safe_dump(tree, allow_unicode=True, sort_keys=False, default_flow_style=None)


def period(first: date | str | None, last: date | str | None) -> str:
    if not first or not last:
        return "undated"
    return " to ".join(dict.fromkeys(f"{date.fromisoformat(str(end)):%b %Y}" for end in (first, last)))


def compared_periods(basis: Mapping[str, Any]) -> tuple[str, str]:
    """Names of the later and the earlier period, from the priorities' facts."""
    now, before = (basis[name] or (None, None) for name in ("now", "before"))
    if basis["latest_year"] and basis["before"]:
        return f"the year to {period(now[1], now[1])}", "the year before"
    return period(*now), period(*before)


def place_word(tree: AspectTree) -> str:
    return tree.domain if tree.domain in ("hotel", "restaurant") else "site"


def method_name(method: str) -> str:
    return METHODS[method][0]


def class_name(hotel_class: str) -> str:
    return HOTEL_CLASSES.get(hotel_class, hotel_class)
