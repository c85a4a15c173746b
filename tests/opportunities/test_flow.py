import pytest
from opportunities.stays import annotated, guests

from guestlens.flows.opportunities import opportunities
from guestlens.models.text.trees import load_tree
from guestlens.schemas.opportunities import OUTCOMES
from guestlens.schemas.table import Result
from guestlens.settings.opportunities import OpportunitiesSettings
from guestlens.store import results
from guestlens.store.layout import results_folder

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("prefect_server")]

TREE = load_tree("hotel")


def run(home, reviews, tree=TREE, encoder=None, **options):
    corpus = results.save(home / "corpus", "Harbor", Result(annotated(reviews)))
    return opportunities(corpus, tree, encoder, OpportunitiesSettings(**options), 0)


def test_a_changed_edits_file_recomputes_only_the_scores(home, tmp_path, encoder):
    edits = tmp_path / "outcomes.yaml"
    for statement in ("Clean the carpets", "Replace the carpets"):
        edits.write_text(f"rename: {{avoid-dirty-carpets: {statement}}}")
        found = run(home, guests(5, "A filthy rug."), encoder=encoder, edits=edits)
        assert found[OUTCOMES]["statement"].to_list() == [statement]
    computed = sorted(folder.name.partition("-")[0] for folder in results_folder("Harbor").glob("[a-z]*"))
    assert computed == ["cluster_outcomes", "extract_jobs", "score_outcomes", "score_outcomes"]


def test_reviews_without_text_are_skipped(home):
    assert "English text" in run(home, guests(5, None)).skipped


def test_other_industries_are_skipped(home):
    tree = TREE.model_copy(update={"domain": "restaurant"})
    assert "aren't about hotels" in run(home, guests(5, "A filthy rug."), tree).skipped
