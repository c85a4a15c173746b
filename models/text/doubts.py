"""Choosing the sentences that are most worth labelling, and the sheet to label them on."""

import io
from collections.abc import Sequence

import numpy as np
from scipy.special import expit
from xlsxwriter import Workbook

from guestlens.models.text.encoder import Encoder, Reading
from guestlens.models.text.label_files import LABELS
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.tags import INTENTS, LEAVES, STEPS


def least_sure(sentences: Sequence[str], encoder: Encoder, count: int) -> list[str]:
    return sorted(sentences, key=lambda sentence: -_doubt(encoder.read(sentence)))[:count]


def _doubt(reading: Reading) -> float:
    """The chances of being wrong, summed over the step, the negativity, the intention and each aspect."""
    yes_or_no = expit(np.append(reading.words[:, LEAVES].max(0, initial=-20), reading.negative_logit))
    return float(2 - reading.steps.max() - reading.intents.max() + np.minimum(yes_or_no, 1 - yes_or_no).sum())


def label_sheet(sentences: Sequence[str], tree: AspectTree) -> bytes:
    """Label cells are left blank: a guess left standing would teach the model its own mistakes."""
    guide = [
        ("negative", "1 where the sentence clearly reports something bad for the guest, else 0"),
        ("revisit", f"The writer's own intention to stay again: {', '.join(INTENTS)}"),
        ("aspects", "As in `room.noise:-2 staff:+`. In a row with any label, blank means no opinion"),
        *((f"step {number}", step) for number, step in enumerate(STEPS)),
        *((aspect, leaf.description) for aspect, leaf in tree.leaves.items()),
    ]
    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as workbook:
        sheet, wrapped = workbook.add_worksheet("Labels"), workbook.add_format({"text_wrap": True})
        sheet.write_row(0, 0, ("text", *LABELS), workbook.add_format({"bold": True}))
        sheet.set_column(0, 0, 100, wrapped)
        sheet.set_column(len(LABELS), len(LABELS), 40)
        sheet.freeze_panes(1, 0)
        for row, sentence in enumerate(sentences, start=1):
            sheet.write_string(row, 0, sentence)
        for column, choices in enumerate((list(range(len(STEPS))), [0, 1], list(INTENTS)), start=1):
            sheet.data_validation(1, column, len(sentences), column, {"validate": "list", "source": choices})
        sheet = workbook.add_worksheet("Guide")
        for row, line in enumerate(guide):
            sheet.write_row(row, 0, line)
        sheet.autofit()
    return buffer.getvalue()
