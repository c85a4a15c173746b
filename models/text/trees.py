"""Loading an aspect tree: a shipped one by its domain, or a user's own file."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from guestlens.errors import UserError, invalid_file
from guestlens.schemas.aspects import AspectTree, Leaf

SHIPPED = {path.stem: path for path in sorted((Path(__file__).parent / "data" / "trees").glob("*.yaml"))}
TRAINED = "hotel", "restaurant"  # the domains of the shipped sentences


def load_tree(domain: str) -> AspectTree:
    if domain in TRAINED:
        return _trained_tree(domain)
    path = SHIPPED.get(domain, Path(domain).expanduser())
    if not path.is_file():
        raise UserError(f"{domain!r} is no domain. Give {', '.join(SHIPPED)} or the path of an aspect tree in YAML.")
    try:
        written = yaml.safe_load(path.read_bytes())
        if isinstance(written, dict) and str(written.get("extends")) in SHIPPED:
            written = _merged(load_tree(written["extends"]).model_dump(), written)
        tree = _with_shipped_issues(AspectTree.model_validate(written))
    except (yaml.YAMLError, ValidationError) as error:
        raise invalid_file(str(path), error) from error
    for aspect, leaf in tree.leaves.items():
        shipped = shipped_leaf(tree, aspect)
        for name, issue in leaf.issues.items():
            if not issue.seeds and not (shipped and name in shipped.issues):
                raise UserError(
                    f"In {path}, the issue {name!r} of {aspect} has no `seeds`. List the words that name it."
                )
    return tree


def shipped_leaf(tree: AspectTree, aspect: str) -> Leaf | None:
    """The leaf of a trained domain that this one stands for, by having its key."""
    found = (_trained_tree(domain).leaves.get(aspect) for domain in tree.lineage if domain in TRAINED)
    return next(filter(None, found), None)


@cache
def _trained_tree(domain: str) -> AspectTree:
    return AspectTree.model_validate(yaml.safe_load(SHIPPED[domain].read_bytes()))


def _merged(base: Any, changes: Any) -> Any:
    """An entry that is changed to null is removed."""
    if isinstance(base, dict) and isinstance(changes, dict):
        merged = base | {key: _merged(base.get(key), change) for key, change in changes.items()}
        return {key: value for key, value in merged.items() if value is not None}
    return changes


def _with_shipped_issues(tree: AspectTree) -> AspectTree:
    """A changed copy of a trained domain's tree has that domain's issues, though it may not list them."""
    if tree.domain not in TRAINED:
        return tree
    written = tree.model_dump()
    taken = {issue for leaf in tree.leaves.values() for issue in leaf.issues}
    for aspect, shipped in _trained_tree(tree.domain).leaves.items():
        if aspect in tree.leaves:
            area, leaf = aspect.split(".")
            added = {name: issue for name, issue in shipped.issues.items() if name not in taken}
            written["areas"][area]["leaves"][leaf]["issues"] |= added
    return AspectTree.model_validate(written)
