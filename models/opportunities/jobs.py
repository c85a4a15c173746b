"""The grammar of jobs: which job, if any, a subject-action-object structure speaks of.

A job is a verb phrase: "avoid dirty carpets", "wait to check in", "pay for parking", "change rooms".
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from guestlens.models.opportunities.lexicon import (
    ending_of,
    head_of,
    is_mass,
    is_name,
    listed_thing,
    mapping,
    quality_words,
    singular,
    thing_names,
    thing_of,
    word_list,
)

ACTION = "do"  # the family of the guest's own actions
_PLACES = frozenset({"in", "on", "from", "of", "at", "under", "around", "over"})


class Structure(NamedTuple):
    """The columns of the actions table that say what happened, and a topic."""

    subject: str | None = None
    action: str | None = None
    particle: str | None = None
    object: str | None = None
    complement: str | None = None
    prepositions: Sequence[str] = ()
    prepositional_objects: Sequence[str] = ()
    adverbs: Sequence[str] = ()
    modal: str | None = None
    governor: str | None = None
    purpose: str | None = None
    negated: bool = False
    passive: bool = False
    topic: str | None = None  # the thing that the clause's opinion is about

    def after(self, *prepositions: str) -> list[str]:
        pairs = zip(self.prepositions, self.prepositional_objects, strict=True)
        return [noun for preposition, noun in pairs if preposition in prepositions]

    @property
    def is_by_guest(self) -> bool:
        """Reviewers drop "I" and "we": "Waited an hour"."""
        return self.action is not None and (self.subject is None or self.subject in word_list("guests"))


class Reading(NamedTuple):
    job: str
    leaning: int = 0  # -1 where the words themselves complain, 1 where they praise
    family: str = ""  # only jobs of one family can merge, so that "dirty towels" never joins "worn towels"
    listed: bool = True  # the word lists name all of it, so it is known to differ from the other listed jobs
    mood: str = "did"
    explicit: bool = True  # the guest names the thing that the job is about


def read_jobs(structure: Structure) -> list[Reading]:
    """The jobs that the first rule to apply finds."""
    for rule in (_waiting, _paying, _states, _guest_action):
        if readings := list(rule(structure)):
            return readings
    return []


def _waiting(said: Structure) -> Iterator[Reading]:
    if said.action in ("wait", "queue") and said.is_by_guest:
        named = [said.purpose, *said.after("for", "on", "at")]
    elif said.action == "take" and not word_list("long_times").isdisjoint([*said.adverbs, said.object]):
        named = [said.purpose, said.subject]
    elif said.action is None and head_of(said.subject) in word_list("queue_nouns"):
        named = [*said.after("for", "at"), _modifier(said.subject)]
    else:
        return
    is_for_something = any(noun not in word_list("long_times") for noun in said.after("for"))
    for thing in [*map(listed_thing, named), None if is_for_something else said.topic]:
        if job := mapping("waits").get(thing or ""):
            yield Reading(job, family="wait")
            return


def _paying(said: Structure) -> Iterator[Reading]:
    named: Sequence[str | None]
    if said.action in word_list("paying_verbs"):
        if not word_list("billing_slips").isdisjoint(said.adverbs):
            yield from _judged("verb:overcharge", None, said)
            return
        named = said.after("for") or [_modifier(said.object), said.subject if said.passive else None]
    elif said.governor in word_list("paying_verbs") and said.action in ("use", "access", "park"):
        named = ["parking" if said.action == "park" else said.object]
    elif said.action == "cost" or (said.action == "be" and _is_price(said.object or said.complement)):
        named = [said.subject, _modifier(said.object)]
    elif head_of(said.subject) in word_list("price_nouns"):
        named = said.after("for", "of") or [_modifier(said.subject)]
    else:
        return
    for thing in filter(None, map(thing_of, named)):
        if thing != "rooms":  # the rate is more often told than judged
            yield from (reading._replace(leaning=0) for reading in _judged("expensive", thing, said))


def _is_price(phrase: str | None) -> bool:
    return phrase == "extra" or (phrase or "").lstrip("$€£")[:1].isdigit() or head_of(phrase) in word_list("currencies")


def _states(said: Structure) -> Iterator[Reading]:
    """A complaint about a state is a job of avoiding it, and praise for its opposite is that job done well."""
    subject = thing_of(said.subject)
    if said.complement and f"{said.complement} {head_of(said.subject)}" not in thing_names():  # "hot tub"
        yield from _judged(said.complement.replace("-", ""), subject, said)
    if said.action == "check" and said.particle in ("in", "out"):
        for adverb in said.adverbs:
            yield from _judged(adverb, f"check-{said.particle}", said)
    elif said.action:
        yield from _judged(f"verb:{said.action}", subject, said)
    is_there = said.action in (None, "have", "provide", "offer", "receive") or said.subject == "there"
    for noun, kind in product(filter(None, (said.subject, said.object)), ("noun", "has") if is_there else ("noun",)):
        words = [f"{kind}:{singular(ending_of(noun))}", f"{kind}:{head_of(noun)}"]
        if word := next((word for word in words if word in quality_words()), None):
            places = [*said.after(*_PLACES), _modifier(noun), said.subject if noun == said.object else None]
            yield from _judged(word, next(filter(None, map(listed_thing, places)), None), said)


def _judged(word: str, named: str | None, said: Structure) -> Iterator[Reading]:
    """The topic stands in for a pronoun or a name: "it was slow", "Ron was rude"."""
    things = [named or said.topic] if named is None or is_name(named) else [named, said.topic]
    for thing, (quality, leaning) in product(things, quality_words().get(word, [])):
        if job := quality.job_for(thing):
            listed = "{}" not in quality.job or is_name(thing)
            explicit = thing == named and (is_name(thing) or not listed)
            yield Reading(job, -leaning if said.negated else leaning, quality.job, listed, explicit=explicit)
            return


def _guest_action(said: Structure) -> Iterator[Reading]:
    """The paper's own kind of job. It is a complaint only if the guest had to do it, couldn't, or found it hard."""
    is_hard = said.governor in word_list("struggles")
    if is_hard and said.object is None:  # "the hotel was hard to find"
        said = said._replace(subject=None, object=said.subject)
    if not said.is_by_guest or said.action in word_list("empty_verbs") or not (said.action or "").isalpha():
        return
    if errand := mapping("errands").get(f"{said.action} {listed_thing(said.object)}"):
        yield Reading(errand[0], 0, ACTION, mood=errand[1])
    elif job := _verb_phrase(said):
        could_not = said.governor in word_list("hindrances") or (said.negated and _is_about_ability(said))
        mood = "could not" if could_not else "had to" if said.governor in word_list("duties") else "did"
        yield Reading(
            job, -1 if is_hard or mood != "did" else 1, ACTION, listed=job in word_list("whole_verbs"), mood=mood
        )


def _is_about_ability(said: Structure) -> bool:
    """Unlike "we didn't use the pool"."""
    return said.modal in ("can", "could") or said.governor == "able" or said.action in ("get", "receive", "sleep")


def _verb_phrase(said: Structure) -> str | None:
    thing = thing_of(said.object)
    if said.object is None or thing is None:
        return said.action if said.action in word_list("whole_verbs") else None
    if said.passive or (thing == "rooms" and said.action in word_list("light_verbs")):
        return None
    noun, article = ending_of(said.object), "the"
    if is_mass(noun):
        article = "the" if noun == "internet" else ""
    elif said.action in word_list("getting_verbs"):
        article = "" if noun != singular(noun) else "an" if noun[0] in "aeiou" else "a"
    return " ".join(filter(None, [said.action, said.particle, article, noun]))


def _modifier(phrase: str | None) -> str | None:
    """The "parking" of "parking fee"."""
    return (phrase or "").rpartition(" ")[0] or None
