import pytest

from guestlens.errors import UserError
from guestlens.models.text.trees import SHIPPED, TRAINED, load_tree


def own_tree(tmp_path, content):
    (tmp_path / "own.yaml").write_text(content)
    return load_tree(str(tmp_path / "own.yaml"))


@pytest.mark.parametrize("domain", SHIPPED)
def test_shipped_trees_load(domain):
    assert load_tree(domain).domain == domain


@pytest.mark.parametrize("domain", TRAINED)
def test_every_shipped_issue_says_what_to_do(domain):
    issues = [issue for leaf in load_tree(domain).leaves.values() for issue in leaf.issues.values()]
    assert len({issue.name for issue in issues}) == len(issues) >= 60
    assert all(issue.action for issue in issues)


def test_a_tree_can_extend_a_shipped_one(tmp_path):
    noise = "{department: Night manager, issues: {bells: {name: Church bells, seeds: [bell]}}}"
    tree = own_tree(
        tmp_path, f"domain: inns\nextends: hotel\nareas: {{room: {{leaves: {{view: null, noise: {noise}}}}}}}"
    )
    assert tree.is_hotel
    assert tree.leaves.keys() == load_tree("hotel").leaves.keys() - {"room.view"}
    assert tree.leaves["room.noise"].department == "Night manager"
    assert {"bells", "thin-walls"} < tree.leaves["room.noise"].issues.keys()


def test_only_a_copy_of_the_hotel_tree_gets_hotel_issues(tmp_path):
    areas = "areas: {room: {name: Tent, leaves: {bed: {name: Cot, seeds: [cot]}}}}"
    assert not own_tree(tmp_path, f"domain: camp\n{areas}").leaves["room.bed"].issues
    tree = own_tree(tmp_path, f"domain: hotel\n{areas}")
    assert tree.leaves["room.bed"].issues == load_tree("hotel").leaves["room.bed"].issues


@pytest.mark.parametrize(
    ("leaves", "message"),
    [
        ("{massage: {name: M}}", r"areas\.room\.leaves\.massage\.seeds"),
        ("{noise: {issues: {bells: {name: Bells}}}}", "'bells' of room.noise has no `seeds`"),
        ("{bed: {issues: {thin-walls: {name: Walls, seeds: [wall]}}}}", "'thin-walls' stands under two aspects"),
        ("{bed: {issues: {general: {name: Other, seeds: [other]}}}}", "has the issue 'general' already"),
    ],
)
def test_a_mistake_in_a_tree_is_named(tmp_path, leaves, message):
    with pytest.raises(UserError, match=message):
        own_tree(tmp_path, f"domain: spa\nextends: hotel\nareas: {{room: {{leaves: {leaves}}}}}")
