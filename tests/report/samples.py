"""Reports of an invented chain in which every name and quote is awkward."""

import polars as pl
from priorities.guests import TREE, find, invent

from guestlens.schemas import loyalty, opportunities, revisit, segments
from guestlens.schemas.about import About, MethodStatus
from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result, Table
from guestlens.store.results import save
from guestlens.tasks.report import render_report

MARKUP = '</script><img src="x" onerror="window.ran=1"><a href="x">link</a>'
ODD_HOTEL = f"=1+1 {MARKUP}"
HOTELS = "Alder", "Birch", "Cedar", "Dogwood", ODD_HOTEL
CONTACT = "write to jo@example.org or ring +44 20 7946 0958"
ALDER_REVIEW, BIRCH_REVIEW = "r00000", "r00001"

QUOTES = [
    {"review_id": ALDER_REVIEW, "text": f"=1+1 {MARKUP} seen at Alder, {CONTACT}", "start": 0, "end": 4},
    {"review_id": BIRCH_REVIEW, "text": "Thin walls at Birch.", "start": 0, "end": 10},
]
BY_TYPE = {pl.String: MARKUP, pl.Boolean: True, QUOTE: QUOTES[0], pl.List(QUOTE): QUOTES}
BY_NAME = {
    "hotel": None,
    "review_id": ALDER_REVIEW,
    "review_ids": [ALDER_REVIEW, BIRCH_REVIEW],
    "system": loyalty.CLIRS2,
    "reviews": 400,
    "aspect": "room.noise",
}
FACTS = {
    "opportunities": {"outcomes": 1, "opportunities": 1, "unmatched_edits": [MARKUP]},
    "revisit": {"auc": {"all": 0.8}},
    "loyalty": {
        "systems": [loyalty.CLIRS2],
        "enough_data": True,
        "max_changes": 4,
    },
    "segments": {"segments": 2, "guests": 1000, "source": "ratings", "stability": 0.6, "r2": 0.7},
}
ROWS = {
    loyalty.LEVERS: [
        {"subject": "room.noise", "name": "Noise", "nps_gain": 6.0, "feasibility": 0.8},
        {"subject": "room.bed", "name": MARKUP, "nps_gain": 3.0, "feasibility": 0.5},
    ],
    revisit.RATES: [{"level": "chain"}, {"level": "class_year", "year": 2023}, {"level": "class_year", "year": 2024}],
    revisit.TERMS: [{"role": "seed"}],
    loyalty.HOTELS: [{"hotel": "Birch", "position": 0}, {"hotel": ODD_HOTEL, "position": 1}],
    loyalty.DENDROGRAM: [{"left": 0, "right": 1, "left_height": 0, "right_height": 0}],
}


def filler(dtype):
    if dtype in BY_TYPE:
        return BY_TYPE[dtype]
    if isinstance(dtype, pl.List):
        return [filler(dtype.inner)]
    if isinstance(dtype, pl.Struct):
        return {field.name: filler(field.dtype) for field in dtype.fields}
    return 0.5 if dtype.is_float() else 1 if dtype.is_integer() else None


def method_result(module, facts):
    """A row of stand-in values in each of a method's tables."""
    tables = {
        table: table.from_rows(
            [
                {name: BY_NAME.get(name, filler(dtype)) for name, dtype in table.columns.items()} | row
                for row in ROWS.get(table, [{}])
            ]
        )
        for table in vars(module).values()
        if isinstance(table, Table) and (table.published or table in ROWS)
    }
    return Result(tables, facts)


def stored_methods(folder):
    modules = dict(zip(FACTS, (opportunities, revisit, loyalty, segments), strict=True))
    return {name: save(folder / name, "Woodland", method_result(modules[name], FACTS[name])) for name in FACTS}


def corpus_of(count):
    reviews, sentences, opinions = invent(count, hotels=HOTELS)
    return reviews, sentences.with_columns(pl.col("text") + f" {MARKUP} {CONTACT}"), opinions


def write_report(folder, corpus, with_methods=True, **about):
    """The stored files, as the analyze flow gets them."""
    methods = stored_methods(folder) if with_methods else {}
    statuses = {name: MethodStatus(status="done") for name in methods}
    about = About(**{"chain": "Woodland", "methods": statuses, "notes": [MARKUP]} | about)
    reviews = save(folder / "corpus", "Woodland", Result({REVIEWS: corpus[0]}))
    priorities = save(folder / "priorities", "Woodland", find(*corpus))
    return save(folder / "report", "Woodland", render_report.__wrapped__(reviews, methods, priorities, TREE, about))
