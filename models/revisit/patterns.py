"""Step E: patterns for a guest's own intention, on the lemmas and tags that spaCy stored.

A statement is a *frame* ("I do not think we will ever"), a *term* ("come back") and an *object* ("to this hotel").
The patterns speak only where all three are plain, and leave every other sentence to the encoder. They are regular
expressions over a sentence's lemmas, in which a past-tense verb ends in `_past` and a proper noun in `_name`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import polars as pl

from guestlens.models.revisit.normalise import KEY, squeezed, word_table

# A term that ends in "again" may have its place in the gap: "stay at this hotel again".
SEED_TERMS = (
    *("return", "revisit", "come back", "go back", "be back"),
    *(f"{verb} again" for verb in ("stay", "come", "go", "visit", "book", "use", "choose")),
)
PATTERN_CONFIDENCE = 0.9
# Above this the encoder is believed, even where the sentence looks like a literal return, a question or advice.
SURE = 0.98
# And above this, even where it has no word that looks ahead: "They have lost us".
CONFIDENT = 0.95


def _any(words: str) -> str:
    """A pattern for any of these words. A plus sign joins the words of a phrase."""
    return f"(?:{'|'.join(word.replace('+', ' ') for word in words.split())})"


_FUTURE = "will wil would shall plan hope intend intention look+forward not+wait never+again no+way"
_HEDGES = "may might maybe perhaps possibly consider not+sure unsure not+so+sure not+know"
_NEGATIONS = "not never no doubt unlikely hesitate hesitation reluctant think+twice"
_FILLERS = """
    i we be do can think that to on in of have+no any about want wish like love happy glad sure for certain likely
    def[a-z]* certainly absolutely surely probably gladly happily really ever again most very more than so also still
    both all just simply honestly personally quite totally therefore always soon without+a without"""
_FRAME_WORD = _any(f"{_FUTURE} {_HEDGES} {_NEGATIONS} {_FILLERS}")
_FRAME = re.compile(rf"(?:^|(?<= ))(?:{_FRAME_WORD}(?:_name)? )++$")
_OPENER = re.compile(rf"(?:^|\W |\b{_any('and but overall otherwise all+in time')} )$")
_VENUE = _any("hotel resort place property establishment inn motel hostel restaurant location")
_THIS_VENUE = rf"(?:this|that|the) (?:(?!other)\w+ )?{_VENUE}"
_HERE = rf"(?:here|there|it|(?:at|in|to|with) (?:they|{_THIS_VENUE})|this {_VENUE})"
_NAMED = r"(?:at |(?:in )?the |at the )(?:\w+_name )+(?:hotel )?"
_CLOSE = _any("""again soon anytime and but for+sure in+a+heartbeat without next if when because as in+the+future
    only+if unless to+stay""")
_OBJECT = re.compile(rf"(?:{_HERE} )?(?:$|[^\w\s]|{_CLOSE}\b)")
_TOWN = re.compile(rf"to {_any('the this that')} (?:\w+ )?{_any('city town island area country region')} (?:$|\W)")
_ELSEWHERE = (
    _any("stay go book choose pick try find look+for look")
    + rf" (?:{_any('at in to for')} )?"
    + rf"(?:elsewhere|(?:some|any)where else|(?:another|a different|any other) {_VENUE})"
)
_CONDITIONS = "if unless until provided only as+long+as depend except once when"
_TRAVEL = re.compile(rf"\b(?:if|when) (?:i|we) (?:ever )?{_any('be go come visit return travel find')}")
_CHANGE = re.compile(r"\b(?:only if|(?:if|provided|once|as long as) (?:they|the price|the rate|it be_past))\b")
_FIRM = re.compile(r"\b(?:(?:not|never) (?:even |ever )?|(?:def[a-z]*|certainly|absolutely) )consider")
_QUESTION = re.compile(r"(?:^|[^\w\s] |\b(?:so|but|and) )(?:would|will) (?:i|we) (?:ever )?$")
_INVERTED = re.compile(r"\b(?:never|nor|no way|no circumstance)(?: ever| again)* (?:would|will) (?:i|we) (?:ever )?$")
_ANSWERS = {
    "undecided": _any(r"maybe perhaps possibly not+sure i+be+not+sure only+if"),
    "no": _any(r"no(?!+doubt|+question) nope never not i+do+not+think+so i+doubt [a-z]*ly+not"),
    "yes": _any(r"yes absolutely def[a-z]* of+course you+bet for+sure in+a+heartbeat without+a+doubt"),
}
_TURNING = """
    not no none neither nor never nobody why like chance whether that say tell ask write hope think promise decide wish
    before than if when unless doubt reason only where which somewhere know sure"""
_PROSPECTS = f"{_FUTURE} {_HEDGES} never next future ever if should want soon year already can def[a-z]*"
# Words that may look ahead, as they are stored.
_SIGNS = """
    again back return revisit rebook repeat will wil would wo ll 'll ’ll d 'd ’d wont won wouldn wouldnt shall may might
    maybe perhaps plan hope intend intention forward wait next future never ever anymore always soon else elsewhere
    another customer choice last time year doubt unlikely possibly probably consider definitely"""
_LITERAL = re.compile(
    r"_past (?:\w+ ){0,4}(?:again|back) |\breturn_past |\b(?:upon|on|after) (?:our |my )?return "
    r"|^(?:but |and |so , )?(?:once |then |yet )?again |\breturn (?:flight|journey|ticket) "
)
_OTHERS = re.compile(r"(?:\b(?:you|they|he|she) (?:will|should|may|might) (?:(?!i |we )\w+ ){0,3}|\bplease )$")
_OWN = re.compile(r"\b(?:(?:i|we) (?:will|would|shall|be|know|do)|never again)\b")


class Match(NamedTuple):
    """What one term says in one sentence. `intent` is "asked" for "Would we go back?", and None where unclear."""

    intent: str | None
    before: str
    after: str

    @property
    def looks_ahead(self) -> bool:
        """The paper's filter: a term with a word such as "will" or "would" shortly before it."""
        return _has(f"{_FUTURE} {_HEDGES} never", " ".join(self.before.split()[-5:]))


