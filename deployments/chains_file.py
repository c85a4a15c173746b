"""Reading the chains file. Every mistake is reported with its line."""

import difflib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import yaml
from prefect.utilities.collections import deep_merge_dicts
from pydantic import ValidationError

from guestlens.errors import UserError
from guestlens.ingest.options import instructions
from guestlens.models.text.trees import SHIPPED
from guestlens.settings.chains import ChainPlan, Group
from guestlens.settings.text import SHIPPED_MODEL
from guestlens.store.layout import slug

Place = tuple[str | int, ...]
Mistake = tuple[Place, str]
EXAMPLE = Path(__file__).parent / "data" / "chains.yaml"


def read_chains_file(file: str | Path) -> Group:
    """Each chain gets the file's `defaults`, at any depth. Relative paths start from the file's folder."""
    path = Path(file).expanduser()
    try:
        text = path.read_bytes()
        root, given = yaml.compose(text, yaml.SafeLoader), yaml.safe_load(text)
    except OSError as error:
        raise UserError(
            f"Can't read the chains file {file}: {error.strerror}. There is an example at {EXAMPLE}"
        ) from error
    except yaml.YAMLError as error:
        raise UserError(f"Mend the YAML of {file}: {error}") from error
    if not (root and isinstance(given, dict)):
        raise UserError(f"{file} lists no `chains:`. There is an example at {EXAMPLE}")

    mistakes = list(_repeated_keys(root))
    try:
        group = _anchored(Group.model_validate(_with_defaults(given)), path.resolve().parent)
        mistakes += _unworkable(group)
    except ValidationError as error:
        mistakes += [(each["loc"], _explained(each)) for each in error.errors()]
    if mistakes:
        found = sorted({(*_located(root, place), message) for place, message in mistakes})
        raise UserError("\n".join([f"Mend {file}.", *(f"  line {line}, {key}: {text}" for line, key, text in found)]))
    return group


def _with_defaults(given: dict[str, Any]) -> dict[str, Any]:
    values = deep_merge_dicts(Group().model_dump(), given)
    if isinstance(values["chains"], dict) and isinstance(values["defaults"], dict):
        values["chains"] = {
            " ".join(str(name).split()): deep_merge_dicts(values["defaults"], plan or {})
            if isinstance(plan, dict | None)
            else plan
            for name, plan in values["chains"].items()
        }
    return values


def _anchored(group: Group, folder: Path) -> Group:
    """A worker runs in another folder."""

    def anchor(path: str) -> str:
        return path if "://" in path else str(folder / Path(path).expanduser())

    values = group.model_dump()
    for plan in (values["defaults"], *values["chains"].values()):
        reading = plan["reading"]
        plan["sources"], plan["out"] = [*map(anchor, plan["sources"])], plan["out"] and anchor(plan["out"])
        for name in "mapping", "domain":
            if reading[name] and reading[name] not in SHIPPED:
                reading[name] = anchor(reading[name])
    lessons, settings = values["training"]["lessons"], values["training"]["settings"]
    for name in "labels", "exclude":
        lessons[name] = [*map(anchor, lessons[name])]
    if lessons["domain"] not in SHIPPED:
        lessons["domain"] = anchor(lessons["domain"])
    for name in "base_model", "teacher":
        if settings[name] not in (None, SHIPPED_MODEL) and Path(anchor(settings[name])).is_dir():
            settings[name] = anchor(settings[name])
    return Group.model_validate(values)


def _unworkable(group: Group) -> Iterator[Mistake]:
    seen: dict[str, str] = {}
    for name, plan in group.chains.items():
        if not name:
            yield ("chains",), "A chain has no name."
        if (other := seen.setdefault(slug(name), name)) != name:
            yield ("chains", name), f"Its name is too like {other!r}: they would share a deployment. Rename one."
        if plan.out and "://" in plan.out:
            yield ("chains", name, "out"), "Give a folder. Without `out`, a workspace on S3 keeps the reports there."
        for key, part in ("columns", ChainPlan(columns=plan.columns)), ("reading", ChainPlan(reading=plan.reading)):
            try:
                instructions(part.read_options())
            except UserError as error:
                yield ("chains", name, key), str(error)


def _explained(error: Any) -> str:
    key = error["loc"][-1]
    if error["type"] == "extra_forbidden":
        near = difflib.get_close_matches(str(key), [*ChainPlan.model_fields, *Group.model_fields], n=1, cutoff=0.75)
        return "There is no such setting here." + (f" Did you mean `{near[0]}`?" if near and near != [key] else "")
    if error["type"] == "string_pattern_mismatch":
        return f"Write it as in {'12 months, 90 days or all' if key == 'window' else 'custom-webhook/operations'}."
    return error["msg"].removeprefix("Value error, ").rstrip(".") + "."


def _repeated_keys(node: yaml.Node, place: Place = ()) -> Iterator[Mistake]:
    """YAML would keep the last without a word."""
    if isinstance(node, yaml.MappingNode):
        keys = [key.value for key, _ in node.value]
        for key, value in node.value:
            if keys.count(key.value) > 1:
                yield (*place, key.value), "It is given twice. Keep one."
            yield from _repeated_keys(value, (*place, key.value))


def _located(root: yaml.Node, place: Place) -> tuple[int, str]:
    """The line and the keys of a mistake. What a chain only inherits is reported once, under `defaults`."""
    line, keys = _follow(root, place)
    if place[0] == "chains" and len(place) > 2:
        inherited = _follow(root, ("defaults", *place[2:]))
        if len(inherited[1]) - 1 > max(len(keys) - 2, 0):
            line, keys = inherited
    return line, " > ".join(keys)


def _follow(node: yaml.Node, place: Sequence[str | int]) -> tuple[int, list[str]]:
    """As far along `place` as the file goes."""
    line = 1
    keys: list[str] = []
    for step in map(str, place):
        if isinstance(node, yaml.MappingNode):
            children = {str(key.value): (key, value) for key, value in node.value}
        elif isinstance(node, yaml.SequenceNode):
            children = {str(number): (item, item) for number, item in enumerate(node.value)}
        else:
            break
        if step not in children:
            break
        key, node = children[step]
        line, keys = key.start_mark.line + 1, [*keys, step]
    return line, keys
