"""Text models that users trained with release 0.1.0. They read English, and know no fields, issues or incidents."""

import numpy as np
from scipy.special import expit

from guestlens.models.text.encoder import Encoder, Reading
from guestlens.schemas.tags import INCIDENT_ASPECTS, INCIDENT_KINDS, LEAVES, NEGATIVE

FIELD_TONE = {"liked": -2.5, "disliked": 2.5}
FIELD_MENTION, FRAGMENT_PIECES = 1.5, 8  # in a field, a few words are likelier to be an opinion
_TOLD_APART = "hazard", "pests", "billing"


class Format1Encoder(Encoder):
    """The field shifts the outputs, and a complaint about pests, safety or the bill stands for an incident."""

    def read(self, sentence: str, field: str = "text") -> Reading:
        reading = super().read(sentence)
        if tone := FIELD_TONE.get(field):
            reading.negative_logit += tone
            reading.words[:, NEGATIVE] += tone
            reading.words[:, :NEGATIVE] += FIELD_MENTION * (len(reading.words) <= FRAGMENT_PIECES)
        chances = expit(reading.words)
        faults = (chances[:, LEAVES] * chances[:, NEGATIVE, None]).max(0, initial=0)
        faulted = dict(zip((leaf.aspect for leaf in self.manifest.leaves), faults, strict=True))
        reading.incidents = np.array(
            [faulted[INCIDENT_ASPECTS[kind][0]] * (kind in _TOLD_APART) for kind in INCIDENT_KINDS]
        )
        return reading

    def _run(self, ids: list[int]) -> list[np.ndarray]:
        [classes], [words], [states] = self._session.run(None, {"ids": np.array([ids])})
        return [np.pad(classes, (0, 2 * len(INCIDENT_KINDS))), words, np.zeros_like(words[:, LEAVES]), states]
