"""The names under which models are registered, and finding a method's fitted model again."""

import hashlib
from pathlib import Path

from slugify import slugify

from guestlens.errors import UserError
from guestlens.models.text.manifest import Manifest
from guestlens.registry.versions import Registry, Version
from guestlens.schemas.versions import EncoderVersion

ENCODER = "text-encoder"


def fitted_name(chain: str, method: str, model: str) -> str:
    """The digest keeps chains apart whose names have the same slug."""
    return f"{slugify(chain, max_length=60)}-{hashlib.sha256(chain.encode()).hexdigest()[:8]}.{method}.{slugify(model)}"


def fitted_folder(chain: str, method: str, model: str, version: int | None = None) -> Path:
    registry, name = Registry(), fitted_name(chain, method, model)
    found = registry.get(name, version) if version else registry.default(name)
    if not found:
        raise UserError(f"{chain} has no fitted {method} model yet. Run `guestlens analyze` on the chain first.")
    return registry.fetch(found)


def fetched_encoder(registry: Registry, version: Version) -> EncoderVersion:
    folder = registry.fetch(version)
    return EncoderVersion(
        version=version.number,
        digest=version.digest,
        folder=str(folder),
        languages=Manifest.read(folder).languages,
        metrics=version.metrics,
    )
