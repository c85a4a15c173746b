"""A few plain lines from summary.json. They hold names from the export, so print them with markup off."""

from typing import Any

from guestlens.report.wording import compared_periods, counted, gain_range, period, points
from guestlens.schemas.priorities import TOP


def summary_lines(summary: dict[str, Any]) -> list[str]:
    fixes = [
        f"  {rank}. {fix['name']} ({fix['department']}): {counted(fix['guests'], 'guest')}"
        + (f", {gain(fix, summary)} NPS points" if fix["nps_gain_interval"] else "")
        for rank, fix in enumerate(summary["priorities"][:TOP], 1)
    ]
    why_not = "too little of the text was read" if summary["partly_read"] else "too few guests raise the same problem"
    lines = [
        f"{title(summary)}: {headline(summary)}",
        *unread(summary),
        f"Fix first, by {recent(summary)}:" if fixes else f"We can't tell what to fix first: {why_not}.",
        *fixes,
        *alerts(summary),
        *unfinished(summary),
    ]
    return ["".join(char if char.isprintable() else " " for char in line) for line in lines]


def title(summary: dict[str, Any]) -> str:
    name = f"{summary['hotel']} ({summary['chain']})" if summary["hotel"] else summary["chain"]
    return name + (" (invented data)" if summary["invented"] else "")


def headline(summary: dict[str, Any]) -> str:
    reviews = summary["reviews"]
    start = f"{counted(reviews, 'review')}, {period(summary['first_date'], summary['last_date'])}."
    if summary["nps"] is None:
        return f"{start} No ratings, so no NPS."
    if not summary["enough_reviews"]:
        return f"{start} Too few for more than counts and quotes."
    if not summary["enough_ratings"]:
        return f"{start} Too few ratings for an NPS."
    low, high = (points(end, reviews) for end in summary["nps_interval"])
    now, before = compared_periods(summary["basis"])
    trend = f"; {now} against {before}: {summary['nps_trend']}" if summary["nps_trend"] else ""
    name = "Rating-based NPS" if summary["rating_based"] else "NPS"
    return f"{start} {name} {points(summary['nps'], reviews)} ({low} to {high}){trend}."


def recent(summary: dict[str, Any]) -> str:
    reviews = summary["recent"]
    dates = f" of {period(reviews['first_date'], reviews['last_date'])}" if reviews["first_date"] else ""
    return f"the {counted(reviews['reviews'], 'review')}{dates}"


def unread(summary: dict[str, Any]) -> list[str]:
    count, texts = summary["with_text"] - summary["read"], counted(summary["with_text"], "text")
    return [f"{count:,} of {texts} couldn't be read because of their language."] if count else []


def gain(fix: dict[str, Any], summary: dict[str, Any]) -> str:
    low, high = fix["nps_gain_interval"] or (None, None)
    return gain_range(low, high, summary["recent"]["rated"])


def alerts(summary: dict[str, Any]) -> list[str]:
    counts = {"possible incident": summary["incidents"], "rising complaint": len(summary["rising"])}
    found = [counted(count, noun) for noun, count in counts.items() if count]
    return [f"To look into: {' and '.join(found)}."] if found else []


def unfinished(summary: dict[str, Any]) -> list[str]:
    return [
        f"{name} {method['status']}: {method.get('reason', 'no reason was given')}"
        for name, method in summary["methods"].items()
        if method["status"] != "done"
    ]
