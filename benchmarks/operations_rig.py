"""What the operations checks share: a tiny base model to train, an export, and a clean run's findings."""

import json
import os
import shutil
import sys
from functools import cached_property

import polars as pl
from operations.servers import alive, running, wait_until

from guestlens.demo.chain import invent_reviews
from guestlens.store import downloads
from guestlens.tasks.text_models import shipped_base

GUESTLENS = [sys.executable, "-m", "guestlens"]
REVIEWS = 1000  # two shards
TRAINING = {"settings": {"fitting": {"epochs": 1, "batch_size": 256}}}  # for a chains file
# Where the tiny model is trained it finds no complaints, so the dictionary scores the aspects.
JOB = "--chain", "Lark", "--methods", "segments", "--set", "text.scorer=dictionary"


class Rig:
    def __init__(self, folder):
        self.folder, self.export = folder, folder / "reviews.csv"
        if not self.export.exists():
            invent_reviews(REVIEWS).write_csv(self.export)
            _tiny_bert(folder / "tiny-bert")
        outside = "GUESTLENS_", "PREFECT_", "AWS_", "MLFLOW_"
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith(outside)} | {
            "GUESTLENS_CACHE": str(folder / "cache"),
            "GUESTLENS_SPACY_PIPELINE": downloads.spacy_pipeline(),
            "GUESTLENS_BASE_MODEL": str(folder / "tiny-bert"),
            "GUESTLENS_WORKERS": "1",
            "PREFECT_HOME": str(folder / "prefect-client"),
        }

    def place(self, name):
        """An empty folder, for a case's workspace `home`, its reports `out` and its logs."""
        shutil.rmtree(place := self.folder / name, ignore_errors=True)
        place.mkdir()
        return place

    def environment(self, place, **variables):
        return self._environment | {"GUESTLENS_HOME": str(place / "home")} | {k: str(v) for k, v in variables.items()}

    def analysis(self, out):
        return ["analyze", self.export, *JOB, "--out", out]

    def start(self, place, *arguments, log="log", **variables):
        """By default the usual analysis. It has a process group of its own, as in a terminal."""
        command = [*GUESTLENS, *(arguments or self.analysis(place / "out"))]
        return running(command, place / log, env=self.environment(place, **variables), cwd=place, process_group=0)

    def run(self, place, *arguments, **variables):
        with self.start(place, *arguments, **variables) as process:
            assert process.wait(1800) == 0, (place / "log").read_text()
        assert "Traceback" not in (place / "log").read_text(), (place / "log").read_text()

    @cached_property
    def clean(self):
        """The folder of an undisturbed run. It leaves the text model in the cache."""
        if not (self.folder / "clean" / "out" / "lark" / "summary.json").exists():
            self.run(self.place("clean"))
        assert len(list(self.folder.glob("clean/home/chains/*/annotations/*/shard-*"))) == 2
        return self.folder / "clean"

    def assert_clean_findings(self, place):
        """The report, and also the annotations, which hold all that the text model said."""
        assert_same_findings(place / "out" / "lark", self.clean / "out" / "lark")
        assert _corpora(place) == _corpora(self.clean) != set()


def assert_same_findings(one, other):
    """All of summary.json but the registry's version numbers and the notes on the import, and every table."""
    summaries = [json.loads((each / "summary.json").read_text()) | {"versions": 0, "notes": 0} for each in (one, other)]
    assert summaries[0] == summaries[1], (one, other)
    names = [sorted(file.name for file in (each / "tables").iterdir()) for each in (one, other)]
    assert names[0] == names[1] != []
    for name in names[0]:
        assert pl.read_parquet(one / "tables" / name).equals(pl.read_parquet(other / "tables" / name)), (one, name)


def assert_all_end(processes):
    assert processes
    wait_until(lambda: not alive(processes), f"the end of {processes}", 120)


def _corpora(place):
    return {file.read_text() for file in place.glob("**/results/gather_corpus-*/manifest.json")}


def _tiny_bert(folder):
    import torch
    from transformers import AutoTokenizer, BertConfig, BertModel
    from transformers.utils import logging

    logging.disable_progress_bar()
    tokenizer = AutoTokenizer.from_pretrained(shipped_base())
    torch.manual_seed(0)
    size = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(tokenizer), **size)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
