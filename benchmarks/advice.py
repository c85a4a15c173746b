"""Does advice from a chain's earlier reviews hold up on its later ones? And do shuffled ratings promise a gain?

Give it the names of hotel chains in the workspace, after `guestlens analyze` has annotated them.
"""

import json
import sys

import polars as pl
from corpora import annotated_chains
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge

from guestlens.models.feedback.catalogue import IS_ASPECT
from guestlens.models.feedback.counts import Feedback
from guestlens.models.feedback.figures import Figures
from guestlens.models.feedback.mentions import gather
from guestlens.models.feedback.scopes import IS_CHAIN, attach
from guestlens.models.priorities.ranking import rank_fixes
from guestlens.models.text.trees import load_tree
from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.discovery import DISCOVERED_ISSUES
from guestlens.schemas.reviews import REVIEWS
from guestlens.settings.priorities import PrioritiesSettings

MIN_REVIEWS = 50  # of a hotel, on each side
CHAIN_FIXES, SHUFFLES = 5, 20
WHOLE_PERIOD = PrioritiesSettings(recent_reviews=10**9)


def halves(feedback: Feedback, *keys: str) -> tuple[Feedback, Feedback]:
    middle = pl.col("date").filter("read").median()
    later = pl.col("date") >= (middle.over(keys) if keys else middle)
    return feedback.where(~later), feedback.where(later)


def later_worth(later: Feedback) -> pl.DataFrame:
    """Each issue's NPS points at each hotel, by a linear model, so that the product's own isn't its judge."""
    guests = later.guests.filter("read", pl.col("nps_class").is_not_null())
    said = later.mentions.join(guests, on="review_id", how="semi")
    subjects = said.rows_by_key("review_id", named=True)
    rows = [
        {"hotel": hotel} | {each["subject"]: 1 for each in subjects.get(review, [])}
        for review, hotel in guests["review_id", "hotel"].iter_rows()
    ]
    columns = DictVectorizer()
    weights = Ridge(alpha=10).fit(columns.fit_transform(rows), guests["nps_class"]).coef_
    lift = -pl.col("subject").replace_strict(dict(zip(columns.feature_names_, weights, strict=True)))
    return (
        said.group_by("hotel", "subject")
        .len("raised")
        .join(guests.group_by("hotel").len(), on="hotel")
        .select("hotel", "subject", worth=100 * lift * pl.col("raised") / pl.col("len"))
    )


def hotel_advice(feedback: Feedback) -> pl.DataFrame:
    """The later worth of three issues for each hotel, chosen in three ways.

    A whole aspect would be worth more than any issue, so where one is advised, only its leading issue counts.
    """
    earlier, later = halves(feedback, "hotel")
    sizes = [
        half.guests.filter("read").group_by("hotel").len().filter(pl.col("len") >= MIN_REVIEWS)
        for half in (earlier, later)
    ]
    hotels = sizes[0].join(sizes[1], on="hotel").select("hotel")
    complaints = Figures(earlier, PrioritiesSettings()).complaints()
    issues = (
        complaints.drop_nulls("issue")
        .filter("specific", "changeable")
        .sort(-pl.col("nps_gain").fill_null(0), "subject")
    )
    leading = issues.group_by("hotel", "aspect").agg(leading=pl.first("subject"))
    ranked = attach(rank_fixes(complaints, 3), leading, "aspect").with_columns(
        subject=pl.when(IS_ASPECT).then("leading").otherwise("subject")
    )
    first_three = pl.int_range(pl.len()).over("hotel") < 3
    choices = {
        "ours": ranked,
        "chains_list": hotels.join(ranked.filter(IS_CHAIN).select("subject"), how="cross"),
        "plain_counts": issues.sort("all_guests", "subject", descending=[True, False]).filter(first_three),
    }
    worth = later_worth(later)
    for name, chosen in choices.items():
        summed = chosen.join(worth, on=["hotel", "subject"]).group_by("hotel").agg(pl.sum("worth").alias(name))
        hotels = hotels.join(summed, on="hotel", how="left")
    return hotels.fill_null(0)


def chain_forecasts(feedback: Feedback) -> pl.DataFrame:
    earlier, later = halves(feedback)
    fixes = rank_fixes(Figures(earlier, PrioritiesSettings()).complaints().filter(IS_CHAIN), CHAIN_FIXES)
    again = Figures(later, WHOLE_PERIOD).complaints().filter(IS_CHAIN).select("subject", later="nps_gain")
    return fixes.select("subject", "^nps_gain.*$").join(again, on="subject", how="left").fill_null(0)


def promises_when_shuffled(feedback: Feedback) -> int:
    shuffled = (feedback.guests.with_columns(pl.col("nps_class").shuffle(seed)) for seed in range(SHUFFLES))
    runs = (Feedback(feedback.source, feedback.catalogue, guests, feedback.mentions) for guests in shuffled)
    return sum(Figures(run, PrioritiesSettings()).model is not None for run in runs)


def summarised(hotels: pl.DataFrame, forecasts: pl.DataFrame) -> dict:
    later, lead = pl.col("later"), pl.col("chains_list", "plain_counts") - pl.col("ours")
    return {
        "hotels": hotels.height,
        "later_worth": hotels.select(pl.exclude("hotel").mean().round(2)).row(0, named=True),
        "error_of_our_lead": hotels.select((lead.std() / pl.len().sqrt()).round(2)).row(0, named=True),
        **forecasts.select(
            fixes=pl.len(),
            inside=later.is_between(pl.col("nps_gain_low"), pl.col("nps_gain_high")).sum(),
            lower=(later < pl.col("nps_gain")).sum(),
            later_over_predicted=(later.sum() / pl.col("nps_gain").sum()).round(2),
        ).row(0, named=True),
    }


def main(chains: list[str]) -> None:
    results, found = {}, []
    for chain, corpus in annotated_chains(chains)[0].items():
        tables = corpus[REVIEWS], corpus[SENTENCES], corpus[OPINIONS], DISCOVERED_ISSUES.from_rows([])
        feedback = Feedback.of(gather(*tables, load_tree("hotel")))
        found.append((hotel_advice(feedback), chain_forecasts(feedback)))
        results[chain] = summarised(*found[-1]) | {f"promises_in_{SHUFFLES}_shuffles": promises_when_shuffled(feedback)}
    print(json.dumps(results | {"all": summarised(*map(pl.concat, zip(*found, strict=True)))}))


if __name__ == "__main__":
    main(sys.argv[1:])
