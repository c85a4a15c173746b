"""Short ways to fill a workspace and to look into it."""

import gzip

import polars as pl

from guestlens.settings.ingest import ReadOptions
from guestlens.store.reviews import chain_facts
from guestlens.tasks.ingest import ingest_sources


def ingest(*sources, chain="Mill", **options):
    return ingest_sources(sources, chain, ReadOptions(**options))


def figures(*names, chain="Mill"):
    facts = chain_facts(chain)
    return tuple(facts[name] for name in names or ("reviews", "nps"))


def everything_in(home):
    """All that the workspace holds, as text."""

    def text(file):
        if file.suffix == ".parquet":
            return pl.read_parquet(file).write_json()
        return (gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()).decode()

    return "".join(text(file) for file in sorted(home.rglob("*")) if file.is_file())


def remark(number):
    """A long text that no other guest wrote."""
    return f"Stay {number}: the lift was slow, but the porter carried {number + 2} bags up to the top floor."
