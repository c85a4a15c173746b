"""Commands for the text model."""

import json
import sys
from itertools import islice
from statistics import fmean
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from guestlens.cli.analysis import Changes
from guestlens.cli.reviews import GUESSING, ReadFlags
from guestlens.errors import UserError
from guestlens.settings.text import Shipped

if TYPE_CHECKING:
    from guestlens.schemas.versions import EncoderVersion

Repeated = Annotated[tuple[str, ...], Parameter(negative="", show_default=False, consume_multiple=True)]
Model = int | Shipped | None
LINES_AT_ONCE = 500


def tag(
    *files: str,
    model: Model = None,
    scorer: Literal["encoder", "dictionary"] = "encoder",
    options: ReadFlags = GUESSING,
) -> None:
    """Print what the text model makes of each review of an export, or of each line on stdin, as JSON. Stores nothing.

    Parameters
    ----------
    files
        Exports, which are read as `check` reads them. Without any, lines of text on stdin.
    model
        A version from `guestlens models`, or standard for the shipped one. Without it, the default.
    scorer
        What scores the aspects.
    """
    from guestlens.tasks.tag import tag_exports, tag_lines

    if files:
        batches = tag_exports(files, options, lambda: _encoder(model), scorer)
    else:
        lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
        at_once = 1 if sys.stdin.isatty() else LINES_AT_ONCE
        batches = tag_lines(iter(lambda: list(islice(lines, at_once)), []), options, lambda: _encoder(model), scorer)
    for batch in batches:
        print(*map(json.dumps, batch), sep="\n", flush=True)


def train(
    *,
    labels: Repeated = (),
    domain: str = "hotel",
    exclude: Repeated = (),
    base_model: str | None = None,
    teacher: str | None = None,
    chain: Repeated = (),
    settings: str | None = None,
    changes: Changes = (),
    compare_steps: int | None = None,
    ship: str | None = None,
) -> None:
    """Fine-tune, score and register a text model. Prints its version last.

    Parameters
    ----------
    labels
        Files with `text` and any of `step`, `negative`, `revisit`, `aspects` and `incidents`.
    domain
        The labels' aspect tree: hotel, restaurant, general, or the path of your own.
    exclude
        Files whose `text` is kept out of all training, such as test sets.
    base_model
        What to start from: the shipped model (the default), or a BERT-family model on Hugging Face
        or in a folder.
    teacher
        A larger model to fine-tune first. It labels the workspace's reviews for the other to learn from.
    chain
        The chains whose reviews the teacher labels. Without it, all.
    settings
        A YAML file like the one that `guestlens settings --training` prints.
    changes
        One setting, as in --set fitting.epochs=6. May be repeated.
    compare_steps
        Train no text model: compare the job-step classifiers TDNN and SS-BR over this many runs. They are tested on
        the excluded files, if any.
    ship
        Register nothing: train the shipped model again by its own recipe, and write its weights to this folder.
    """
    from guestlens.flows.runtime import prefect_session
    from guestlens.settings.files import load_settings
    from guestlens.settings.text import Lessons, TrainSettings
    from guestlens.tasks.labels import labelled_examples

    named = {name: model for name, model in {"base_model": base_model, "teacher": teacher}.items() if model}
    chosen = load_settings(TrainSettings, settings, changes).model_copy(update=named)
    lessons = Lessons(labels=list(labels), domain=domain, chains=list(chain), exclude=list(exclude))
    labelled_examples(lessons)  # a bad label is reported before the server starts
    if compare_steps is not None and compare_steps < 1:
        raise UserError("--compare-steps takes the number of runs, as in --compare-steps 5.")
    with prefect_session():
        from guestlens.flows import train as flows

        if ship:
            flows.ship(ship)
        elif compare_steps:
            runs = flows.compare_steps(lessons, chosen, compare_steps)
            print(json.dumps({name: {"runs": each, "mean": round(fmean(each), 4)} for name, each in runs.items()}))
        else:
            print(flows.train(lessons, chosen))


def doubts(sheet: str, /, *, chain: str, count: int = 200, model: Model = None) -> None:
    """Write the sentences that the text model is least sure of to a sheet, to fill in and give to `train --labels`.

    Parameters
    ----------
    sheet
        The .xlsx file to write.
    chain
        The chain whose reviews to draw on.
    count
        How many sentences.
    model
        A version from `guestlens models`, or standard for the shipped one. Without it, the default.
    """
    from guestlens.progress import say
    from guestlens.tasks.labels import write_doubts

    written = write_doubts(sheet, chain, count, lambda: _encoder(model))
    say(f"Wrote {written} sentences. Fill in any of the label columns, then run `guestlens train --labels {sheet}`.")


def _encoder(choice: Model) -> "EncoderVersion":
    """Only a workspace with no text model yet needs Prefect, whose deployments may say what to train."""
    from guestlens.tasks.text_models import has_default, text_model

    if choice or has_default():
        return text_model(choice)
    from guestlens.flows.runtime import prefect_session

    with prefect_session():
        from guestlens.flows.train import resolve_encoder

        return resolve_encoder()
