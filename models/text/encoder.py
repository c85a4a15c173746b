"""Running a trained encoder on the CPU, with ONNX Runtime alone."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from scipy.special import softmax
from tokenizers import Tokenizer

from guestlens.schemas.tags import INTENTS, SENTENCE_HEADS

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
        windows = [first, *first.overflowing]
        outputs = zip(*(self._session.run(None, {"ids": np.array([each.ids])}) for each in windows), strict=True)
        classes, words, states = (np.concatenate([batch[0] for batch in part]) for part in outputs)
        steps, negative, intents = np.split(classes.reshape(len(windows), -1), np.cumsum(SENTENCE_HEADS[:-1]), axis=1)
        intents = softmax(intents, axis=1)
        offsets = np.array([span for window in windows for span in window.offsets])
        real = offsets[:, 1] > offsets[:, 0]  # not the markers around each window
        return Reading(
            steps=softmax(steps.mean(0)),
            negative_logit=float((negative[:, 1] - negative[:, 0]).max()),
            intents=intents[intents[:, INTENTS.index("none")].argmin()],
            words=words[real],
            states=states[real],
            offsets=offsets[real],
        )

    def embed(self, phrases: Sequence[str]) -> np.ndarray:
        """A unit vector for each phrase."""
        return np.array([unit(self.read(phrase).states.sum(0)) for phrase in phrases], dtype=np.float32)


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / max(float(np.linalg.norm(vector)), 1e-9)


@cache
def load_encoder(folder: str) -> Encoder:
    """Loaded once in each process."""
    return Encoder(Path(folder))
