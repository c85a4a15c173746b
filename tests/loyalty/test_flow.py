import pytest
from loyalty.invented import TREE, Chain
from priorities.guests import staged

from guestlens.schemas.loyalty import GAINS, META_NODES, RULES
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result
from guestlens.settings.loyalty import LoyaltySettings
from guestlens.store.results import save


@pytest.mark.slow
def test_the_flow_publishes_findings_and_feasibility_reruns_only_the_last_step(prefect_server, home):
    from guestlens.flows.loyalty import loyalty

    reviews, opinions, sentences = Chain(800).frames()
    corpus = save(home / "corpus", "Invented", Result({REVIEWS: reviews}))
    feedback = save(home / "feedback", "Invented", staged(reviews, sentences, opinions))
    first = loyalty(corpus, feedback, TREE, LoyaltySettings(), 0)
    assert {GAINS.name, META_NODES.name, RULES.name} <= set(first.published)
    assert first.facts["max_nps_gain"] > 10

    before = set(home.rglob("manifest.json"))
    second = loyalty(corpus, feedback, TREE, LoyaltySettings(feasibility={"default": 1}), 0)
    assert [file.parent.name.split("-")[0] for file in set(home.rglob("manifest.json")) - before] == ["grow_meta_nodes"]
    assert set(second[META_NODES]["feasibility"]) == {1}
