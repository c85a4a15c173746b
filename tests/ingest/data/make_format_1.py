"""Writes format_1.zip: a workspace of invented reviews, its exports, and the reviews that were read from it.

Run it in an empty folder, with release 0.1.0 installed.
"""

import json
import os
import shutil
from pathlib import Path

import polars as pl

os.environ["GUESTLENS_HOME"] = "made/home"

from guestlens.registry.versions import Registry
from guestlens.settings.ingest import ReadOptions
from guestlens.store.erasure import erase_reviews
from guestlens.store.reviews import read_reviews
from guestlens.store.stars import set_star_classes
from guestlens.tasks.ingest import ingest_sources


def ingest(name, rows, chain):
    pl.DataFrame(rows).write_csv(name)
    ingest_sources([name], chain, ReadOptions())
    shutil.move(name, "made")


def stay(n, **changes):
    text = f"Stay {n}: the lift was slow, but the porter carried our bags up to the top floor." if n % 3 else "Fine"
    row = {"hotel": ["Alder", "Birch"][n % 2], "date": f"{2022 + n // 6}-03-{n + 1:02}", "author": f"guest {n}"}
    return row | {"rating": 10 - n % 6, "text": text, "breakfast": 5 - n % 3} | changes


Path("made").mkdir()
january = [stay(n, review_id=f"r{n}") for n in range(9)]
ingest("jan.csv", january, "Mill")
edit = stay(1, review_id="r1", rating=2, text="Bed bugs.", date="2022-03-03")
ingest("feb.csv", [edit, *january[2:], *(stay(n, review_id=f"r{n}") for n in range(9, 12))], "Mill")
ingest("kiosk.csv", [stay(20, review_id="r5", rating=9), stay(21, review_id="k1", rating=-7)], "Mill")
titled = [{"date": f"2023-05-{n + 1:02}", "rating": 9, "title": "Fabuleux", "liked": f"Le lit {n}"} for n in range(4)]
ingest("booking.csv", [row | {"nationality": "Belgique"} for row in titled], "Quay")
ingest("a.csv", [stay(n) for n in range(5)], "Lark")
ingest("b.csv", [stay(1, text="A second wording."), *(stay(n) for n in range(2, 6))], "Lark")
erase_reviews("Mill", ["r3", "r4"])
erase_reviews("Quay", read_reviews("Quay").filter(liked="Le lit 0")["review_id"].to_list())
set_star_classes("Mill", {"Alder": 4})
Path("model").mkdir()
Path("model/weights").write_text("invented")
Registry().promote(Registry().register("segmenter", Path("model"), {"score": 0.5}, {}))
reviews = {chain: json.loads(read_reviews(chain).write_json()) for chain in ("Mill", "Quay", "Lark")}
Path("made/reviews.json").write_text(json.dumps(reviews))
shutil.make_archive("format_1", "zip", "made")
