"""What guests said through one source, and how many of them said it."""

from dataclasses import dataclass, replace
from typing import Self

import polars as pl

from guestlens.models.coverage import HAS_TEXT, too_little_read
from guestlens.models.feedback.catalogue import IS_ASPECT
from guestlens.models.feedback.quotes import NO_PROOF, proof
from guestlens.models.feedback.scopes import attach, in_scopes, scopes_of
from guestlens.schemas.feedback import CATALOGUE, COMPLAINT, GUESTS, MENTIONS, Source
from guestlens.schemas.table import Tables

IS_RECENT = pl.col("since").is_null() | (pl.col("date") > pl.col("since")).fill_null(False)


@dataclass(frozen=True)
class Feedback:
    source: Source
    catalogue: pl.DataFrame
    guests: pl.DataFrame  # with `read`: the source has something of them
    mentions: pl.DataFrame

    @classmethod
    def of(cls, tables: Tables, source: Source | None = None) -> Self:
        """By default, the source that advice rests on."""
        source = source or tables.facts["source"]
        guests = tables[GUESTS].with_columns(read=f"in_{source}")
        return cls(source, tables[CATALOGUE].filter(source=source), guests, tables[MENTIONS].filter(source=source))

    def where(self, condition: pl.Expr) -> Self:
        guests = self.guests.filter(condition)
        kept = pl.col("review_id").is_in(guests["review_id"].implode())
        return replace(self, guests=guests, mentions=self.mentions.filter(kept))

    def raised(self, sign: int) -> pl.DataFrame:
        """The mentions of one sign, each guest once under an issue and once under its aspect."""
        mentions = self.mentions.filter(pl.col("score").sign() == sign)
        key = "review_id", "aspect"
        aspects = mentions.with_columns(pl.col("clear").any().over(key)).unique(key, keep="first", maintain_order=True)
        return pl.concat([mentions.filter(~IS_ASPECT), aspects.with_columns(subject="aspect", issue=None)])

    def totals(self, guests: pl.DataFrame, *keys: str) -> pl.DataFrame:
        """For each group of these guests and each aspect, the `total` who could have raised it."""
        if self.source == "ratings":
            answered = guests.join(self.mentions.select("review_id", "aspect"), on="review_id")
            return answered.group_by(*keys, "aspect").agg(total=pl.len().cast(pl.Int64))
        read = guests.group_by(keys).agg(total=pl.col("read").sum().cast(pl.Int64))
        return read.join(self.catalogue.filter(IS_ASPECT).select("aspect"), how="cross")

    def counts(self, sign: int, periods: pl.DataFrame | None = None) -> pl.DataFrame:
        """For each scope and subject, the recent `guests` of a `total`, with the proof; `all_guests` of `all_total`."""
        scopes = attach(scopes_of(self.guests), self.coverage())
        since = scopes.select("hotel", since=pl.lit(None, pl.Date)) if periods is None else periods["hotel", "since"]
        guests = attach(in_scopes(self.guests.select("review_id", "hotel", "date", "read")), since)
        raised = attach(in_scopes(self.raised(sign)), since)
        subjects = self.catalogue.filter(IS_ASPECT | (sign == COMPLAINT)).drop("seeds")
        grid = scopes.join(subjects, how="cross", maintain_order="left_right")
        grid = attach(grid, self.totals(guests, "hotel").rename({"total": "all_total"}), "aspect")
        grid = attach(grid, self.totals(guests.filter(IS_RECENT), "hotel"), "aspect")
        grid = attach(grid, raised.group_by("hotel", "subject").len("all_guests"), "subject")
        recent = raised.filter(IS_RECENT)
        grid = attach(grid, recent.filter("clear").group_by("hotel", "subject").len("clear_guests"), "subject")
        return (
            attach(grid, proof(recent, "hotel", "subject"), "subject")
            .with_columns(*NO_PROOF, guests=pl.col("review_ids").list.len())
            .with_columns(
                pl.col("guests", "clear_guests", "total", "all_guests", "all_total").fill_null(0).cast(pl.Int64)
            )
        )

    def coverage(self) -> pl.DataFrame:
        """How many of each scope's reviews were `read`, how many texts went `unread`, and whether that leaves it only
        `partly_read`: too little, or too skewed a part, to rank anything on."""
        text_read = pl.col("text_read")
        return (
            in_scopes(self.guests.select("hotel", "read", "text_read", "language", "nps_class"))
            .group_by("hotel")
            .agg(
                pl.col("read").sum(),
                with_text=HAS_TEXT.sum(),
                unread=(HAS_TEXT & ~text_read).sum(),
                partly_read=too_little_read(text_read) & (self.source == "text"),
            )
        )


def spoken(tables: Tables) -> pl.DataFrame:
    """The text's mentions for a method to quote: none, where those that were read can't speak for all guests."""
    return tables[MENTIONS].filter(not tables.facts["partly_read"], source="text")
