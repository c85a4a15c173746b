"""Settings from a YAML file, with single values set over it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import ValidationError

from guestlens.errors import UserError, invalid_file
from guestlens.settings.base import Settings

S = TypeVar("S", bound=Settings)


def load_settings(kind: type[S], source: str | Path | Mapping[str, Any] | None, changes: Sequence[str] = ()) -> S:
    """Each change is like `segments.clusters.k=6`. What isn't given keeps its default, at any depth."""
    values = kind().model_dump()
    try:
        if isinstance(source, str | Path):
            if not Path(source).is_file():
                raise UserError(f"There is no settings file {source}. `guestlens settings` prints one to start from.")
            values = _merged(values, yaml.safe_load(Path(source).read_bytes()) or {})
        else:
            values = _merged(values, source or {})
        for change in changes:
            path, equals, text = change.partition("=")
            if not equals:
                raise UserError(f"Can't read --set {change}. Write it as NAME=VALUE, as in --set seed=1.")
            value = yaml.safe_load(text)
            for name in reversed(path.strip().split(".")):
                value = {name: value}
            values = _merged(values, value)
        return kind.model_validate(values)
    except (yaml.YAMLError, ValidationError) as error:
        raise invalid_file("the settings", error) from error


def _merged(base: Any, over: Any) -> Any:
    if isinstance(base, Mapping) and isinstance(over, Mapping):
        return {**base, **{name: _merged(base.get(name), value) for name, value in over.items()}}
    return over
