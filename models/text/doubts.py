"""Choosing the sentences that are most worth labelling, and the sheet to label them on."""

import io
from collections.abc import Sequence

import numpy as np
from scipy.special import expit
from xlsxwriter import Workbook

from guestlens.models.text.encoder import Encoder, Reading
from guestlens.models.text.examples import Example
from guestlens.models.text.label_files import LABELS
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.tags import INCIDENT_KINDS, INTENTS, STEPS


def least_sure(sentences: Sequence[Example], encoder: Encoder, tree: AspectTree, count: int) -> list[Example]:
    outputs = list(encoder.manifest.outputs(tree).values())
    return sorted(sentences, key=lambda each: -_doubt(encoder.read(each.text, each.field), outputs))[:count]


def _doubt(reading: Reading, outputs: list[int]) -> float:
    """The chances of being wrong, summed over the step, the negativity, the intention and each aspect."""
    yes_or_no = expit(np.append(reading.words[:, outputs].max(0, initial=-20), reading.negative_logit))
    return float(2 - reading.steps.max() - reading.intents.max() + np.minimum(yes_or_no, 1 - yes_or_no).sum())


def label_sheet(sentences: Sequence[Example], tree: AspectTree) -> bytes:
    """Label cells are left blank: a guess left standing would teach the model its own mistakes."""
    guide = [
        ("negative", "1 where the sentence clearly reports something bad for the guest, else 0"),
        ("revisit", f"The writer's own intention to stay again: {', '.join(INTENTS)}"),
        ("aspects", "As in `room.noise/thin-walls:-2 staff:+`. In a row with any label, blank means no opinion"),
        ("incidents", f"What happened here to this guest: {', '.join(INCIDENT_KINDS)}, or none"),
        *((f"step {number}", step) for number, step in enumerate(STEPS)),
        *((aspect, leaf.description) for aspect, leaf in tree.leaves.items()),
        *((f"{aspect}/{name}", x.name) for aspect, leaf in tree.leaves.items() for name, x in leaf.issues.items()),
    ]
    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as workbook:
        sheet, wrapped = workbook.add_worksheet("Labels"), workbook.add_format({"text_wrap": True})
        sheet.write_row(0, 0, ("text", *LABELS, "field"), workbook.add_format({"bold": True}))
        sheet.set_column(0, 0, 100, wrapped)
        sheet.set_column(aspects := 1 + LABELS.index("aspects"), aspects, 40)
        sheet.freeze_panes(1, 0)
        for row, sentence in enumerate(sentences, start=1):
            sheet.write_string(row, 0, sentence.text)
            sheet.write_string(row, 1 + len(LABELS), sentence.field)
        for column, choices in enumerate((list(range(len(STEPS))), [0, 1], list(INTENTS)), start=1):
            sheet.data_validation(1, column, len(sentences), column, {"validate": "list", "source": choices})
        sheet = workbook.add_worksheet("Guide")
        for row, line in enumerate(guide):
            sheet.write_row(row, 0, line)
        sheet.autofit()
    return buffer.getvalue()
