"""Writing a job as an outcome statement: direction, metric and job."""

import re

_BY_VERB = {
    "avoid ": "Minimize the likelihood of ",
    "wait ": "Minimize the time spent waiting ",
    "get ": "Maximize the likelihood of getting ",
    "pay for ": "Minimize the cost of ",
}
_BY_MOOD = {
    "had to": "Minimize the need to ",
    "could not": "Maximize the ability to ",
    "did": "Minimize the effort needed to ",
}


def statement_of(job: str, mood: str) -> str:
    """`mood` is how unhappy guests most often put it."""
    for verb, opening in _BY_VERB.items():
        if job.startswith(verb):
            return opening + job.removeprefix(verb)
    return _BY_MOOD[mood] + job


def identity_of(words: str) -> str:
    return "-".join(re.findall(r"\w+", words.lower()))


def identity_named(name: str) -> str:
    """The identity behind either an identity or a generated statement."""
    identity = identity_of(name)
    openings = {opening: verb for verb, opening in _BY_VERB.items()} | dict.fromkeys(_BY_MOOD.values(), "")
    for opening, verb in openings.items():
        if identity.startswith(identity_of(opening)):
            return identity_of(verb + identity.removeprefix(identity_of(opening)))
    return identity
