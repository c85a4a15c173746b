"""The user's options and mapping file, merged and checked before any export is opened."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from guestlens.errors import UserError, invalid_file
from guestlens.ingest.names import ROLES
from guestlens.ingest.scales import parse_scale
from guestlens.models.text.trees import SHIPPED, load_tree
from guestlens.settings.ingest import ReadOptions

_ROLES = (*ROLES, "criteria", "ignore")
_SEVERAL = ("criteria", "ignore", "text", "liked", "disliked", "hotel")  # roles that can take several columns
_ALIASES = {"review_id": "id", "criterion": "criteria"}


@dataclass(frozen=True)
class Instructions:
    options: ReadOptions
    roles: dict[str, list[str]]
    scale: tuple[float, float] | None
    tree: bytes | None  # the user's own aspect tree

    @property
    def named(self) -> list[str]:
        """The columns that the user named."""
        return [name for names in self.roles.values() for name in names]


def instructions(options: ReadOptions) -> Instructions:
    """Options on the command line win over the mapping file."""
    mapped = _read_mapping(options.mapping) if options.mapping else {}
    settings = {key: mapped.pop(key) for key in list(mapped) if key in ReadOptions.model_fields}
    try:
        merged = ReadOptions(**settings | options.model_dump(exclude_defaults=True))
    except ValidationError as error:
        raise invalid_file(str(options.mapping), error) from error
    roles = {_role(role): _names(names) for role, names in mapped.items()} | _typed_roles(merged.column)
    for role, names in roles.items():
        if len(names) > 1 and role not in _SEVERAL:
            raise UserError(f"Only one column can be the {role}, but {' and '.join(names)} were given. Choose one.")
    tree = None
    if merged.domain:
        load_tree(merged.domain)
        tree = None if merged.domain in SHIPPED else Path(merged.domain).expanduser().read_bytes()
    return Instructions(merged, roles, parse_scale(merged.scale) if merged.scale else None, tree)


def _read_mapping(file: str) -> dict[str, Any]:
    path = Path(file).expanduser()
    try:
        # Every value stays text: YAML would take a column named "no" for false.
        content = yaml.load(path.read_bytes(), yaml.BaseLoader)
    except OSError as error:
        raise UserError(f"Can't read the mapping file {file}: {error.strerror}. Check its path.") from error
    except yaml.YAMLError as error:
        raise invalid_file(file, error) from error
    if not isinstance(content, dict):
        raise UserError(f"Mend {file}. It should have one role and its column on each line, as in `rating: score`.")
    mapped = {key.replace("-", "_"): value for key, value in content.items()}
    if isinstance(domain := mapped.get("domain"), str) and domain not in SHIPPED:
        mapped["domain"] = str(path.parent / Path(domain).expanduser())
    return mapped


def _typed_roles(pairs: tuple[str, ...]) -> dict[str, list[str]]:
    roles: dict[str, list[str]] = {}
    for pair in pairs:
        role, equals, name = pair.partition("=")
        if not equals:
            raise UserError(f"--column {pair} names no role. Write ROLE=NAME, as in --column rating=score.")
        roles.setdefault(_role(role), []).extend(_names(name))
    return roles


def _role(name: str) -> str:
    role = name.strip().lower().replace("-", "_")
    role = _ALIASES.get(role, role)
    if role not in _ROLES:
        raise UserError(f"{name!r} is no role of a column. The roles are {', '.join(_ROLES)}.")
    return role


def _names(given: Any) -> list[str]:
    return [name for each in (given if isinstance(given, list) else [given]) if (name := " ".join(str(each).split()))]