def with_patterns(sentences: pl.DataFrame, tokens: pl.DataFrame, terms: Sequence[str] = SEED_TERMS) -> pl.DataFrame:
    """The same rows and columns, with `revisit` corrected wherever a pattern is plain."""
    signless = tokens.select(*KEY, signless=~_holds_any(_SIGNS.split()))
    verdict, confidence = pl.col("verdict"), pl.col("revisit_confidence")
    stated = verdict != "none"
    denied = ((verdict == "none") & (confidence < SURE)) | (pl.col("signless") & (confidence < CONFIDENT))
    return (
        sentences.join(read_intentions(tokens, terms), on=KEY, how="left", maintain_order="left")
        .join(signless, on=KEY, how="left", maintain_order="left")
        .with_columns(
            revisit=pl.when(stated).then(verdict).when(denied).then(pl.lit("none")).otherwise("revisit"),
            revisit_confidence=pl.when(stated).then(confidence.clip(PATTERN_CONFIDENCE)).otherwise(confidence),
        )
        .select(sentences.columns)
    )


def read_intentions(tokens: pl.DataFrame, terms: Sequence[str] = SEED_TERMS) -> pl.DataFrame:
    """The `verdict` of each sentence on which the patterns have one. An answer shares its question's."""
    lines = candidate_lines(tokens, terms)
    texts = {(review, number): line for review, number, line in lines.iter_rows()}
    verdicts: dict[tuple[str, int], str] = {}
    for (review, number), line in texts.items():
        intent = verdict_on(line, tuple(terms))
        if intent == "asked":
            intent = _answer(texts.get((review, number + 1), "")) or "none"
            if intent != "none":
                verdicts[review, number + 1] = intent
        if intent:
            verdicts.setdefault((review, number), intent)
    schema = {key: tokens.schema[key] for key in KEY} | {"verdict": pl.String()}
    return pl.DataFrame([(*key, verdict) for key, verdict in verdicts.items()], schema, orient="row")


def without_frame(phrase: str) -> str:
    """ "would definitely rebook" as the term "rebook"."""
    return re.sub(rf"^(?:{_FRAME_WORD}(?: |$))+", "", phrase)


def candidate_lines(tokens: pl.DataFrame, terms: Sequence[str]) -> pl.DataFrame:
    """The `line` of each sentence that may hold a statement, or the answer to a question about coming back."""
    cues = [term.split()[-1] for term in terms] + ["else", "elsewhere", "another", "different", "other"]
    cued = _holds_any(cues) & _holds_any(_SIGNS.split())
    asks = cued & _holds_any(["would", "will"])
    return as_lines(tokens.sort(KEY).filter(cued | asks.shift(1).over("review_id")))


def _holds_any(lemmas: list[str]) -> pl.Expr:
    return pl.col("lemmas").list.eval(pl.element().is_in(lemmas)).list.any()


