"""Giving each cluster of jobs its outcome and statement, as the user's edits amend them."""

import polars as pl

from guestlens.models.opportunities.statements import identity_named, identity_of, statement_of
from guestlens.models.opportunities.tallies import commonest
from guestlens.settings.opportunities import Edits


def name_outcomes(mentions: pl.DataFrame, clusters: pl.DataFrame, edits: Edits) -> tuple[pl.DataFrame, list[str]]:
    """Each `job` with its `outcome`, `leader`, `statement` and `hidden`, and the edits that match no job."""
    leader_of = dict(clusters.select("job", "leader").iter_rows())
    # An edit may name any job of a cluster, so it still holds in a year when another job leads.
    job_named = {identity_of(job): job for job in leader_of}

    def leader_named(name: str) -> str | None:
        return leader_of.get(job_named.get(identity_named(name), ""))

    # A merged outcome keeps the name that the user gave it, even in a year when only what it absorbs is mentioned.
    kept_as = {}
    for kept, absorbed in edits.merge.items():
        if merged := [leader for leader in map(leader_named, [kept, *absorbed]) if leader]:
            leader_of = {job: merged[0] if leader in merged else leader for job, leader in leader_of.items()}
            job_named.setdefault(identity_named(kept), merged[0])
            kept_as[merged[0]] = identity_named(kept)

    renamed = {leader_named(name): statement.strip() for name, statement in edits.rename.items()}
    hidden = set(map(leader_named, edits.hide))
    complaints = mentions.filter(pl.col("verdict") < 0).with_columns(leader=pl.col("job").replace(leader_of))
    moods = dict(commonest(complaints, "leader", "mood").iter_rows())
    rows = [
        (
            job,
            kept_as.get(led, identity_of(led)),
            led,
            renamed.get(led) or statement_of(led, moods.get(led, "did")),
            led in hidden,
        )
        for job, led in leader_of.items()
    ]
    columns = dict.fromkeys(["job", "outcome", "leader", "statement"], pl.String) | {"hidden": pl.Boolean}
    named = {*edits.rename, *edits.hide, *edits.merge, *(name for names in edits.merge.values() for name in names)}
    return pl.DataFrame(rows, schema=columns, orient="row"), sorted(name for name in named if not leader_named(name))
