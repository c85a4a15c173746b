"""Writing the report's files."""

import json

from guestlens.errors import UserError
from guestlens.schemas.about import About
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result
from guestlens.store.results import Stored
from guestlens.tasks.caching import cached_task


@cached_task
def render_report(
    corpus: Stored, methods: dict[str, Stored], priorities: Stored, tree: AspectTree, about: About
) -> Result:
    from guestlens.report.findings import Findings
    from guestlens.report.page import report_page
    from guestlens.report.summary import summary
    from guestlens.report.workbook import workbook

    reviews = corpus[REVIEWS].select("review_id", "hotel", "date", "date_precision", "language")
    found = Findings(about, tree, reviews, priorities, methods)
    if about.hotel and about.hotel not in found.reviews["hotel"]:
        raise UserError(f"{about.hotel!r} has no reviews in this period. Give a name from the report's league table.")
    facts = summary(found)
    return Result(
        files={
            "report.html": report_page(found).encode(),
            "report.xlsx": workbook(found, facts),
            "summary.json": json.dumps(facts, ensure_ascii=False, allow_nan=False, indent=1).encode(),
        }
    )


@cached_task
def render_trend(years: dict[int, Stored], tree: AspectTree) -> Result:
    from guestlens.report.trend import trend_page

    return Result(files={"trend.html": trend_page(next(iter(years.values())).chain, years, tree).encode()})
