"""Which text model a workspace reads with, also where release 0.1.0 made it, and when its annotations go stale."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

from guestlens.models.text.readers import load_annotator
from guestlens.models.text.shipped import WEIGHTS
from guestlens.models.text.tagging import tag_reviews
from guestlens.models.text.trees import load_tree
from guestlens.registry.fitted import ENCODER
from guestlens.registry.versions import Registry
from guestlens.tasks.readers import make_reader
from guestlens.tasks.text_models import text_model

pytestmark = pytest.mark.slow

FIRST_RUN = {"layers": 4, "fitting": {"epochs": 2}}


@pytest.fixture
def format_1(tiny_base, tmp_path):
    """The files of release 0.1.0. This model reads any word as a weak mention of pests, in no tone."""
    import torch
    from transformers import AutoTokenizer

    aspects = list(load_tree("hotel").leaves)
    logits = torch.tensor([0.0 if aspect == "cleanliness.pests" else -9 for aspect in aspects] + [0, 0, -9])

    class Network(torch.nn.Module):
        def forward(self, ids):
            zeros = 0.0 * ids[..., None]
            return zeros[:, 0] + torch.eye(19)[8], zeros + logits, zeros + torch.ones(4)

    (folder := tmp_path / "format_1").mkdir()
    outputs, varying = ["classes", "words", "states"], {name: {1: "tokens"} for name in ("ids", "words", "states")}
    example = (torch.ones(1, 8, dtype=torch.long),)
    names = {"input_names": ["ids"], "output_names": outputs, "dynamic_axes": varying}
    torch.onnx.export(Network(), example, folder / "encoder.onnx", dynamo=False, **names)
    AutoTokenizer.from_pretrained(tiny_base).backend_tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "manifest.json").write_text(json.dumps({"aspects": aspects, "int8": True}))
    return folder


def as_default(folder, own_labels, settings):
    origin = {"own_labels": own_labels, "unlabelled": 0, "settings": json.dumps(settings)}
    Registry().promote(Registry().register(ENCODER, folder, {}, origin))


def resolved():
    told = []
    return text_model(tell=told.append), " ".join(told)


def test_the_first_runs_model_gives_way_to_the_shipped_one_once(format_1):
    as_default(format_1, 0, FIRST_RUN)
    encoder, told = resolved()
    assert (encoder.version, "fr" in encoder.languages) == (2, True)
    assert "has moved to the newer text model" in told
    assert resolved() == (encoder, "")
    Registry().roll_back(ENCODER)
    assert resolved()[0].version == 1


@pytest.mark.parametrize(("own_labels", "settings"), [(40, FIRST_RUN), (0, {"layers": None, "fitting": {"epochs": 3}})])
def test_a_users_own_model_stays_and_reads_english(format_1, own_labels, settings):
    as_default(format_1, own_labels, settings)
    encoder, told = resolved()
    assert encoder.version == 1
    assert "`guestlens models promote standard`" in told
    reviews = pl.DataFrame({"disliked": ["Ants", "Des fourmis"], "language": ["en", "fr"]})
    english, french = tag_reviews(reviews, load_annotator(make_reader(encoder, load_tree("hotel"), "encoder")))
    assert (english["step"], english["aspects"], english["incidents"]) == (8, {"cleanliness.pests": -1}, ["pests"])
    assert (french["read"], french["aspects"]) == (False, {})


def test_the_shipped_weights_stay_small():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 25_000_000


TAKE_KEY = """
from guestlens.models.text.trees import load_tree
from guestlens.schemas.versions import EncoderVersion, Reader
from guestlens.tasks.annotate import reader_digest
encoder = EncoderVersion(version=1, digest="", folder="", languages=[])
print(reader_digest(Reader(pipeline="", pipeline_digest="", encoder=encoder, tree=load_tree("hotel"), shipped_seeds={},
                           scorer="encoder")))
"""


def test_annotations_go_stale_only_with_what_they_hold(tmp_path):
    def key_after(*edits):
        for name, old, new in edits:
            (file := tmp_path / name).parent.mkdir(exist_ok=True)
            before = file.read_text() if old else ""
            assert old in before
            file.write_text(before.replace(old, new, 1))
        return subprocess.check_output([sys.executable, "-c", TAKE_KEY], cwd=tmp_path)

    source = Path(__file__).parents[2]
    ignored = shutil.ignore_patterns("__pycache__", "weights", "models", "tasks", "flows", "deployments")
    for part in "src/guestlens", "models", "tasks":
        shutil.copytree(source / part, tmp_path / "guestlens" / part.removeprefix("src/guestlens"), ignore=ignored)
    text, original = "guestlens/models/text", key_after()
    assert original == key_after(
        (f"{text}/scoring.py", '"""From', '"""Now from'),
        (f"{text}/losses.py", "TEMPERATURE = ", "TEMPERATURE = 1 + "),
        (f"{text}/data/sentences/hotel/aspects.tsv", "bed", "cot"),
        (f"{text}/data/trees/hotel.yaml", "Fit better glazing", "Fit triple glazing"),
        ("polars-99.0.dist-info/METADATA", "", "Name: polars\nVersion: 99.0\n"),
    )
    assert original != (edited := key_after((f"{text}/scoring.py", "THRESHOLD = ", "THRESHOLD = 0.1 + ")))
    assert edited != key_after((f"{text}/data/layout.yaml", "pros?", "pro"))
