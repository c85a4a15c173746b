"""Whole imports with known figures, from the cases kept beside the checkout."""

import json

import pytest
from ingest.workspace import ingest

from guestlens.store.reviews import chain_facts


def test_every_case_gives_its_true_figures(shared_data, subtests, tmp_path, monkeypatch):
    folder = shared_data.parent / "cases"
    for name, case in json.loads((folder / "cases.json").read_text("utf-8")).items():
        with subtests.test(name):
            monkeypatch.setenv("GUESTLENS_HOME", str(tmp_path / name))
            for file in case["imports"]:
                ingest(folder / name / file)
            facts, expected = chain_facts("Mill"), case["expected"]
            facts["criteria"] = len(facts["criteria"])
            exact = expected.keys() & facts.keys()
            assert {key: facts[key] for key in exact} == pytest.approx({key: expected[key] for key in exact}, abs=0.06)
            assert facts["nps"] > expected.get("nps_above", -101)
            assert facts["first_date"] < expected.get("first_date_before", "9")
