"""What Prefect's UI shows of a run, from summary.json. No quotes: an erased review must leave no text behind."""

import re
from typing import Any

from guestlens.report.terminal import alerts, gain, headline, recent, title, unfinished


def priority_rows(summary: dict[str, Any]) -> list[dict[str, Any]]:
    """For a table artifact."""
    return [
        {
            "Rank": rank,
            "Fix": fix["name"],
            "Department": fix["department"],
            "What to do": fix["action"],
            "Guests": fix["guests"],
            "NPS gain": gain(fix, summary),
        }
        for rank, fix in enumerate(summary["priorities"], 1)
    ]


def markdown(summary: dict[str, Any], report: str) -> str:
    """For a Markdown artifact; `report` is where report.html was written."""
    rows = priority_rows(summary)
    table = [list(rows[0]), *(row.values() for row in rows)] if rows else []
    lines = ["| " + " | ".join(map(_literal, cells)) + " |" for cells in table]
    paragraphs = [
        f"# {_literal(title(summary))}",
        _literal(headline(summary)),
        "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]) if rows else "We can't tell what to fix first.",
        f"These are by {recent(summary)}. Gains are 90% ranges of an association, not promises.",
        *map(_literal, [*alerts(summary), *unfinished(summary)]),
        f"The report is at {_literal(report)}",
    ]
    return "\n\n".join(paragraphs)


def _literal(value: object) -> str:
    """Text that Markdown shows as it is. Entities also keep an address from becoming a link."""
    text = " ".join(str(value).split())
    return re.sub(r"[\\`*\[\]<>|&#~!@$]|(?<!\w)_|_(?!\w)|:(?=//)|(?<=www)\.", lambda char: f"&#{ord(char[0])};", text)
