"""Hotels' star classes that the user gives, for exports that have none."""

from collections.abc import Mapping

from guestlens.schemas.spelling import place_key
from guestlens.store.catalog import changing, retried, viewing
from guestlens.store.hotels import list_hotels


@retried
def set_star_classes(chain: str, stars: Mapping[str, float]) -> list[str]:
    """They replace those given before, and hold for every later analysis. Returns the names that match no hotel."""
    keys = {name: " ".join(name.split()).lower() for name in stars}
    classes = {key: stars[name] for name, key in keys.items()}
    with viewing() as catalog:
        changed = catalog.chains[chain].stars != classes
    if changed:
        with changing() as catalog:
            catalog.chains[chain].stars = classes
    known = {
        place_key(name) for each in (list_hotels(chain) if stars else []) for name in (each["hotel"], *each["names"])
    }
    return [name for name in stars if place_key(name) not in known]
