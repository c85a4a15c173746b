"""The main job: from one chain's stored reviews to its report."""

from collections.abc import Callable
from datetime import date
from functools import reduce
from importlib.metadata import version
from operator import or_
from typing import NamedTuple

from prefect import flow

from guestlens.errors import MethodsFailedError, UserError
from guestlens.flows.annotate import annotated
from guestlens.flows.feedback import feedback
from guestlens.flows.loyalty import loyalty
from guestlens.flows.opportunities import opportunities
from guestlens.flows.priorities import priorities
from guestlens.flows.revisit import revisit
from guestlens.flows.segments import segments
from guestlens.flows.train import resolve_encoder
from guestlens.models.text.scores import ASPECT_SCORES
from guestlens.models.text.trees import load_tree
from guestlens.progress import progress_bar
from guestlens.schemas.about import About, MethodStatus
from guestlens.schemas.analysis import Analysis
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.revisit import RATES
from guestlens.schemas.versions import EncoderVersion, Reader
from guestlens.settings.analysis import METHODS, AnalysisSettings, Method
from guestlens.store.access import analysing
from guestlens.store.results import Stored
from guestlens.store.reviews import chain_domain, import_notes
from guestlens.tasks.annotate import has_text
from guestlens.tasks.publish import mask_tables, publish_report, register_models
from guestlens.tasks.readers import make_reader
from guestlens.tasks.report import render_report
from guestlens.tasks.selection import period_name, select_previous, select_reviews, whole_years


class Finished(NamedTuple):
    analysis: Analysis
    tables: Stored  # of the feedback, the priorities and each finished method


@flow(flow_run_name="{chain}")
def analyze(
    chain: str,
    folder: str,
    years: tuple[int, int] | None = None,
    methods: tuple[Method, ...] = METHODS,
    hotel: str | None = None,
    settings: AnalysisSettings = AnalysisSettings(),
    promote: bool = True,
    invented: bool = False,
    dates: tuple[date, date] | None = None,
) -> Finished:
    """Analyse a chain and write its report to `folder`.

    `dates` is a period that needn't be whole years. With `promote`, the models fitted become the defaults.
    """
    with analysing(chain):
        tree, period = load_tree(chain_domain(chain)), dates or whole_years(years)
        reviews, earlier = select_reviews(chain, period), select_previous(chain, period)
        any_text = any(has_text(each) for each in (reviews, earlier) if each)
        encoder = resolve_encoder(settings.text.model) if any_text else None
        reader = make_reader(encoder, tree, settings.text.scorer) if encoder else None
        corpus, previous = annotated(reviews, reader), annotated(earlier, reader) if earlier else None

        with progress_bar("Feedback"):
            said, said_before = feedback(corpus, previous, tree, encoder, settings.priorities)
        enough = not said.facts["partly_read"]
        for_methods = corpus if enough else annotated(reviews, None)
        outcomes = {method: _run_method(method, for_methods, said, tree, encoder, settings) for method in methods}
        done: dict[str, Stored] = {
            name: each for name, each in outcomes.items() if isinstance(each, Stored) and not each.skipped
        }
        with progress_bar("Report"):
            ranked = priorities(corpus, said, said_before, done, tree, settings.priorities)
            fitted = register_models(done, corpus, period_name(period), settings.seed, promote)
            about = About(
                chain=chain,
                years=years,
                hotel=hotel,
                invented=invented,
                rating_based=reviews[REVIEWS]["recommend"].is_null().all(),
                seed=settings.seed,
                methods={name: _status(outcome, enough) for name, outcome in outcomes.items()},
                notes=import_notes(chain),
                versions={"guestlens": version("guestlens")}
                | ({"text model": str(encoder.version)} if encoder else {})
                | fitted,
                text_accuracy=_accuracy(reader),
            )
            tables = reduce(or_, done.values(), said | ranked) | _rates(outcomes.get("revisit"), chain)
            analysis = publish_report(
                render_report(corpus, done, ranked, tree, about), None if hotel else mask_tables(tables), folder
            )

    if crashes := {name: outcome for name, outcome in outcomes.items() if isinstance(outcome, Exception)}:
        message = f"{', '.join(crashes)} failed. The report of the rest is at {analysis.report}"
        raise MethodsFailedError(message, [analysis]) from next(iter(crashes.values()))
    return Finished(analysis, tables)


def _run_method(
    method: Method,
    corpus: Stored,
    said: Stored,
    tree: AspectTree,
    encoder: EncoderVersion | None,
    settings: AnalysisSettings,
) -> Stored | Exception:
    subflows: dict[Method, Callable[[], Stored]] = {
        "opportunities": lambda: opportunities(corpus, tree, encoder, settings.opportunities, settings.seed),
        "revisit": lambda: revisit(corpus, said, tree, settings.revisit, settings.seed),
        "loyalty": lambda: loyalty(corpus, said, tree, settings.loyalty, settings.seed),
        "segments": lambda: segments(corpus, said, tree, settings.segments, settings.seed),
    }
    try:
        with progress_bar(method.capitalize()):
            return subflows[method]()
    except UserError:
        raise
    except Exception as crash:  # raised again once the other methods and the report are done
        return crash


def _rates(revisit: Stored | Exception | None, chain: str) -> Stored:
    """A period too thin to say why guests come back still says how many do, for the trend."""
    if isinstance(revisit, Stored) and RATES in revisit:
        return Stored(chain=chain, tables={RATES.name: revisit.tables[RATES.name]}, published=[RATES.name])
    return Stored(chain=chain)


def _status(outcome: Stored | Exception, enough_read: bool) -> MethodStatus:
    if isinstance(outcome, Exception):
        return MethodStatus(status="failed", reason=f"It stopped with an error ({type(outcome).__name__}).")
    if outcome.skipped and not enough_read:
        reason = (
            "The texts that could be read are too small or too different a part of all, and the ratings aren't enough."
        )
        return MethodStatus(status="skipped", reason=reason)
    return MethodStatus(status="skipped" if outcome.skipped else "done", reason=outcome.skipped)


def _accuracy(reader: Reader | None) -> dict[str, float]:
    """The aspects were scored with the encoder and the hotel tree, and those scores say nothing of another way."""
    if not reader:
        return {}
    as_scored = reader.scorer == "encoder" and reader.tree.is_hotel
    return {name: score for name, score in reader.encoder.metrics.items() if as_scored or name not in ASPECT_SCORES}
