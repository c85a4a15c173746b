"""What each subject is worth in NPS points, alone and with others."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import polars as pl
from scipy.special import ndtr

from guestlens.models.feedback.catalogue import IS_ASPECT
from guestlens.models.feedback.chance import discoveries
from guestlens.models.feedback.counts import IS_RECENT, Feedback
from guestlens.models.feedback.nps_model import Lifts, NpsModel
from guestlens.models.feedback.scopes import attach, in_scopes
from guestlens.models.feedback.shrinkage import shrunk
from guestlens.models.intervals import Z
from guestlens.schemas.feedback import COMPLAINT, OVERLAPS

# The chance that the guard lets anything through where nothing is there, by each of its two tests.
STRAY_CHANCE = 0.003
FALSE_DISCOVERIES = 0.05
LIFT_PRIOR_GUESTS = 20  # the mean lift of all who ever raised a subject counts for this many of a scope's own
SMALLEST_OVERLAP = 0.01

_lift, _error = pl.col("lift"), pl.col("lift_error")


def passes_guard(feedback: Feedback, model: NpsModel) -> bool:
    """Whether all complaints together, or the clearest one, go with a lower NPS beyond doubt."""
    complaints = feedback.mentions.filter(pl.col("score") < 0).with_columns(after=0)
    together, each = (
        ndtr(-model.lifts(complaints.with_columns(case=case)).cases.select(_lift / _error).to_numpy())
        for case in (pl.lit(0), pl.col("aspect"))
    )
    return bool(min(together.min(initial=1), len(each) * each.min(initial=1)) <= STRAY_CHANCE) and bool(len(each))


def subject_lifts(feedback: Feedback, model: NpsModel, sign: int, after: int) -> Lifts:
    """A case for each subject, whose mentions of this sign get the score `after`. Lost praise counts as a lift."""
    mentions = feedback.mentions.filter(pl.col("score").sign() == sign).drop("quote").with_columns(after=after)
    moves = [mentions.filter(~IS_ASPECT).with_columns(case="subject"), mentions.with_columns(case="aspect")]
    frames = model.lifts(pl.concat(moves))
    return Lifts(*(frame.rename({"case": "subject"}).with_columns(lift=-sign * _lift) for frame in frames))


def with_gain(
    figures: pl.DataFrame, feedback: Feedback, periods: pl.DataFrame, lifts: Lifts, sign: int, name: str = "nps_gain"
) -> pl.DataFrame:
    """Add the gain `name`, whether it is `reliable`, and the `ceiling` that no gain passes.

    It is the expected share, or the real one if that is lower, times the lift. Guests who gave no rating, or nothing
    that was read, stay as they are. Its interval is a forecast's: it holds the errors of both, and the drift of shares.
    """
    own = (
        _recent(lifts.guests, feedback, periods)
        .group_by("hotel", "subject")
        .agg(own_lift=_lift.sum(), own=pl.len(), headroom=(1 + sign * pl.col("nps_class").cast(pl.Int64)).sum())
    )
    chance = pl.Series(ndtr(-lifts.cases.select(_lift / _error).to_series().to_numpy()))
    overall = lifts.cases.with_columns(p=chance).with_columns(reliable=discoveries(pl.col("p"), FALSE_DISCOVERIES))
    rated = periods.select("hotel", "rated", reach=100 * pl.col("read_and_rated") / pl.col("rated") / pl.col("read"))
    joined = attach(attach(figures.drop("reliable", strict=False), own, "subject"), rated).join(
        overall.select("subject", "lift", "lift_error", "reliable"), on="subject", how="left", maintain_order="left"
    )
    guests = pl.col("reach") * pl.min_horizontal(pl.col("total") * pl.col("expected_share"), "guests")
    gain = guests * shrunk(pl.col("own_lift"), pl.col("own"), _lift, pl.lit(LIFT_PRIOR_GUESTS))
    by_lift, spread = (guests * Z * _error) ** 2, (Z * pl.col("relative_error")).exp()
    ends = {
        name: gain,
        f"{name}_low": gain - (by_lift + (gain * (1 - 1 / spread)) ** 2).sqrt(),
        f"{name}_high": gain + (by_lift + (gain * (spread - 1)) ** 2).sqrt(),
    }
    ceiling, is_priced = 100 * pl.col("headroom") / pl.col("rated"), pl.col("priced")
    added = joined.select(
        *(pl.when(is_priced).then(end.clip(0, ceiling)).alias(column) for column, end in ends.items()),
        ceiling=pl.when(is_priced).then(ceiling),
        reliable="reliable",
    ).with_columns(reliable=(pl.col("reliable") & (pl.col(f"{name}_low") > 0)).fill_null(False))
    return figures.with_columns(added)


def group_gains(feedback: Feedback, model: NpsModel, periods: pl.DataFrame, groups: pl.DataFrame) -> pl.DataFrame:
    """For each `case`, the gain to its `hotel` if these recent guests' scores for an `aspect` rose to `after`.

    Its interval holds the model's error, and the luck of who is in the group.
    """
    mentions = feedback.mentions["review_id", "date", "subject", "aspect", "score"]
    moves = attach(groups.join(mentions, on=["review_id", "aspect"]), periods["hotel", "since", "rated"]).filter(
        IS_RECENT
    )
    lifts = model.lifts(moves.with_columns(after=pl.max_horizontal("score", "after")))
    members = lifts.guests.group_by("case").agg(squares=(_lift**2).sum(), review_ids=pl.col("review_id").sort())
    rated, total = pl.col("rated"), _lift * pl.col("moved")
    error = ((_error * pl.col("moved")) ** 2 + (pl.col("squares") - total**2 / rated).clip(0)).sqrt()
    return (
        lifts.cases.join(members, on="case")
        .join(moves["case", "rated"].unique(), on="case")
        .select(
            "case",
            "review_ids",
            guests="moved",
            **{
                f"nps_gain{end}": 100 * (total + z * error) / rated
                for end, z in {"": 0, "_low": -Z, "_high": Z}.items()
            },
        )
    )


def overlaps(feedback: Feedback, model: NpsModel, periods: pl.DataFrame, complaints: pl.DataFrame) -> pl.DataFrame:
    """Where the same guests make two complaints, ending both lifts them by more, or by less, than the two lifts."""
    fixes = complaints.filter("advisable", "reliable")["hotel", "subject"]
    singles = subject_lifts(feedback, model, COMPLAINT, 0).guests
    own = _recent(singles, feedback, periods).join(fixes, on=["hotel", "subject"], how="semi", nulls_equal=True)
    own = own.select("hotel", "review_id", "subject", "lift", summed=_lift.sum().over("hotel", "subject"))
    pairs = (
        own.join(own, on=["hotel", "review_id"], nulls_equal=True, suffix="_other")
        .filter(pl.col("subject") < pl.col("subject_other"))
        .rename({"subject_other": "other"})
    )
    # One case for each guest's first pair, one for their second, and so on, which keeps the cases few.
    distinct = (
        pairs["review_id", "subject", "other"].unique().with_columns(case=pl.int_range(pl.len()).over("review_id"))
    )
    members = distinct.unpivot(["subject", "other"], index=["review_id", "case"], value_name="member")
    mentions = feedback.mentions.filter(pl.col("score") < 0).drop("quote").with_columns(after=0)
    moves = mentions.join(members, on="review_id").filter(
        (pl.col("member") == pl.col("subject")) | (pl.col("member") == pl.col("aspect"))
    )
    both = model.lifts(moves).guests.rename({"lift": "both"}).join(distinct, on=["case", "review_id"])
    beyond = (pl.col("both") - _lift - pl.col("lift_other")).sum() / (pl.col("summed") + pl.col("summed_other")).first()
    return (
        pairs.join(both, on=["review_id", "subject", "other"])
        .group_by("hotel", "subject", "other")
        .agg(overlap=beyond)
        .filter(pl.col("overlap").abs() >= SMALLEST_OVERLAP)
        .with_columns(source=pl.lit(feedback.source))
        .sort("hotel", "subject", "other")
        .select(*OVERLAPS.columns)
    )


def set_gain(gains: Mapping[str, Sequence[float]], overlap: Mapping[tuple[str, str], float]) -> list[float]:
    """The gain of fixing several subjects, with the ends of its interval, from each one's own three figures."""
    alone = {subject: figures[0] for subject, figures in gains.items()}
    pairs = combinations(sorted(alone), 2)
    gain = sum(alone.values()) + sum(overlap.get((a, b), 0) * (alone[a] + alone[b]) for a, b in pairs)
    down, up = (sum((each[end] - each[0]) ** 2 for each in gains.values()) ** 0.5 for end in (1, 2))
    return [gain, max(0, gain - down), gain + up]


def _recent(lifts: pl.DataFrame, feedback: Feedback, periods: pl.DataFrame) -> pl.DataFrame:
    placed = lifts.join(feedback.guests["review_id", "hotel", "date", "nps_class"], on="review_id")
    return attach(in_scopes(placed), periods["hotel", "since"]).filter(IS_RECENT)
