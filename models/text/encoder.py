"""Running a trained encoder on the CPU, with ONNX Runtime alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path

import numpy as np
import onnxruntime
from scipy.special import expit
from tokenizers import Encoding, Tokenizer

from guestlens.models.text.manifest import Manifest
from guestlens.models.text.prompts import MAX_PIECES, prompt
from guestlens.schemas.tags import INCIDENT_KINDS, INTENTS, SENTENCE_HEADS

GRAPH, TOKENIZER, WORD_TABLE = "encoder.onnx", "tokenizer.json", "words.npy"
_STEPS_END, _NEGATIVE_END, _INTENTS_END, *_ = accumulate(SENTENCE_HEADS)


@dataclass
class Reading:
    """What the encoder makes of one sentence."""

    steps: np.ndarray  # a probability for each step
    negative_logit: float
    intents: np.ndarray  # a probability for each of INTENTS
    incidents: np.ndarray  # a probability for each of INCIDENT_KINDS
    words: np.ndarray  # logits for each word piece; see schemas.tags
    issues: np.ndarray  # logits for each word piece; see Manifest.issue_outputs
    states: np.ndarray
    offsets: np.ndarray  # each piece's characters

    @property
    def step(self) -> int:
        return int(self.steps.argmax())

    @property
    def intent(self) -> str:
        return INTENTS[self.intents.argmax()]

    def packed_vector(self) -> bytes:
        """The direction of the mean state, in a byte for each dimension."""
        total = self.states.sum(0)
        return (total * (127 / np.abs(total).max())).round().astype(np.int8).tobytes()

    def pieces(self, start: int, end: int) -> np.ndarray:
        """The numbers of the pieces that overlap these characters."""
        return np.flatnonzero((self.offsets[:, 0] < end) & (self.offsets[:, 1] > start))


class Encoder:
    """Sentences are run one at a time. int8 scales are chosen for each run, so in a batch a sentence's tags would
    depend on its neighbours."""

    def __init__(self, folder: Path) -> None:
        self.manifest, self._folder = Manifest.read(folder), folder
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.enable_truncation(MAX_PIECES)  # a longer sentence is read in several windows, never cut
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(folder / GRAPH, options, providers=["CPUExecutionProvider"])

    def read(self, sentence: str, field: str = "text") -> Reading:
        text, start = prompt(sentence, field)
        first = self._tokenizer.encode(text)
        windows = [self._read_window(window, start) for window in (first, *first.overflowing)]
        if len(windows) == 1:
            return windows[0]
        return Reading(
            steps=np.mean([each.steps for each in windows], 0),
            negative_logit=max(each.negative_logit for each in windows),
            intents=min((each.intents for each in windows), key=lambda intents: intents[INTENTS.index("none")]),
            incidents=np.max([each.incidents for each in windows], 0),
            **{
                name: np.concatenate([getattr(each, name) for each in windows])
                for name in ("words", "issues", "states", "offsets")
            },
        )

    def embed(self, phrases: Sequence[str]) -> np.ndarray:
        """A unit vector for each phrase."""
        return np.array([unit(self.read(phrase).states.sum(0)) for phrase in phrases], dtype=np.float32)

    def _read_window(self, window: Encoding, start: int) -> Reading:
        classes, words, issues, states = self._run(window.ids)
        offsets = np.array(window.offsets) - start
        real = offsets[:, 1] > offsets[:, 0].clip(0)  # neither the markers around the window nor the field's heading
        no, yes = classes[_INTENTS_END:].reshape(len(INCIDENT_KINDS), 2).T
        return Reading(
            softmax(classes[:_STEPS_END]),
            float(classes[_NEGATIVE_END - 1] - classes[_STEPS_END]),
            softmax(classes[_NEGATIVE_END:_INTENTS_END]),
            expit(yes - no),
            words[real],
            issues[real],
            states[real],
            offsets[real].clip(0),
        )

    def _run(self, ids: list[int]) -> list[np.ndarray]:
        rows = self._word_table[ids]
        vectors = rows["levels"] * rows["scale"][:, None]
        return [output[0] for output in self._session.run(None, {"vectors": vectors[None]})]

    @cached_property
    def _word_table(self) -> np.ndarray:
        """Most of a multilingual model. Mapped, it is shared by all workers, and only the words in use are read."""
        return np.asarray(np.load(self._folder / WORD_TABLE, mmap_mode="r"))


def softmax(logits: np.ndarray) -> np.ndarray:
    """SciPy's spends longer on checking so few numbers than on the arithmetic."""
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / max(float(np.linalg.norm(vector)), 1e-9)
