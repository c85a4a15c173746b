"""What the network is trained to minimise, and how a teacher's answers join the labels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from guestlens.models.text.fine_tuning import device, in_length_order, inputs, mixed_precision, padded
from guestlens.models.text.network import Logits, Network
from guestlens.models.text.targets import UNKNOWN, Complaint, Row
from guestlens.schemas.tags import LEAVES, NEGATIVE, SENTENCE_HEADS, STRONG

WEIGHTS = {
    "step": 1.5,
    "negative": 1.5,
    "revisit": 2.5,
    "incidents": 1.5,
    "leaves": 1.0,
    "areas": 1.0,
    "words": 3.0,
    "tone": 1.0,
    "issues": 2.5,
    "teacher": 3.0,
}
TEACHER_SHARE = 0.5  # of a shipped label, which a model wrote too. A user's own label stands.
TEMPERATURE = 2.0  # softens the teacher's answers, so that its second choices count


def loss(network: Network, rows: Sequence[Row]) -> Tensor:
    ids, mask = inputs(rows)
    logits = network.read(ids, mask)
    leaves = logits.leaves(mask)
    wanted = padded([row.classes for row in rows]).nan_to_num().split(SENTENCE_HEADS, -1)
    step, negative, revisit, *incidents = (-(p * log_q).sum() for p, log_q in zip(wanted, logits.heads(), strict=True))
    wanted_words = padded([row.words for row in rows], UNKNOWN).float()
    by_word = _cross_entropy(functional.logsigmoid(logits.words), wanted_words)
    tones = (~wanted_words[..., NEGATIVE].isnan()).sum(1).clamp(min=1)
    parts = {
        "step": step,
        "negative": negative,
        "revisit": revisit,
        "incidents": sum(incidents),
        "leaves": _cross_entropy(leaves, padded([row.leaves for row in rows]).float()).sum(),
        "areas": -sum(leaves[n, within, sign].max() for n, row in enumerate(rows) for within, sign in row.areas),
        "words": (by_word[..., :NEGATIVE].sum((1, 2)) / mask.sum(1)).sum(),
        "tone": ((by_word[..., NEGATIVE] + 0.3 * by_word[..., STRONG]).sum(1) / tones).sum(),
        "issues": _issue_loss(network, logits, rows),
        "teacher": _teacher_loss(logits, rows, mask),
    }
    return sum(WEIGHTS[name] * part for name, part in parts.items()) / len(rows)


def mean_loss(network: Network, rows: Sequence[Row]) -> float:
    batches = ([rows[number] for number in numbers] for numbers in in_length_order(rows))
    return sum(loss(network, batch).item() * len(batch) for batch in batches) / len(rows)


@torch.no_grad()
def teach(teacher: Network, rows: Sequence[Row], student_rows: Sequence[Row]) -> list[Row]:
    """The student's rows of the same sentences, with the teacher's answers among their targets."""
    taught = list(student_rows)
    for numbers in in_length_order(rows):
        ids, mask = inputs([rows[number] for number in numbers])
        with mixed_precision():
            logits = Logits(*(part.cpu() for part in teacher.read(ids, mask)))
        classes, leaves = torch.cat(logits.heads(), -1).exp().numpy(), logits.leaves(mask.cpu()).exp().numpy()
        for place, number in enumerate(numbers):
            row, share = taught[number], 0 if taught[number].own else TEACHER_SHARE
            complaints = []
            for ours, theirs in zip(row.complaints, rows[number].complaints, strict=False):
                answer = _answer(teacher, logits.issues[place], theirs.leaf, theirs.pieces)
                complaints.append(ours._replace(issues=_blended(ours.issues, answer, share)))
            words = logits.words[place, : len(row.ids)] if row.ids == rows[number].ids else None
            unjudged = np.isnan(row.leaves).all()
            if unjudged and words is not None:
                complaints = _complaints(teacher, words, logits.issues[place])
            taught[number] = replace(
                row,
                classes=_blended(row.classes, classes[place], share),
                leaves=_blended(row.leaves, leaves[place], share),
                complaints=complaints,
                teacher_words=None if words is None or (row.own and not unjudged) else words.half().numpy(),
            )
    return taught


def _complaints(teacher: Network, words: Tensor, issues: Tensor) -> list[Complaint]:
    """Those that the teacher finds in a sentence with no labels, one for each leaf."""
    faulted = (words[:, LEAVES] > 0) & (words[:, NEGATIVE, None] > 0)
    pieces = {
        leaf: faulted[:, leaf].nonzero().flatten().tolist() for leaf in faulted.any(0).nonzero().flatten().tolist()
    }
    return [Complaint(leaf, its, _answer(teacher, issues, leaf, its)) for leaf, its in pieces.items()]


def _answer(teacher: Network, issues: Tensor, leaf: int, pieces: list[int]) -> np.ndarray:
    return issues[pieces, teacher.issues_of[leaf]].softmax(-1).mean(0).numpy()


def _blended(label: np.ndarray | None, answer: np.ndarray, share: float) -> np.ndarray:
    return answer if label is None else np.where(np.isnan(label), answer, share * answer + (1 - share) * label)


def _issue_loss(network: Network, logits: Logits, rows: Sequence[Row]) -> Tensor:
    """Each word of a complaint chooses among its aspect's issues, so that a list can hold several."""
    labelled: list[tuple[int, Complaint]] = [
        (number, each) for number, row in enumerate(rows) for each in row.complaints if each.issues is not None
    ]
    wanted = np.zeros((len(labelled), logits.issues.shape[-1]), np.float32)
    barred = np.full_like(wanted, -1e4)
    places = np.zeros((len(labelled), logits.issues.shape[1]), np.float32)
    for place, (_, complaint) in enumerate(labelled):
        outputs = network.issues_of[complaint.leaf]
        wanted[place, outputs], barred[place, outputs] = complaint.issues, 0
        places[place, complaint.pieces] = 1 / len(complaint.pieces)
    target, bar, weight = (torch.as_tensor(each, device=device()) for each in (wanted, barred, places))
    chosen = (logits.issues[[number for number, _ in labelled]] + bar[:, None]).log_softmax(-1)
    return -((chosen * target[:, None]).sum(-1) * weight).sum()


def _teacher_loss(logits: Logits, rows: Sequence[Row], mask: Tensor) -> Tensor | float:
    if all(row.teacher_words is None for row in rows):
        return 0.0
    answers = [np.full_like(row.words, UNKNOWN) if row.teacher_words is None else row.teacher_words for row in rows]
    wanted = (padded(answers, UNKNOWN).float() / TEMPERATURE).sigmoid()
    by_word = _cross_entropy(functional.logsigmoid(logits.words / TEMPERATURE), wanted)
    return (by_word.sum((1, 2)) / mask.sum(1)).sum()


def _cross_entropy(log_probability: Tensor, target: Tensor) -> Tensor:
    """Binary cross-entropy of each entry, 0 where the target is UNKNOWN."""
    known, target = ~target.isnan(), target.nan_to_num()
    log_complement = torch.log(-torch.expm1(log_probability.clamp(max=-1e-6)))
    return -(target * log_probability + (1 - target) * log_complement) * known
