"""The two things that Guestlens downloads, once for each user: spaCy's English pipeline and a base model."""

import asyncio
import hashlib
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from guestlens.errors import UserError
from guestlens.progress import progress_bar
from guestlens.settings.workspace import Workspace

PIPELINE, PIPELINE_VERSION = "en_core_web_sm", "3.8.0"
PIPELINE_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_MODEL_FILES = [
    "config.json",
    "model*.safetensors*",
    "tokenizer*",
    "*.model",
    "vocab.*",
    "merges.txt",
    "special_tokens_map.json",
]


def spacy_pipeline() -> str:
    """What to give `spacy.load`: the user's own choice, or the folder of the official build from conda-forge."""
    workspace = Workspace()
    if workspace.spacy_pipeline:
        return workspace.spacy_pipeline
    folder = workspace.cache / f"{PIPELINE}-{PIPELINE_VERSION}"
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            with TemporaryDirectory(dir=workspace.cache) as scratch, progress_bar(f"Downloading {PIPELINE}"):
                try:
                    with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs a loop
                        thread.submit(asyncio.run, _fetch_pipeline(Path(scratch))).result()
                except Exception as error:  # rattler's errors share no base class
                    raise UserError(
                        f"Couldn't download spaCy's {PIPELINE} from conda-forge ({error}). Go online once, or set "
                        "GUESTLENS_SPACY_PIPELINE to an installed English pipeline or its folder."
                    ) from error
                (Path(scratch) / "package" / "site-packages" / PIPELINE / folder.name).rename(folder)
    return str(folder)


def pipeline_digest(pipeline: str) -> str:
    """Its meta.json names its version and holds its scores, so it changes whenever the pipeline does."""
    installed = find_spec(pipeline) if pipeline.isidentifier() else None
    meta = (Path(installed.origin).parent if installed and installed.origin else Path(pipeline)) / "meta.json"
    if not meta.is_file():
        raise UserError(
            f"GUESTLENS_SPACY_PIPELINE is {pipeline!r}, which is no installed spaCy pipeline or its folder."
        )
    return hashlib.sha256(meta.read_bytes()).hexdigest()


async def _fetch_pipeline(scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    wanted = f"spacy-model-{PIPELINE} =={PIPELINE_VERSION}"
    found = await Gateway(cache_dir=scratch / "index").query(["conda-forge"], ["noarch"], [wanted], recursive=False)
    checksum = bytes.fromhex(PIPELINE_SHA256)
    [record] = [record for records in found for record in records if record.sha256 == checksum]
    await download_and_extract(Client(), record.url, scratch / "package", expected_sha=checksum)


def base_model(name: str, revision: str | None = None) -> str:
    """The folder of a pretrained model, given its folder or its name on Hugging Face."""
    if (folder := Path(name).expanduser()).is_dir():
        return str(folder)
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import disable_progress_bars, logging

    disable_progress_bars()
    logging.set_verbosity_error()
    try:
        with progress_bar(f"Fetching {name}"):
            return snapshot_download(name, revision=revision, allow_patterns=_MODEL_FILES)
    except Exception as error:  # the hub's, its HTTP client's and the disk's share no base class
        raise UserError(
            f"Couldn't get the model {name!r} from Hugging Face ({type(error).__name__}). Check the name and go online "
            f"once, or download it elsewhere (`hf download {name} --revision {revision or 'main'} --local-dir FOLDER`) "
            "and give that folder as GUESTLENS_BASE_MODEL, --base-model or --teacher."
        ) from error


def model_identity(name: str) -> str:
    """A model on the hub goes by its name, so that nothing is fetched to tell. A folder goes by its content."""
    if not (folder := Path(name).expanduser()).is_dir():
        return name
    files = sorted({file for pattern in _MODEL_FILES for file in folder.glob(pattern)})
    return " ".join(hashlib.sha256(file.read_bytes()).hexdigest() for file in files)
