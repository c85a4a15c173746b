"""`guestlens models`: the registry."""

import json as json_text
from typing import Any

from cyclopts import App

from guestlens.cli.reviews import Json
from guestlens.errors import UserError
from guestlens.progress import say
from guestlens.settings.text import SHIPPED_MODEL, Shipped

app = App(name="models", help="List, promote and roll back registered models.")


@app.default
def list_models(*, name: str | None = None, json: Json = False) -> None:
    """List the registered models. A star marks each default.

    Parameters
    ----------
    name
        Only models whose name holds this.
    json
        Print JSON, with each version's data digest, period, seed and library versions.
    """
    from guestlens.registry.versions import Registry

    registry = Registry()
    rows: list[dict[str, Any]] = []
    for model in (each for each in registry.names() if (name or "").lower() in each):
        default = registry.default(model)
        rows += [each.model_dump(mode="json") | {"default": each == default} for each in registry.versions(model)]
    if json:
        print(json_text.dumps(rows))
    elif not rows:
        say("No such model is registered yet. An analysis registers the models that it fits.")
    else:
        for row in rows:
            scores = ", ".join(f"{metric} {value:.3g}" for metric, value in sorted(row["metrics"].items()))
            shipped = "shipped" in row["origin"] and SHIPPED_MODEL
            described = row["created"][:10], shipped, row["origin"].get("period"), scores
            print("*" if row["default"] else " ", row["name"], row["number"], *filter(None, described), sep="  ")


@app.command
def promote(version: int | Shipped, /, *, name: str = "text-encoder") -> None:
    """Make a version the default.

    Parameters
    ----------
    version
        Its number. For the text model, standard is the one that comes with Guestlens.
    name
        The model.
    """
    from guestlens.registry.fitted import ENCODER
    from guestlens.registry.versions import Registry
    from guestlens.tasks.text_models import find_version

    if isinstance(version, str) and name != ENCODER:
        raise UserError(f"Only {ENCODER} has a version {version!r}. Give the number of one of {name}'s.")
    registry = Registry()
    chosen = registry.get(name, version) if isinstance(version, int) else find_version(registry, version)
    registry.promote(chosen)
    say(f"Version {chosen.number} of {name} is the default.")


@app.command
def rollback(*, name: str = "text-encoder") -> None:
    """Go back to the default before this one.

    Parameters
    ----------
    name
        The model.
    """
    from guestlens.registry.versions import Registry

    say(f"Version {Registry().roll_back(name).number} of {name} is the default again.")
