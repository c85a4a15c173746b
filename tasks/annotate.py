"""Annotating the reviews that have no annotations yet, in shards, and gathering a period's corpus."""

import shutil
from collections.abc import Callable
from pathlib import Path

import loky
import polars as pl
from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.states import State

from guestlens.models.text.readers import annotate_reviews
from guestlens.schemas.actions import ACTIONS
from guestlens.schemas.annotations import COMPLAINT_VECTORS, COVERED, INCIDENT_SENTENCES, OPINIONS, SENTENCES, TOKENS
from guestlens.schemas.reviews import REVIEWS, TEXT_FIELDS
from guestlens.schemas.table import Result
from guestlens.schemas.versions import Reader
from guestlens.settings.workspace import Workspace
from guestlens.store import results
from guestlens.store.annotations import TEXT_BYTES, Shards, text_digests
from guestlens.store.fingerprint import digest, feature_release, modules_digest
from guestlens.store.layout import annotations_folder
from guestlens.store.results import Stored
from guestlens.tasks.caching import cached_task, compute_once
from guestlens.tasks.processes import Processes
from guestlens.tasks.retries import RETRIES

TABLES = SENTENCES, TOKENS, OPINIONS, INCIDENT_SENTENCES, ACTIONS, COMPLAINT_VECTORS
SHARD_BYTES = 100_000  # of text: a few seconds of one core
# The code and libraries whose changes can change an annotation. The reader stands for the tree and the model.
_READING_CODE = (
    "guestlens.models.text",
    "guestlens.schemas.actions",
    "guestlens.schemas.annotations",
    "guestlens.schemas.tags",
)
_READING_LIBRARIES = "onnxruntime", "sentencex", "simplemma", "spacy", "tokenizers"


def readable(reviews: pl.DataFrame, reader: Reader) -> pl.DataFrame:
    return reviews.filter(pl.col("language").is_in(reader.languages))


def has_text(reviews: Stored) -> bool:
    return reviews[REVIEWS]["language"].count() > 0


def worker_count() -> int:
    return Workspace().workers or loky.cpu_count()


def plan_shards(reviews: Stored, reader: Reader) -> list[Stored]:
    """Put the reviews that still need annotating into files of about equal work."""
    folder = _folder(reviews.chain, reader)
    missing = Shards(folder).missing(readable(reviews[REVIEWS], reader))
    shards = missing.group_by(TEXT_BYTES.cum_sum() // SHARD_BYTES, maintain_order=True)
    return [results.snapshot(folder / "waiting", reviews.chain, REVIEWS, shard) for _, shard in shards]


@task(cache_policy=NO_CACHE, persist_result=False, **RETRIES)
def annotate_shard(shard: Stored, reader: Reader, processes: Processes) -> State:
    """A task is a thread, and hands the work to a process."""
    return store_shard(shard, lambda: processes.run(annotate_reviews, shard_texts(shard), reader))


def shard_texts(shard: Stored) -> pl.DataFrame:
    return shard[REVIEWS].select("review_id", "language", *TEXT_FIELDS)


def store_shard(shard: Stored, annotate: Callable[[], Result]) -> State:
    waiting = Path(shard.tables[REVIEWS.name].path).parent

    def compute() -> Result:
        return Result(annotate().tables | {COVERED: text_digests(shard[REVIEWS])})

    state = compute_once(waiting.with_name(waiting.name.replace("waiting", "shard")), shard.chain, compute)
    with results.lock(waiting):
        shutil.rmtree(waiting, ignore_errors=True)
    return state


@cached_task
def gather_corpus(reviews: Stored, reader: Reader | None) -> Result:
    """The annotations of just these reviews."""
    if reader is None:
        return Result({table: table.from_rows([]) for table in TABLES})
    return Result(in_parts=Shards(_folder(reviews.chain, reader)).read(readable(reviews[REVIEWS], reader), *TABLES))


def reader_digest(reader: Reader) -> str:
    code = modules_digest("guestlens.models.text.readers", within=_READING_CODE)
    return digest(reader.identity(), code, {name: feature_release(name) for name in _READING_LIBRARIES})


def _folder(chain: str, reader: Reader) -> Path:
    return annotations_folder(chain) / reader_digest(reader)
