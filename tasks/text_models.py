"""Which text model a run reads with. Imports no Prefect: the shipped model is put together, not trained."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from guestlens.errors import UserError
from guestlens.models.text.manifest import FORMAT, Manifest
from guestlens.models.text.shipped import BASE, BASE_REVISION, BASE_SHA256, WEIGHTS_FILE, card, shipped_digest
from guestlens.progress import progress_bar, say
from guestlens.registry.fitted import ENCODER, fetched_encoder
from guestlens.registry.versions import Registry, Version
from guestlens.schemas.table import Result
from guestlens.schemas.versions import EncoderVersion
from guestlens.settings.text import SHIPPED_MODEL, ModelChoice
from guestlens.settings.workspace import Workspace
from guestlens.store import downloads, results
from guestlens.store.fingerprint import digest, modules_digest

if TYPE_CHECKING:
    from guestlens.models.text.network import Network

_OFFERED = "shipped_default"  # the registry's note of the last shipped model that it made the default by itself


def text_model(choice: ModelChoice = None, tell: Callable[[str], None] = say) -> EncoderVersion:
    """A version by its number, the shipped model by its name, or the default."""
    registry = Registry()
    encoder = fetched_encoder(registry, find_version(registry, choice) if choice else _default(registry, tell))
    if not choice and Manifest.read(encoder.folder).format < FORMAT:
        tell(
            f"The default text model, version {encoder.version}, was trained with Guestlens 0.1.0. It reads English "
            "only, and names no issues. `guestlens train --labels FILE` teaches your labels to today's model, and "
            "`guestlens models promote standard` uses that one as it is."
        )
    return encoder


def has_default() -> bool:
    return Registry().default(ENCODER) is not None


def find_version(registry: Registry, choice: int | str) -> Version:
    """The shipped model is registered when it is first asked for."""
    if isinstance(choice, int):
        return registry.get(ENCODER, choice)
    shipped = shipped_digest()
    if known := [version for version in registry.versions(ENCODER) if version.origin.get("shipped") == shipped]:
        return known[0]
    origin = {"shipped": shipped, "data": card().data, "base_model": BASE}
    return registry.register(ENCODER, _assembled(), card().metrics, origin)


def shipped_network() -> "Network":
    from guestlens.models.text.weights import load_network

    return load_network(shipped_base(), None, card().manifest, WEIGHTS_FILE)


def shipped_base() -> str:
    """The folder of the very base model that the shipped weights change."""
    own = Workspace().base_model
    if own and is_shipped_base(own) and Path(own).expanduser().is_dir():
        return downloads.base_model(own)
    if not is_shipped_base(folder := downloads.base_model(BASE, BASE_REVISION)):
        raise UserError(f"The download of {BASE} is damaged. Delete {Path(folder).parents[1]}, and run this again.")
    return folder


def is_shipped_base(model: str) -> bool:
    """By its name on Hugging Face, or by its folder's weights."""
    if not (file := Path(model).expanduser() / "model.safetensors").is_file():
        return model == BASE
    with file.open("rb") as weights:
        return hashlib.file_digest(weights, "sha256").hexdigest() == BASE_SHA256


def _default(registry: Registry, tell: Callable[[str], None]) -> Version:
    """A default that Guestlens chose moves to each newer shipped model, once: a rollback holds."""
    current = registry.default(ENCODER)
    if current and (not _came_with_guestlens(current) or registry.note(ENCODER, _OFFERED) == shipped_digest()):
        return current
    registry.promote(newest := find_version(registry, SHIPPED_MODEL))
    registry.set_note(ENCODER, _OFFERED, shipped_digest())
    if current and current != newest:
        tell(
            f"This workspace has moved to the newer text model that comes with Guestlens, as version {newest.number}, "
            "so its reviews are read again. `guestlens models rollback` goes back."
        )
    return newest


def _came_with_guestlens(version: Version) -> bool:
    """Release 0.1.0 shipped no weights: its first run trained four layers for two passes, on no text of the user's."""
    origin = version.origin
    if "shipped" in origin:
        return True
    settings = json.loads(origin.get("settings", "{}"))
    of_that_release = "replayed_sentences" not in settings
    first_run = of_that_release and settings.get("layers") == 4 and settings["fitting"]["epochs"] == 2
    return first_run and origin["own_labels"] == origin["unlabelled"] == "0"


def _assembled() -> Path:
    """Kept in the user's cache, for all their workspaces."""
    folder = Workspace().cache / "encoders" / digest(shipped_digest(), modules_digest("guestlens.models.text.export"))
    with results.lock(folder):
        if not (stored := results.load(folder)):
            from guestlens.models.text.export import export

            network = shipped_network()
            with TemporaryDirectory() as scratch, progress_bar("Setting up the text model, once on this machine"):
                export(network, Path(scratch))
                stored = results.save(folder, "", Result(files=model_files(Path(scratch))))
    return stored.model_folder(ENCODER)


def model_files(folder: Path) -> dict[str, bytes]:
    return {f"{ENCODER}/{file.name}": file.read_bytes() for file in folder.iterdir()}
