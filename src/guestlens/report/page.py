"""Writing a page: one HTML file that needs nothing else."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from guestlens.report import charts, hotels, loyalty, opportunities, revisit, scopes, segments, wording
from guestlens.report.evidence import Evidence, split
from guestlens.report.findings import Findings
from guestlens.schemas import loyalty as loyalty_tables
from guestlens.schemas import opportunities as opportunities_tables
from guestlens.schemas import priorities as priorities_tables
from guestlens.schemas import revisit as revisit_tables
from guestlens.schemas import segments as segments_tables
from guestlens.schemas.feedback import SAME
from guestlens.schemas.tags import STEPS

_FILTERS = (
    *(wording.number, wording.points, wording.percent, wording.interval, wording.counted, wording.listed),
    *(wording.day, wording.method_name, wording.class_name, split),
)


def render(template: str, **names: Any) -> str:
    """Every value is escaped unless it is one of our own files."""
    loader = PackageLoader("guestlens.report")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.filters |= {each.__name__: each for each in _FILTERS}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.globals |= names | {
        "wording": wording,
        "asset": lambda name: Markup(loader.get_source(environment, name)[0]),
        "plotly": lambda: Markup(get_plotlyjs()),
    }
    return environment.get_template(template).render()


def report_page(found: Findings) -> str:
    return render(
        "report.html",
        found=found,
        about=found.about,
        basis=found.priorities.facts["basis"],
        place=wording.place_word(found.tree),
        evidence=Evidence(found.reviews),
        scopes=scopes,
        hotels=hotels,
        SAME=SAME,
        steps=STEPS,
        colours=charts.COLOURS,
        figures={"opportunities": opportunities, "revisit": revisit, "loyalty": loyalty, "segments": segments},
        tables={
            "priorities": priorities_tables,
            "opportunities": opportunities_tables,
            "revisit": revisit_tables,
            "loyalty": loyalty_tables,
            "segments": segments_tables,
        },
    )
