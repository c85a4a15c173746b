import json

import pytest
import torch

from guestlens.models.text.encoder import Encoder
from guestlens.models.text.examples import Example, Opinion, Split, parse_marks
from guestlens.models.text.fine_tuning import fine_tune, inputs, load_base
from guestlens.models.text.network import Network
from guestlens.models.text.step_classifiers import compare
from guestlens.models.text.training import save_encoder, train_encoder
from guestlens.models.text.trees import load_tree
from guestlens.registry.fitted import registered_encoder
from guestlens.schemas.tags import INTENTS, LEAVES, NEGATIVE, SENTENCE_HEADS
from guestlens.settings.text import Fitting, Lessons, TrainSettings

pytestmark = pytest.mark.slow

QUICK = Fitting(epochs=3, batch_size=8, learning_rate=0.005)


@pytest.fixture(autouse=True)
def one_thread():
    """Threads only wait for each other on models this small."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def marked(text, step, negative):
    plain, opinions = parse_marks(text)
    return Example(plain, step, negative, "none", opinions, marked=True)


EXAMPLES = [
    marked("the [bed was awful](room.bed:-2)", 8, True),
    marked("the [staff was lovely](staff.attitude:+2)", 8, False),
    marked("we paid", 12, False),
    marked("we booked", 4, False),
]
DATA = Split(EXAMPLES * 100, EXAMPLES, EXAMPLES)


def new_network(base):
    torch.manual_seed(0)
    return Network(*load_base(base), {"room.bed": "bed", "room.size": "room", "staff.attitude": "staff"})


def test_an_interrupted_run_resumes_to_the_same_weights(tiny_base, tmp_path):
    def fit(checkpoint, scores):
        network = new_network(tiny_base)
        fine_tune(network, network.rows(EXAMPLES * 4), iter(scores).__next__, QUICK, 0, checkpoint)
        return network.state_dict()

    with pytest.raises(StopIteration):
        fit(tmp_path / "checkpoint.pt", [1])
    torch.testing.assert_close(fit(tmp_path / "checkpoint.pt", [2, 3]), fit(None, [1, 2, 3]))


def test_training_stops_early_and_keeps_the_best_epoch(tiny_base):
    network, seen = new_network(tiny_base), []

    def validate():
        seen.append(network.words.weight.clone())
        return [1, 5, 2, 3, 9][len(seen) - 1]

    assert fine_tune(network, network.rows(EXAMPLES), validate, Fitting(epochs=5, patience=2), 0) == [1, 5, 2, 3]
    assert torch.equal(network.words.weight, seen[1])
    assert not torch.equal(seen[1], seen[3])


def test_an_area_label_leaves_its_leaves_open(tiny_base):
    [row] = new_network(tiny_base).rows([Example("the room was awful", opinions=(Opinion("room", True),))])
    assert row.leaves.nan_to_num(-1).tolist() == [[0, -1], [0, -1], [0, 0]]
    assert row.areas.tolist() == [[0, 1], [0, 0]]


def test_a_teacher_fills_in_only_missing_labels(tiny_base):
    network = new_network(tiny_base).eval()
    rows = network.rows([Example("we paid", step=12), Example("the bed")])
    labelled, unlabelled = network.teach(rows, rows)
    assert labelled.classes[12] == 1
    assert [labelled.classes.sum().item(), unlabelled.classes.sum().item()] == pytest.approx([3, 3])
    assert not unlabelled.leaves.isnan().any()


def test_a_distilled_student_survives_int8(tiny_base, tmp_path):
    settings = TrainSettings(base_model=tiny_base, teacher=tiny_base, fitting=QUICK, teacher_fitting=QUICK)
    save_encoder(train_encoder(DATA, ["we paid and paid"] * 20, load_tree("hotel"), settings, tmp_path), tmp_path)
    encoder = Encoder(tmp_path)
    assert [encoder.read(example.text).step for example in EXAMPLES] == [8, 8, 12, 4]
    words = encoder.read("the bed was awful").words
    assert encoder.aspects[words[1, LEAVES].argmax()] == "room.bed"
    assert words[1, NEGATIVE] > 0
    long = "we paid " * 400
    assert encoder.read(long).offsets[-1, 1] == len(long) - 1


def test_phrases_tell_word_order_and_skip_missing_labels(tiny_base):
    network = new_network(tiny_base)
    labelled = [Example("not again we", revisit="no"), Example("we not again", revisit="yes"), Example("we", step=3)]
    rows = network.rows(labelled * 5)
    network.add_phrases(rows)
    steps, _, intents = network.phrases(*inputs(rows[:3])).split(SENTENCE_HEADS, -1)
    assert [INTENTS[each] for each in intents[:2].argmax(1)] == ["no", "yes"]
    assert steps.argmax(1).tolist() == [3, 3, 3]
    torch.testing.assert_close(network.phrases(*inputs(rows[2:3]))[0, : len(steps[2])], steps[2])  # without padding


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


def test_a_worse_model_is_registered_but_not_promoted(encoder, tiny_base, tmp_path, guestlens):
    from guestlens.flows.train import train

    (tmp_path / "labels.csv").write_text("text,step\nWe paid at the desk,12\n")
    settings = TrainSettings(base_model=tiny_base, fitting=Fitting(epochs=1, batch_size=256))
    assert train(Lessons(labels=[str(tmp_path / "labels.csv")]), settings) == 2
    assert registered_encoder() == encoder
    assert guestlens("models", "promote", 2).returncode == 0
    listed = json.loads(guestlens("models", "--json").stdout)
    assert [(each["default"], each["origin"]["own_labels"]) for each in listed] == [(False, "0"), (True, "1")]
