"""What an analysis hands back."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel


class Analysis(BaseModel):
    """One chain's finished analysis."""

    chain: str
    folder: Path
    summary: dict[str, Any]  # the content of summary.json

    @property
    def report(self) -> Path:
        return self.folder / "report.html"

    def table(self, name: str) -> Any:
        """One of `tables/`, as a Polars dataframe."""
        import polars as pl

        return pl.read_parquet(self.folder / "tables" / f"{name}.parquet", glob=False)
