import json

import numpy as np
import pytest
import torch

from guestlens.models.text.encoder import Encoder
from guestlens.models.text.examples import OWN, Example, Opinion, Split, parse_marks
from guestlens.models.text.export import export
from guestlens.models.text.fine_tuning import Objective, fine_tune, inputs
from guestlens.models.text.losses import loss, teach
from guestlens.models.text.step_classifiers import compare
from guestlens.models.text.targets import MIN_LABELS, Targets
from guestlens.models.text.training import TrainingData, fit, new_network
from guestlens.models.text.trees import load_tree
from guestlens.models.text.weights import load_network, save_weights
from guestlens.schemas.tags import INCIDENT_KINDS, LEAVES, NEGATIVE
from guestlens.settings.text import Fitting, Lessons, TrainSettings
from guestlens.tasks.labels import label_trees
from guestlens.tasks.text_models import text_model

pytestmark = pytest.mark.slow

QUICK = Fitting(epochs=3, batch_size=8, learning_rate=0.005, head_learning_rate=0.005)
TREES = label_trees(Lessons())


@pytest.fixture(autouse=True)
def one_thread():
    """Threads only wait for each other on models this small."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def marked(text, step, negative):
    plain, opinions = parse_marks(text)
    return Example(plain, step, negative, "none", opinions, marked=True, incidents=("billing",) * (step == 12))


EXAMPLES = [
    marked("the [bed was awful](room.bed/hard-bed:-2)", 8, True),
    marked("the [staff was lovely](staff.attitude:+2)", 8, False),
    marked("we paid", 12, False),
    marked("we booked", 4, False),
]
DATA = Split(EXAMPLES * 100, EXAMPLES, EXAMPLES)


def untrained(base):
    network = new_network(base, None, TrainingData(DATA, TREES))
    return network, Targets(network.tokenizer, network.manifest, TREES).rows


def objective(network, rows, validate):
    return Objective(lambda epoch: rows, lambda batch: loss(network, batch), validate)


def test_an_interrupted_run_resumes_to_the_same_weights(tiny_base, tmp_path):
    def run(checkpoint, scores):
        network, rows = untrained(tiny_base)
        fine_tune(network, objective(network, rows(EXAMPLES * 4), iter(scores).__next__), QUICK, 0, checkpoint)
        return network.state_dict()

    with pytest.raises(StopIteration):
        run(tmp_path / "checkpoint.pt", [1])
    torch.testing.assert_close(run(tmp_path / "checkpoint.pt", [2, 3]), run(None, [1, 2, 3]))


def test_training_stops_early_and_keeps_the_best_epoch(tiny_base):
    (network, rows), seen = untrained(tiny_base), []

    def validate():
        seen.append(network.words.weight.clone())
        return [1, 5, 2, 3, 9][len(seen) - 1]

    history = fine_tune(network, objective(network, rows(EXAMPLES), validate), Fitting(epochs=5, patience=2), 0)
    assert history == [1, 5, 2, 3]
    assert torch.equal(network.words.weight, seen[1])
    assert not torch.equal(seen[1], seen[3])


def test_a_label_teaches_only_what_it_says(tiny_base):
    network, rows = untrained(tiny_base)
    [row] = rows([Example("the room was awful", opinions=(Opinion("room", True),))])
    targets = {(leaf.domain, leaf.aspect): each for leaf, each in zip(network.manifest.leaves, row.leaves, strict=True)}
    np.testing.assert_equal(targets["hotel", "room.bed"], [0, np.nan])  # an area leaves its leaves open
    np.testing.assert_equal(targets["hotel", "staff.attitude"], [0, 0])
    np.testing.assert_equal(targets["restaurant", "staff.attitude"], [np.nan, np.nan])


def test_a_teacher_leaves_a_users_labels_standing(tiny_base):
    network, rows = untrained(tiny_base)
    given = rows([Example("we paid", step=12), Example("the bed"), Example("we paid", step=12, tree="hotel")])
    own, unlabelled, shipped = teach(network.eval(), given, given)
    assert own.classes[12] == 1 > shipped.classes[12] > 0.5
    assert not np.isnan(unlabelled.classes).any()
    assert not np.isnan(unlabelled.leaves).any()
    assert unlabelled.teacher_words.shape == unlabelled.words.shape


def test_a_distilled_student_survives_int8(tiny_base, tmp_path):
    data = TrainingData(DATA, TREES, [Example("we paid and paid")] * 20)
    teacher, student = (new_network(tiny_base, None, data) for _ in range(2))
    fit(teacher, data, QUICK, tmp_path / "teacher.pt")
    fit(student, data, QUICK, tmp_path / "student.pt", teacher)
    export(student, tmp_path)
    encoder = Encoder(tmp_path)
    assert [encoder.read(example.text).step for example in EXAMPLES] == [8, 8, 12, 4]
    assert INCIDENT_KINDS[encoder.read("we paid").incidents.argmax()] == "billing"
    reading = encoder.read("the bed was awful")
    number = reading.words[1, LEAVES].argmax()
    leaf, issues = encoder.manifest.leaves[number], reading.issues[1, encoder.manifest.issue_outputs()[number]]
    assert (leaf.aspect, leaf.issues[issues.argmax()]) == ("room.bed", "hard-bed")
    assert reading.words[1, NEGATIVE] > 0
    long = "we paid " * 400
    assert encoder.read(long, "disliked").offsets[[0, -1]].tolist() == [[0, 2], [len(long) - 5, len(long) - 1]]
    assert encoder.manifest.languages == ["en"]


def test_saved_weights_and_the_base_give_the_network_back(tiny_base, tmp_path):
    network, rows = untrained(tiny_base)
    given = inputs(rows(EXAMPLES))
    before = network.read(*given).states
    fit(network, TrainingData(DATA, TREES), QUICK.model_copy(update={"epochs": 1}), tmp_path / "run.pt")
    save_weights(network, tiny_base, tmp_path / "weights.npz")
    trained, loaded = network.read(*given), load_network(tiny_base, None, network.manifest, tmp_path / "weights.npz")
    assert (loaded.read(*given).states - trained.states).norm() < 0.05 * (trained.states - before).norm()
    torch.testing.assert_close(loaded.read(*given).words, trained.words, atol=0.2, rtol=0)


def test_a_users_leaves_and_issues_get_outputs_once_they_have_labels(tiny_base, tmp_path):
    leaves = """{coffee: {name: Coffee, seeds: [coffee]}, tea: {name: Tea, seeds: [tea]},
        bed: {issues: {bunks: {name: Bunks, seeds: [bunk]}}}}"""
    (tmp_path / "own.yaml").write_text(f"domain: hotel\nextends: hotel\nareas: {{room: {{leaves: {leaves}}}}}")
    trees = TREES | {OWN: load_tree(str(tmp_path / "own.yaml"))}
    opinions = Opinion("room.coffee", True), Opinion("room.bed", True, issue="bunks")
    labelled = [Example(f"room {n}", opinions=opinions) for n in range(MIN_LABELS)]
    labelled += [Example("tea", opinions=(Opinion("room.tea", True),))] * MIN_LABELS
    start, rows = untrained(tiny_base)
    grown = new_network(start, None, TrainingData(Split(labelled, [], []), trees))
    outputs = grown.manifest.outputs(trees[OWN])
    assert set(trees[OWN].leaves) - set(outputs) == {"room.tea"}
    assert grown.manifest.leaves[outputs["room.bed"]].issues[-1] == "bunks"
    old, new = (network.eval().read(*inputs(rows(EXAMPLES))) for network in (start, grown))
    torch.testing.assert_close(new.words[..., [0, 20, NEGATIVE]], old.words[..., [0, 20, NEGATIVE]])
    wifi = outputs["facilities.wifi"]
    torch.testing.assert_close(new.issues[..., grown.issues_of[wifi]], old.issues[..., start.issues_of[wifi]])


def test_both_step_classifiers_learn(tiny_base):
    runs = compare(
        DATA,
        tiny_base,
        None,
        QUICK.model_copy(update={"epochs": 8, "patience": 8, "dropout": 0}),
        1,
        lambda share: None,
    )
    assert min(runs["TDNN"] + runs["SS-BR"]) > 0.5  # always choosing the commonest step gives 0.5


def test_a_worse_model_is_registered_but_not_promoted(encoder, tmp_path, guestlens):
    from guestlens.flows.train import train

    (tmp_path / "labels.csv").write_text("text,step\nWe paid at the desk,12\n")
    settings = TrainSettings(replayed_sentences=100, fitting=Fitting(epochs=1, learning_rate=0.01))  # far too high
    assert train(Lessons(labels=[str(tmp_path / "labels.csv")]), settings) == 2
    assert text_model() == encoder
    assert guestlens("models", "promote", 2).returncode == 0
    listed = json.loads(guestlens("models", "--json").stdout)
    assert [(each["default"], each["origin"].get("own_labels")) for each in listed] == [(False, None), (True, "1")]
