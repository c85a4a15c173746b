"""A chain's scheduled run."""

from datetime import UTC, datetime

from prefect import flow, runtime

from guestlens.flows.analyze import analyze
from guestlens.flows.forms import Chain
from guestlens.flows.pools import chain_turn, show, tell
from guestlens.settings.analysis import parse_methods
from guestlens.settings.chains import ChainPlan
from guestlens.store import bucket
from guestlens.store.publishing import output_folder
from guestlens.store.reviews import find_chain
from guestlens.store.stars import set_star_classes
from guestlens.tasks.alerts import raise_alerts
from guestlens.tasks.intake import ingest_new
from guestlens.tasks.periods import report_days, window_dates


@flow(name="scheduled-analysis", flow_run_name="{chain}")
def scheduled_analysis(chain: Chain, plan: ChainPlan) -> None:
    """Ingest what is new, and report on the window that ends the day before the run was due."""
    with chain_turn(chain):
        if plan.sources:
            ingest_new(plan.sources, chain, plan.read_options())
        chain = find_chain(chain)
        if unknown := set_star_classes(chain, plan.stars):
            tell(f"These hotels have a star class but no reviews. Check their spelling: {'; '.join(unknown)}.")

        days, failures = report_days(plan, runtime.flow_run.scheduled_start_time, datetime.now(UTC)), []
        for day in days:
            newest = day == days[-1]  # only it moves the default models and raises alerts
            try:
                finished = analyze(
                    chain,
                    str(output_folder(chain, plan.out) / day.isoformat()),
                    dates=window_dates(plan.window, day),
                    methods=tuple(parse_methods(plan.methods)),
                    settings=plan.settings,
                    promote=newest,
                )
            except Exception as failure:  # the later days still get their reports
                failures.append(failure)
                continue
            show(finished.analysis)
            if newest:
                raise_alerts(finished.tables, bucket.address(finished.analysis.report))
        if failures:
            raise failures[-1]
