"""Raising an event for the alerts that a chain's managers haven't been told of yet."""

import json
from typing import Any

import polars as pl
from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.events import emit_event

from guestlens.schemas.priorities import CHANGES, INCIDENTS
from guestlens.store import bucket
from guestlens.store.fingerprint import digest
from guestlens.store.layout import chain_folder, slug
from guestlens.store.results import Stored
from guestlens.tasks.retries import RETRIES

ALERT_EVENT = "guestlens.alerts.raised"
LISTED = 50


@task(cache_policy=NO_CACHE, persist_result=False, **RETRIES)
def raise_alerts(findings: Stored, report: str) -> list[dict[str, Any]]:
    """An incident is new once. A rising complaint is new each time that it starts to rise. No quotes are sent."""
    record = chain_folder(findings.chain) / "alerts.json"
    told = json.loads(bucket.read_shared(record) or '{"incidents": [], "rising": []}')
    by_aspect = findings[INCIDENTS].group_by("review_id", "aspect", maintain_order=True)
    reported = by_aspect.agg(pl.col("name").str.join(" and "), pl.first("hotel", "date"))
    incidents = {
        digest(row["review_id"], row["aspect"]): _alert("incident", row, f"reported on {row['date'] or 'no date'}")
        | {"review_id": row["review_id"]}
        for row in reported.iter_rows(named=True)
    }
    rising = {
        digest(row["hotel"], row["subject"]): _alert(
            "rising", row, f"{row['guests']} guests, {row['before_guests']} before"
        )
        for row in findings[CHANGES].filter("rising").iter_rows(named=True)
    }
    known = {*told["incidents"], *told["rising"]}
    if new := [alert for key, alert in (incidents | rising).items() if key not in known]:
        lines = [alert["text"] for alert in new[:LISTED]] + [f"And {len(new) - LISTED} more."] * (len(new) > LISTED)
        emit_event(
            ALERT_EVENT,
            {"prefect.resource.id": f"guestlens.chain.{slug(findings.chain)}", "prefect.resource.name": findings.chain},
            payload={
                "chain": findings.chain,
                "count": len(new),
                "alerts": new[:LISTED],
                "report": report,
                "message": "\n".join([*lines, f"The report is at {report}"]),
            },
        )
    told = {"incidents": sorted({*told["incidents"], *incidents}), "rising": sorted(rising)}
    bucket.write_shared(record, json.dumps(told).encode())
    return new


def _alert(kind: str, row: dict[str, Any], detail: str) -> dict[str, Any]:
    text = f"{kind.capitalize()}: {row['name']} at {row['hotel'] or 'the chain as a whole'}, {detail}."
    return {"kind": kind, "hotel": row["hotel"], "aspect": row["aspect"], "text": text}
