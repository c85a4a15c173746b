"""Hotels' star classes that the user gives, for exports that have none."""

from collections.abc import Mapping

from guestlens.store.catalog import changing, retried, viewing
from guestlens.store.reviews import read_reviews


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
    hotels = set(read_reviews(chain)["hotel"].str.to_lowercase()) if stars else set()
    return [name for name, key in keys.items() if key not in hotels]
