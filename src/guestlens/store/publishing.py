"""Copying a finished analysis to the folder that the user named."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from guestlens.errors import UserError
from guestlens.store import bucket
from guestlens.store.hotels import list_hotels
from guestlens.store.layout import chain_folder, distinct_slug, reports_folder, slug
from guestlens.store.reviews import chains

# The folder may hold a user's own files too. Only tables named like ours are ever removed.
_TABLE_PREFIXES = ("opportunities_", "revisit_", "loyalty_", "segments_", "priorities", "feedback_")


def output_folder(chain: str, out: str | Path | None, hotel: str | None = None) -> Path:
    """`out/<chain-slug>`, made now so that a folder which can't be written is found before the work."""
    if "://" in str(out):
        raise UserError(f"Can't write to {out}: give a folder. Without --out, a workspace on S3 keeps its reports.")
    shares_slug = sum(slug(other) == slug(chain) for other in chains()) > 1
    name = chain_folder(chain).name if shares_slug else slug(chain)
    folder = Path(out).expanduser().resolve() / name if out else reports_folder(chain)
    if hotel:
        folder /= f"hotel-{_hotel_slug(chain, hotel)}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Can't write to {folder}: {error.strerror}. Give another folder with --out.") from error
    return folder


def _hotel_slug(chain: str, hotel: str) -> str:
    shared = sum(slug(each["hotel"]) == slug(hotel) for each in list_hotels(chain)) > 1
    return distinct_slug(hotel) if shared else slug(hotel)


def publish(chain: str, folder: Path, files: Mapping[str, str]) -> None:
    """Put each source file in place under its name. None is seen half written, and summary.json comes last."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(chain_folder(chain) / "publish.lock"):
        for left in folder.glob(".writing-*"):  # by a run that was killed
            shutil.rmtree(left, ignore_errors=True)
        with TemporaryDirectory(dir=folder, prefix=".writing-") as scratch:
            drafts = {name: shutil.copyfile(source, Path(scratch) / Path(name).name) for name, source in files.items()}
            if "summary.json" in files:
                _remove_other_tables(folder, files)
            for name in sorted(drafts, key=lambda name: name == "summary.json"):
                (folder / name).parent.mkdir(exist_ok=True)
                bucket.put_file(drafts[name].replace(folder / name))


def _remove_other_tables(folder: Path, files: Mapping[str, str]) -> None:
    shared = (each.path for each in bucket.entries(folder / "tables", "*.parquet"))
    for table in {*(folder / "tables").glob("*.parquet"), *shared}:
        if table.name.startswith(_TABLE_PREFIXES) and f"tables/{table.name}" not in files:
            bucket.remove(table)
            table.unlink(missing_ok=True)
