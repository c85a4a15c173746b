"""Commands for the text model."""

import json
import sys
from itertools import islice
from statistics import fmean
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from guestlens.cli.analysis import Changes
from guestlens.errors import UserError

if TYPE_CHECKING:
    from guestlens.schemas.versions import EncoderVersion

Repeated = Annotated[tuple[str, ...], Parameter(negative="", show_default=False, consume_multiple=True)]
LINES_AT_ONCE = 500


def tag(
    *, model: int | None = None, domain: str = "hotel", scorer: Literal["encoder", "dictionary"] = "encoder"
) -> None:
    """Read lines of text on stdin, and print what the text model makes of each, as JSON.

    Parameters
    ----------
    model
        A version from `guestlens models`. Without it, the default one.
    domain
        hotel, restaurant, general, or the path of your own aspect tree.
    scorer
        What scores the aspects.
    """
    from guestlens.models.text.readers import load_annotator
    from guestlens.models.text.tagging import tag_lines
    from guestlens.models.text.trees import load_tree
    from guestlens.tasks.readers import make_reader

    tree = load_tree(domain)
    annotator = load_annotator(make_reader(_encoder(model), tree, scorer))
    lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
    while batch := list(islice(lines, 1 if sys.stdin.isatty() else LINES_AT_ONCE)):
        print(*map(json.dumps, tag_lines(batch, annotator)), sep="\n", flush=True)


def train(
    *,
    labels: Repeated = (),
    exclude: Repeated = (),
    base_model: str | None = None,
    teacher: str | None = None,
    chain: Repeated = (),
    settings: str | None = None,
    changes: Changes = (),
    compare_steps: int | None = None,
) -> None:
    """Fine-tune, score and register a text model. Prints its version last.

    Parameters
    ----------
    labels
        Files with `text` and any of `step`, `negative`, `revisit` and `aspects`, read besides the shipped ones.
    exclude
        Files whose `text` is kept out of all training, such as test sets.
    base_model
        A BERT-family model on Hugging Face, or its folder.
    teacher
        A larger model to fine-tune first. It labels the workspace's reviews for the base model to learn from.
    chain
        The chains whose reviews the teacher labels. Without it, all.
    settings
        A YAML file like the one that `guestlens settings --training` prints.
    changes
        One setting, as in --set fitting.epochs=6. May be repeated.
    compare_steps
        Train no text model: compare the job-step classifiers TDNN and SS-BR over this many runs. They are tested on
        the excluded files, if any.
    """
    from guestlens.flows.runtime import prefect_session
    from guestlens.settings.files import load_settings
    from guestlens.settings.text import Lessons, TrainSettings
    from guestlens.tasks.labels import labelled_examples

    named = {name: model for name, model in {"base_model": base_model, "teacher": teacher}.items() if model}
    chosen = load_settings(TrainSettings, settings, changes).model_copy(update=named)
    lessons = Lessons(labels=list(labels), chains=list(chain), exclude=list(exclude))
    labelled_examples(lessons)  # a bad label is reported before the server starts
    if compare_steps is not None and compare_steps < 1:
        raise UserError("--compare-steps takes the number of runs, as in --compare-steps 5.")
    with prefect_session():
        from guestlens.flows import train as flows

        if compare_steps:
            runs = flows.compare_steps(lessons, chosen, compare_steps)
            print(json.dumps({name: {"runs": each, "mean": round(fmean(each), 4)} for name, each in runs.items()}))
        else:
            print(flows.train(lessons, chosen))


def doubts(sheet: str, /, *, chain: str, count: int = 200, model: int | None = None) -> None:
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
        A version from `guestlens models`. Without it, the default one.
    """
    from guestlens.progress import say
    from guestlens.tasks.labels import write_doubts

    written = write_doubts(sheet, chain, count, lambda: _encoder(model))
    say(f"Wrote {written} sentences. Fill in any of the label columns, then run `guestlens train --labels {sheet}`.")


def _encoder(version: int | None) -> "EncoderVersion":
    """Only a workspace with no text model yet needs Prefect."""
    from guestlens.flows.runtime import prefect_session
    from guestlens.registry.fitted import registered_encoder

    if encoder := registered_encoder(version):
        return encoder
    with prefect_session():
        from guestlens.flows.train import resolve_encoder

        return resolve_encoder()
