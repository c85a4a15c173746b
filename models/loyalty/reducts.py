"""An approximate decision reduct: the fewest questions that tell guests of different classes apart."""

import numpy as np

from guestlens.models.loyalty.coding import CodedTable, class_counts, unique_rows


def decision_reduct(table: CodedTable, periods: np.ndarray, loss: float) -> list[str]:
    """Add the most discerning question until all but `loss` of the discernible pairs are; then drop any spare.

    Only guests of one period are paired, so that a question gets no credit for not having been asked.
    """

    def confused_pairs(questions: list[int]) -> float:
        groups = unique_rows(np.column_stack([periods, table.codes[:, questions]]))
        counts = class_counts(groups, table.classes, int(groups.max(initial=0)) + 1)
        return float((counts.sum(1) ** 2).sum() - (counts**2).sum()) / 2

    everything = list(range(len(table.names)))
    floor = confused_pairs(everything)
    allowed = floor + loss * (confused_pairs([]) - floor)
    chosen: list[int] = []
    while confused_pairs(chosen) > allowed:
        chosen.append(min((q for q in everything if q not in chosen), key=lambda q: confused_pairs([*chosen, q])))
    for question in chosen[::-1]:
        rest = [q for q in chosen if q != question]
        if confused_pairs(rest) <= allowed:
            chosen = rest
    return [table.names[question] for question in sorted(chosen)]
