"""Everything that a guest can raise: the tree's aspects and issues, the discovered issues, and the sub-ratings."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import polars as pl

from guestlens.models.criteria import area_of
from guestlens.models.text.trees import shipped_leaf
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.feedback import CATALOGUE, RATING
from guestlens.schemas.tags import GENERAL

SUBJECT = pl.concat_str("aspect", "issue", separator="/", ignore_nulls=True)
IS_ASPECT = pl.col("issue").is_null()
IS_GENERAL = pl.col("issue").eq_missing(GENERAL)


def catalogue(tree: AspectTree, discovered: pl.DataFrame, questions: Iterable[str], names_issues: bool) -> pl.DataFrame:
    """Without `names_issues` the text was read in a way that finds aspects only, so those must do as fixes."""
    rows = [*_from_tree(tree, discovered, names_issues), *(_question(each, tree) for each in sorted(questions))]
    plain = {"action": "", "discovered": False, "incident": False, "seeds": []}
    return CATALOGUE.from_rows([plain | row for row in rows]).with_columns(subject=SUBJECT)


def _from_tree(tree: AspectTree, discovered: pl.DataFrame, names_issues: bool) -> Iterator[dict[str, Any]]:
    for aspect, leaf in tree.leaves.items():
        whole = {
            "source": "text",
            "aspect": aspect,
            "name": leaf.name,
            "aspect_name": leaf.name,
            "department": leaf.department,
            "area": tree.areas[aspect.partition(".")[0]].name,
            "changeable": leaf.changeable,
            "incident": leaf.incident,
        }
        # A user's leaf with no issues is one itself. A shipped one, such as value for money, has nothing to fix.
        yield whole | {"specific": not names_issues if leaf.issues else not shipped_leaf(tree, aspect)}
        name = f"{leaf.name}, in general" if leaf.issues else leaf.name
        yield whole | {"issue": GENERAL, "name": name, "specific": False}
        for key, issue in leaf.issues.items():
            owner = issue.owner or leaf.department
            yield whole | {
                "issue": key,
                "name": issue.name,
                "department": owner,
                "action": issue.action,
                "specific": True,
            }
        for found in discovered.filter(aspect=aspect).iter_rows(named=True):
            yield whole | found | {"specific": True, "discovered": True}


def _question(question: str, tree: AspectTree) -> dict[str, Any]:
    """A sub-rating belongs to the department that owns most of its area, and can be changed if any of that can."""
    area = tree.areas.get(key := area_of(question, tree) or "")
    owners = [leaf.department for leaf in area.leaves.values() if leaf.changeable] if area else ["Management"]
    name = question.replace("_", " ").capitalize()
    return {
        "source": "ratings",
        "aspect": RATING + question,
        "name": name,
        "aspect_name": name,
        "department": Counter(owners or ["Ownership"]).most_common(1)[0][0],
        "area": area.name if area else name,
        "changeable": bool(owners),
        "specific": key != "value",  # poor value for money names nothing to fix
    }
