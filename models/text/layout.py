"""A review's shape: its paragraphs, its lists of pros and cons, and where the guest's own words end."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

_WORDS = {
    kind: "|".join(patterns)
    for kind, patterns in yaml.safe_load((Path(__file__).parent / "data" / "layout.yaml").read_bytes()).items()
}
_HEADING = re.compile(
    r"(?:^|(?<=[.!?;|])\s*|(?<=\s)(?=[A-Z]))"
    rf"(?i:(?P<liked>{_WORDS['liked']})|(?P<disliked>{_WORDS['disliked']}))\s*:(?![-()D])"
)
_REPLY = re.compile(
    rf"(?im)(?:^|(?<=[.!?]))[ \t]*(?:{_WORDS['reply']})[ \t]*(?::|$)|^[ \t]*(?:{_WORDS['reply_line']})[ \t]*[:,]"
)
_CUT_OFF = re.compile(rf"(?i)(?:(?<=\.\.\.)|(?<=…))\s?(?:{_WORDS['cut_off']})\s*$")
_BULLET = re.compile(r"[+-](?![+\d-])")
_BULLETS = {"+": "liked", "-": "disliked"}
# "superb!Next day" and "small...but": without a space the parser sees one word.
_GLUED = re.compile(r"(?<=[a-z]{2}[.!?])(?=[A-Z])|(?<=[.!?]{2})(?=[^\W\d_])")


def paragraphs(text: str, field: str) -> Iterator[tuple[str, str]]:
    """Each of the guest's paragraphs, and the field that it counts as."""
    if reply := _REPLY.search(text):
        text = text[: reply.start()]
    lines = [" ".join(_GLUED.sub(" ", line).split()) for line in _CUT_OFF.sub("", text).splitlines()]
    # A dash is any list's bullet. It is a sign only beside a plus.
    signed = {line[0] for line in lines if _BULLET.match(line)} == set(_BULLETS)
    under, listed, after_gap = field, False, False
    for line in lines:
        if after_gap and listed and not _BULLET.match(line):  # the list is over
            under = field
        after_gap = not line
        if signed and _BULLET.match(line):
            yield line, _BULLETS[line[0]]
            continue
        position = 0
        for heading in (*_HEADING.finditer(line), None):
            if part := line[position : heading.start() if heading else None].strip():
                listed = True
                yield part, under
            if heading:
                under, listed, position = heading.lastgroup or field, False, heading.end()
