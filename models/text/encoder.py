"""Running a trained encoder on the CPU, with ONNX Runtime alone."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Encoding, Tokenizer

from guestlens.schemas.tags import INTENTS, STEPS

GRAPH, TOKENIZER, MANIFEST = "encoder.onnx", "tokenizer.json", "manifest.json"
WINDOW = 160  # a longer sentence is read in several windows, never cut


@dataclass
class Reading:
    """What the encoder makes of one sentence."""

    steps: np.ndarray  # a probability for each step
    negative_logit: float
    intents: np.ndarray  # a probability for each of INTENTS
    words: np.ndarray  # logits for each word piece; see schemas.tags
    states: np.ndarray
    offsets: np.ndarray  # each piece's characters

    @property
    def step(self) -> int:
        return int(self.steps.argmax())

    @property
    def intent(self) -> str:
        return INTENTS[self.intents.argmax()]

    def pieces(self, start: int, end: int) -> np.ndarray:
        """The numbers of the pieces that overlap these characters."""
        return np.flatnonzero((self.offsets[:, 0] < end) & (self.offsets[:, 1] > start))


class Encoder:
    """Sentences are run one at a time. That is as quick as a batch on one core, and int8 scales are chosen
    for each run, so in a batch a sentence's tags would depend on its neighbours."""

    def __init__(self, folder: Path) -> None:
        self.aspects: list[str] = json.loads((folder / MANIFEST).read_bytes())["aspects"]
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.enable_truncation(WINDOW)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(folder / GRAPH, options, providers=["CPUExecutionProvider"])

    def read(self, sentence: str) -> Reading:
        first = self._tokenizer.encode(sentence)
        windows = [self._read_window(window) for window in (first, *first.overflowing)]
        if len(windows) == 1:
            return windows[0]
        return Reading(
            steps=np.mean([each.steps for each in windows], 0),
            negative_logit=max(each.negative_logit for each in windows),
            intents=min((each.intents for each in windows), key=lambda intents: intents[INTENTS.index("none")]),
            words=np.concatenate([each.words for each in windows]),
            states=np.concatenate([each.states for each in windows]),
            offsets=np.concatenate([each.offsets for each in windows]),
        )

    def _read_window(self, window: Encoding) -> Reading:
        [classes], [words], [states] = self._session.run(None, {"ids": np.array([window.ids])})
        offsets = np.array(window.offsets)
        real = offsets[:, 1] > offsets[:, 0]  # not the markers around the window
        steps, negative, intents = classes[: len(STEPS)], classes[len(STEPS) : -len(INTENTS)], classes[-len(INTENTS) :]
        return Reading(
            _softmax(steps),
            float(negative[1] - negative[0]),
            _softmax(intents),
            words[real],
            states[real],
            offsets[real],
        )

    def embed(self, phrases: Sequence[str]) -> np.ndarray:
        """A unit vector for each phrase."""
        return np.array([unit(self.read(phrase).states.sum(0)) for phrase in phrases], dtype=np.float32)


def _softmax(logits: np.ndarray) -> np.ndarray:
    """SciPy's spends longer on checking so few numbers than on the arithmetic."""
    weights = np.exp(logits - logits.max())
    return weights / weights.sum()


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / max(float(np.linalg.norm(vector)), 1e-9)


@cache
def load_encoder(folder: str) -> Encoder:
    """Loaded once in each process."""
    return Encoder(Path(folder))
