"""How well tags agree with labels."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from guestlens.models.text.examples import Example

ASPECT_SCORES = "aspect_f1", "complaint_f1"


def score_tags(examples: Sequence[Example], tags: Sequence[dict[str, Any]]) -> dict[str, float]:
    """Those of the five scores that these labels allow. A tag is what `guestlens tag` prints."""
    pairs = list(zip(examples, tags, strict=True))
    scores = {}
    if judged := [(example.opinions, tag["aspects"]) for example, tag in pairs if example.opinions is not None]:
        wanted = {
            (n, o.aspect.partition(".")[0], o.negative) for n, (opinions, _) in enumerate(judged) for o in opinions
        }
        found = {(n, *verdict) for n, (_, aspects) in enumerate(judged) for verdict in _area_verdicts(aspects)}
        scores["aspect_f1"] = _f1(wanted, found)
        scores["complaint_f1"] = _f1({each for each in wanted if each[2]}, {each for each in found if each[2]})
    if intents := [(e.revisit, tag["revisit"]) for e, tag in pairs if e.revisit not in (None, "undecided")]:
        scores["revisit_macro_f1"] = fmean(
            _f1(*({n for n, pair in enumerate(intents) if pair[side] == intent} for side in (0, 1)))
            for intent in {wanted for wanted, _ in intents}
        )
    for name in "negative", "step":
        if right := [getattr(e, name) == tag[name] for e, tag in pairs if getattr(e, name) is not None]:
            scores[f"{name}_accuracy"] = fmean(right)
    return scores


def _area_verdicts(aspects: dict[str, int]) -> list[tuple[str, bool]]:
    """Each judged area, and whether its leaves add up to a complaint."""
    totals: Counter[str] = Counter()
    for aspect, score in aspects.items():
        totals[aspect.partition(".")[0]] += score
    return [(area, total < 0) for area, total in totals.items() if total]


def _f1(wanted: set[Any], found: set[Any]) -> float:
    return 2 * len(wanted & found) / (len(wanted) + len(found)) if wanted or found else 1.0
