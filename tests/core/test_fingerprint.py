"""The part of a cache key that stands for the code. Each digest is taken by a new process, as a later run would."""

import subprocess
import sys

import pytest

from guestlens.store.fingerprint import digest

STEPS = """
def decorator(function):
    return function

def helper():
    return 1

@decorator
def step():
    from shop.models.counting import count
    return count() + helper()

@decorator
def sibling():
    from shop.models import unrelated
    return 2
"""
FILES = {
    "shop/__init__.py": "__path__.append('outside')",  # as in a checkout, where `models` lies beside `src`
    "shop/steps.py": STEPS,
    "outside/models/__init__.py": "",
    "outside/models/counting.py": "import abacus\nfrom shop.models import words\ndef count():\n    return 1\n",
    "outside/models/words.py": "'The old words.'\nLIMIT = 1\nFILE = 'data', 'stop_words.txt'\n",
    "outside/models/unrelated.py": "LIMIT = 1\n",
    "outside/models/data/stop_words.txt": "the\n",
    "outside/models/data/sentences.txt": "the\n",
    "abacus-1.0.dist-info/METADATA": "Name: abacus\nVersion: 1.0\n",
}
TAKE_DIGEST = "from guestlens.store.fingerprint import *; import shop.steps as s; print(function_digest(s.step))"


def digest_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return subprocess.check_output([sys.executable, "-c", TAKE_DIGEST], cwd=folder)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return digest_of(tmp_path_factory.mktemp("original"), FILES)


@pytest.mark.parametrize(
    ("name", "old", "new", "changes"),
    [
        ("shop/steps.py", "count() +", "count() -", True),
        ("shop/steps.py", "return 1", "return 5", True),
        ("outside/models/counting.py", "return 1", "return 5", True),
        ("outside/models/words.py", "1", "5", True),
        ("outside/models/data/stop_words.txt", "the", "and", True),
        ("abacus-1.0.dist-info/METADATA", "1.0", "1.1", True),
        ("shop/steps.py", "return 2", "return 5", False),
        ("outside/models/unrelated.py", "1", "5", False),
        ("outside/models/words.py", "LIMIT = 1", "LIMIT=1  # a comment", False),
        ("outside/models/words.py", "old words", "new words", False),
        ("outside/models/data/sentences.txt", "the", "and", False),
    ],
)
def test_digest_follows_what_the_step_runs(tmp_path, original, name, old, new, changes):
    edited = FILES | {name: FILES[name].replace(old, new)}
    assert edited != FILES
    assert (digest_of(tmp_path, edited) != original) == changes


def test_order_of_keys_does_not_count():
    assert digest({"a": 1, "b": 2}) == digest({"b": 2, "a": 1}) != digest({"a": 2, "b": 1})