def as_lines(tokens: pl.DataFrame) -> pl.DataFrame:
    word, tag = pl.col("word"), pl.col("tag")
    # The tagger takes shouted and misspelt words for names.
    name = tag.str.starts_with("NNP") & ~word.str.contains(rf"^(?:{_FRAME_WORD}|stay|again|here|there|back|return)$")
    marked = (
        pl.when((tag == "VBD") & (word != "would")).then(word + "_past").when(name).then(word + "_name").otherwise(word)
    )
    lines = word_table(tokens).with_columns(marked.alias("line")).group_by(KEY, maintain_order=True).agg("line")
    return lines.with_columns(pl.col("line").list.join(" ") + " ")


def verdict_on(line: str, terms: tuple[str, ...]) -> str | None:
    """The last statement decides, since praise may end in no; but a later unclear one leaves it to the encoder."""
    intent, found = None, list(matches(line, terms))
    for match in found:
        if match.intent not in (None, "none") or (intent and _has("but however though", match.before)):
            intent = match.intent
        elif not intent and match.intent and not _has(f"{_VENUE} stay here there", line):
            intent = "none"
    advice = found and all(_OTHERS.search(match.before) for match in found) and not _OWN.search(line)
    literal = _LITERAL.search(line) and not _has(_PROSPECTS, line)
    return intent or ("none" if advice or literal else None)


def matches(line: str, terms: tuple[str, ...]) -> Iterator[Match]:
    line = squeezed(line)
    for found in _term_pattern(terms).finditer(line):
        before, after = line[: found.start()], line[found.end() :]
        yield Match(_intent(before[-200:], after, found), before, after)


@cache
def _term_pattern(terms: tuple[str, ...]) -> re.Pattern[str]:
    gap = rf" (?:{_HERE} |{_NAMED})?(?:ever )?again"
    options = [re.escape(term).replace(r"\ again", gap) for term in sorted(terms, key=lambda term: (-len(term), term))]
    return re.compile(rf"\b(?:(?P<elsewhere>{_ELSEWHERE})|{'|'.join(options)}) ")


def _intent(before: str, after: str, term: re.Match[str]) -> str | None:
    if _INVERTED.search(before):
        return "no"
    if _QUESTION.search(before):
        question, *answer = re.split(r"[?,:-]+ |\.\.+ ", after, maxsplit=1)
        rest = "".join(answer).strip(" ?!.")
        return _answer(rest) or (None if rest or _has("no not yes", question) else "asked")
    framed = _FRAME.search(before)
    if not framed or not _has(f"{_FUTURE} {_HEDGES}", framed.group()):
        return None
    frame, lead = framed.group(), before[: framed.start()]
    # A frame inside another clause may be turned by it: "not a hotel we will revisit".
    clause = _TRAVEL.sub("", re.split(r"[^\w\s] |\bbut ", lead)[-1]).replace("_past", "")
    if not _OPENER.search(lead) and (not _has("i we", frame) or _has(_TURNING, clause)):
        return None
    if _TOWN.match(after):
        return "none"
    if not (term.group().endswith("again ") or _OBJECT.match(after)):
        return None
    if _has(_HEDGES, frame) and not _FIRM.search(frame):
        return None if term["elsewhere"] or _has("never", frame) else "undecided"
    rest = _TRAVEL.sub("", lead + after)
    if (_negations(frame) + bool(term["elsewhere"])) % 2:
        return None if _has("unless until except otherwise", rest) or _has("if for", lead) else "no"
    if _CHANGE.search(after):
        return "undecided"
    return None if _has(_CONDITIONS, rest) or _has("but though however not", after) else "yes"


def _negations(frame: str) -> int:
    """ "Can not wait" and "no doubt" negate nothing, "never never" negates once, and "not hesitate" twice."""
    frame = re.sub(r"\b(?:not wait|(?:no|without|without a|without any) doubt)\b", "", frame)
    return _has("not never no doubt unlikely", frame) + _has("hesitate hesitation reluctant think+twice", frame)


def _answer(line: str) -> str | None:
    start = re.sub(r"^(?:\W|well |oh |hmm |the answer be )+", "", squeezed(line).replace("_name", ""))
    return next((intent for intent, answer in _ANSWERS.items() if re.match(rf"{answer}\b", start)), None)


def _has(words: str, text: str) -> bool:
    return bool(_word_pattern(words).search(text))


@cache
def _word_pattern(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b{_any(words)}\b")
