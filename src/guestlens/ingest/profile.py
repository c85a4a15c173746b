"""What a column's content says about it."""

from functools import cached_property

import polars as pl

from guestlens.ingest.answers import numbers
from guestlens.ingest.cells import VALUES
from guestlens.ingest.dates import RELATIVE, read_date
from guestlens.ingest.names import mentions, words

_SAMPLE = 200  # distinct cells
_EVIDENCE = 5  # rows beyond each place's first


class Profile:
    """Shares are of the filled cells, judged on the commonest distinct ones, so the order of rows plays no part."""

    def __init__(self, cells: pl.Series, label: str | None = None, name_words: str | None = None) -> None:
        """`label` is the column's name in English, and `name_words` what is to be judged of it."""
        self.cells, self.name, self.label = cells, cells.name, label or cells.name
        self.words = words(self.label) if name_words is None else name_words
        self.filled = cells.count()

    @cached_property
    def _counts(self) -> pl.DataFrame:
        return self.cells.drop_nulls().alias("cell").value_counts()

    @cached_property
    def _sample(self) -> pl.DataFrame:
        return self._counts.top_k(_SAMPLE, by=["count", pl.col("cell").hash(0)])

    @property
    def distinct(self) -> int:
        return self._counts.height

    def _share(self, flags: pl.Series) -> float:
        return float(self._sample["count"].filter(flags).sum()) / max(float(self._sample["count"].sum()), 1)

    def share_matching(self, pattern: str) -> float:
        return self._share(self._sample["cell"].str.contains(pattern))

    @cached_property
    def is_numeric(self) -> bool:
        return self._share(numbers(self._sample["cell"])["unreadable"]) < 0.5

    @cached_property
    def values(self) -> pl.Series:
        return numbers(self.cells)["value"]

    def share_between(self, low: float, high: float) -> float:
        if not self.is_numeric:
            return 0.0
        return float(self.values.is_between(low, high).sum()) / max(self.values.count(), 1)

    @cached_property
    def is_dates(self) -> bool:
        if self.share_matching(r"^[\s\S]{0,100}$") < 0.5 or self.share_matching(r"\d\d") < 0.5:
            return False
        dated = [bool(read_date(cell, True) or read_date(cell, False)) for cell in self._sample["cell"]]
        return self._share(pl.Series(dated, dtype=pl.Boolean)) >= 0.5

    @property
    def is_relative_dates(self) -> bool:
        return self.share_matching(RELATIVE) >= 0.5

    @property
    def is_wording(self) -> bool:
        """Words, rather than numbers, flags or links."""
        no_words = r"(?i)^(https?://\S+|true|false|yes|no|[^\p{L}]*\d[^\p{L}]*|[\d:.+TZ-]+)$"
        return self.share_matching(no_words) < 0.6

    @property
    def is_prose(self) -> bool:
        return self.share_matching(r"^(\S+\s+){5}") >= 0.5 and self.distinct > 0.5 * self.filled

    @property
    def is_remarks(self) -> bool:
        """Sentences that aren't plainly the hotel's, a machine's or a translator's."""
        others = "{reply}|{link}|{place}|address|tag|room|search|translated|translation|agent"
        return self.is_prose and not (mentions(others, self.words) or self.is_replies)

    @property
    def is_replies(self) -> bool:
        return self.share_matching(rf"(?i)^({VALUES['reply_openings']})") > 0.6

    @property
    def is_row_counter(self) -> bool:
        counted = self.cells.cast(pl.Float64, strict=False).sort()
        return any(
            (counted == pl.int_range(first, first + len(counted), eager=True)).sum() == len(counted) for first in (0, 1)
        )

    def is_fixed_by(self, places: pl.Series) -> bool | None:
        """Whether a place has one value here. None where too few places have several rows to tell."""
        cell = pl.col("cell")
        # A place's average moves a little while it is being scraped.
        varies = cell.max() - cell.min() > 0.35 if self.is_numeric else cell.n_unique() > 1
        pairs = pl.DataFrame({"place": places, "cell": self.values if self.is_numeric else self.cells}).drop_nulls()
        by_place = pairs.group_by("place").agg(repeats=pl.len() - 1, varies=varies)
        repeats, varying = by_place.select(all=pl.sum("repeats"), varying=pl.col("repeats").filter("varies").sum()).row(
            0
        )
        if varying > 0.2 * repeats:
            return False
        return True if repeats >= _EVIDENCE else None
