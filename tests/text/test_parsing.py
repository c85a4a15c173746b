import subprocess
import sys

import pytest

from guestlens.demo.chain import invent_reviews
from guestlens.store import downloads

pytestmark = pytest.mark.slow

ODD = [
    "There's nothing but praise: we ain't gonna lie, y'all, let's go back.",
    "I did what it said, and that was all that they had. It's been left, the left one.",
    "WiFi :-) $20!!! Saw the saw.",
]


def test_the_quick_pipeline_parses_as_spacys_own():
    import spacy

    from guestlens.models.text.parsing import load_pipeline

    def parsed(nlp):
        return [[(t.text, t.lemma_, t.pos_, t.tag_, t.dep_, t.head.i) for t in doc] for doc in nlp.pipe(texts)]

    texts, folder = ODD + invent_reviews(60)["text"].to_list() + ODD, downloads.spacy_pipeline()
    assert parsed(load_pipeline(folder)) == parsed(spacy.load(folder, exclude=["ner"]))


def test_tagging_loads_neither_torch_nor_prefect(encoder):
    code = "import sys; from guestlens.cli import main; main(['tag']); print({'torch', 'prefect'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], input="Hello", capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "set()"
