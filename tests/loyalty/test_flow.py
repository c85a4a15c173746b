import pytest
from loyalty.invented import TREE, Chain

from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.loyalty import GAINS, META_NODES, RULES
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result
from guestlens.settings.loyalty import LoyaltySettings
from guestlens.store.results import save


@pytest.mark.slow
def test_the_flow_publishes_findings_and_feasibility_reruns_only_the_last_step(prefect_server, home):
    from guestlens.flows.loyalty import loyalty

    frames = dict(zip((REVIEWS, OPINIONS, SENTENCES), Chain(800).frames(), strict=True))
    corpus = save(home / "corpus", "Invented", Result(frames))
    first = loyalty(corpus, TREE, LoyaltySettings(), 0)
    assert {GAINS.name, META_NODES.name, RULES.name} <= set(first.published)
    assert first.facts["max_nps_gain"] > 10

    before = set(home.rglob("manifest.json"))
    second = loyalty(corpus, TREE, LoyaltySettings(feasibility={"default": 1}), 0)
    assert [file.parent.name.split("-")[0] for file in set(home.rglob("manifest.json")) - before] == ["attach_comments"]
    assert set(second[META_NODES]["feasibility"]) == {1}
