"""Loading an aspect tree: a shipped one by its domain, or a user's own file."""

from pathlib import Path

import yaml
from pydantic import ValidationError

from guestlens.errors import UserError, invalid_file
from guestlens.schemas.aspects import AspectTree

SHIPPED = {path.stem: path for path in sorted((Path(__file__).parent / "data" / "trees").glob("*.yaml"))}


def load_tree(domain: str) -> AspectTree:
    path = SHIPPED.get(domain, Path(domain).expanduser())
    if not path.is_file():
        raise UserError(f"{domain!r} is no domain. Give {', '.join(SHIPPED)} or the path of an aspect tree in YAML.")
    try:
        return AspectTree.model_validate(yaml.safe_load(path.read_bytes()))
    except (yaml.YAMLError, ValidationError) as error:
        raise invalid_file(str(path), error) from error
