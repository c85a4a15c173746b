"""Every subject's count, share, standing among peers and NPS gain, in every scope."""

import polars as pl

from guestlens.models.feedback.catalogue import IS_ASPECT
from guestlens.models.feedback.counts import Feedback
from guestlens.models.feedback.gains import overlaps, passes_guard, subject_lifts, with_gain
from guestlens.models.feedback.nps_model import NpsModel, fit
from guestlens.models.feedback.periods import recent_periods
from guestlens.models.feedback.scopes import attach
from guestlens.models.feedback.shares import with_shares
from guestlens.models.feedback.trips import trip_problems
from guestlens.schemas.feedback import (
    COMPLAINT,
    COMPLAINTS,
    NPS_MODEL,
    OVERLAPS,
    PERIODS,
    PRAISE,
    PRAISED,
    TRIPS,
)
from guestlens.schemas.priorities import TOP
from guestlens.schemas.table import Result, Table, Tables
from guestlens.settings.priorities import PrioritiesSettings

SCATTERED = 3  # an aspect is worth this many times its leading issue


def measure(gathered: Tables, settings: PrioritiesSettings) -> Result:
    text, ratings = (_tables(Feedback.of(gathered, source), settings) for source in ("text", "ratings"))
    return Result({table: pl.concat([text[table], ratings[table]]) for table in text})


class Figures:
    """One source's figures. There are gains only where its NPS model passes the guard against chance."""

    def __init__(self, feedback: Feedback, settings: PrioritiesSettings) -> None:
        self._feedback, self._settings = feedback, settings
        priceable = pl.col("read_and_rated") >= settings.min_reviews
        self.periods = recent_periods(feedback, settings.recent_reviews).with_columns(priceable=priceable)
        model = fit(feedback, settings.min_reviews)
        self.model: NpsModel | None = model if model and passes_guard(feedback, model) else None

    def complaints(self) -> pl.DataFrame:
        figures = self._priced(COMPLAINT)
        if self.model:
            lifts = subject_lifts(self._feedback, self.model, COMPLAINT, after=PRAISE)
            praised = with_gain(figures, self._feedback, self.periods, lifts, COMPLAINT, "praise_gain")
            # Praise ends the complaint too, so it is worth no less, however few guests give it.
            figures = praised.with_columns(
                figures["reliable"],
                *(pl.max_horizontal(f"praise_gain{end}", f"nps_gain{end}") for end in ("", "_low", "_high")),
            )
        return _with_advisable(figures, self._settings.min_guests, needs_quote=self._feedback.source == "text")

    def praise(self) -> pl.DataFrame:
        return self._priced(PRAISE)

    def _priced(self, sign: int) -> pl.DataFrame:
        figures = with_shares(self._feedback.counts(sign, self.periods), sign, self._settings)
        raised = figures.filter(IS_ASPECT | (pl.col("all_guests") > 0))
        figures = attach(raised, self.periods["hotel", "priceable"]).with_columns(
            *(
                pl.lit(None, pl.Float64).alias(name)
                for name in COMPLAINTS.columns
                if "gain" in name or name == "ceiling"
            ),
            priced=pl.col("priceable") & pl.col("changeable") & ~pl.col("partly_read"),
            reliable=False,
        )
        if not self.model:
            return figures
        return with_gain(
            figures, self._feedback, self.periods, subject_lifts(self._feedback, self.model, sign, 0), sign
        )


def _with_advisable(figures: pl.DataFrame, min_guests: int, needs_quote: bool) -> pl.DataFrame:
    """An issue needs enough of the scope's own guests, most of that many clear, and a sure quote. In a scope with too
    few such issues, an aspect is advised if its issues have that only together."""
    of_aspect, fixable = ("hotel", "aspect"), pl.col("changeable") & ~pl.col("partly_read")
    enough = (pl.col("guests") >= min_guests) & (2 * pl.col("clear_guests") > min_guests) & fixable
    quoted = pl.col("specific") & ((pl.col("sure_quotes") > 0) | (not needs_quote))
    by_issue = ~IS_ASPECT & enough & quoted
    too_thin = pl.col("specific") | (by_issue.sum().over("hotel") < TOP)
    by_aspect = IS_ASPECT & enough & too_thin & quoted.any().over(of_aspect) & ~by_issue.any().over(of_aspect)
    return _with_scattered_aspects(figures.with_columns(advisable=by_issue | by_aspect))


def _with_scattered_aspects(figures: pl.DataFrame) -> pl.DataFrame:
    """An aspect takes its issues' place where each is a small part of it, yet what it costs a hotel beyond its peers is
    more than any issue does."""
    of_aspect, gain = ("hotel", "aspect"), pl.when("reliable").then("nps_gain")
    costliest = gain * pl.col("excess") / pl.col("guests") > pl.col("issue_gain").max().over("hotel")
    diffuse = gain > SCATTERED * pl.col("issue_gain").max().over(of_aspect)
    return (
        figures.with_columns(issue_gain=pl.when("advisable", ~IS_ASPECT).then(gain))
        .with_columns(scattered=(IS_ASPECT & pl.col("stands_out") & costliest & diffuse).fill_null(False))
        .with_columns(
            advisable=pl.when(pl.col("scattered").any().over(of_aspect)).then("scattered").otherwise("advisable")
        )
        .drop("issue_gain", "scattered")
    )


def _tables(feedback: Feedback, settings: PrioritiesSettings) -> dict[Table, pl.DataFrame]:
    figures = Figures(feedback, settings)
    complaints, model = figures.complaints(), figures.model
    tables = {
        PERIODS: figures.periods,
        COMPLAINTS: complaints,
        PRAISED: figures.praise(),
        OVERLAPS: overlaps(feedback, model, figures.periods, complaints) if model else OVERLAPS.from_rows([]),
        TRIPS: trip_problems(feedback, settings),
    }
    fitted = model.as_table().with_columns(source=pl.lit(feedback.source)) if model else NPS_MODEL.from_rows([])
    return {table: table.rounded(frame) for table, frame in tables.items()} | {NPS_MODEL: NPS_MODEL.check(fitted)}
