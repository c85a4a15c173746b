"""A review's shape: its paragraphs, its lists of pros and cons, and where the guest's own words end."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

_WORDS = {
    kind: f"(?i:{'|'.join(patterns)})"
    for kind, patterns in yaml.safe_load((Path(__file__).parent / "data" / "layout.yaml").read_bytes()).items()
}
# A heading starts a sentence, or has a capital. It ends in a colon or a dash, or stands alone on its line.
_HEADING = re.compile(
    r"(?:^|(?<=[.!?;|])\s*|(?<![A-Z])(?<!(?i:not ))(?<!(?i:no |so ))(?=[A-Z]))"
    rf"(?:(?P<liked>{_WORDS['liked']})|(?P<disliked>{_WORDS['disliked']}))(?:\s*:(?![-()D])|\s+[-–](?=\s))"
    rf"|^(?:(?P<liked_line>{_WORDS['liked']})|(?P<disliked_line>{_WORDS['disliked']}))$"
)
# A guest, too, may write "Manager's response: a shrug". The business's own is courteous.
_REPLY = re.compile(
    rf"(?m)(?:^|(?<=[.!?]))[ \t]*{_WORDS['reply']}[ \t\r]*(?::|$)"
    rf"|^[ \t]*{_WORDS['perhaps_reply']}[ \t]*[:,]\s*{_WORDS['courtesy']}\b"
)
_CUT_OFF = re.compile(rf"(?:(?<=\.\.\.)|(?<=…))\s?{_WORDS['cut_off']}\s*$")
_BULLET = re.compile(r"[+-](?![+\d-])")
_BULLETS = {"+": "liked", "-": "disliked"}
# Past the sentence that holds its thirtieth word, a section has usually turned back into the story.
_SECTION = re.compile(r"(?:\S+ ){29,}?\S*[.!?] ")
# "superb!Next day" and "small...but": without a space the parser sees one word.
_GLUED = re.compile(r"(?<=[a-z]{2}[.!?])(?=[A-Z])|(?<=[.!?]{2})(?=[^\W\d_])")


def paragraphs(text: str, field: str) -> Iterator[tuple[str, str]]:
    """Each of the guest's paragraphs, and the field that it counts as."""
    if reply := _REPLY.search(text):
        text = text[: reply.start()]
    lines = [" ".join(_GLUED.sub(" ", line).split()) for line in _CUT_OFF.sub("", text).splitlines()]
    headings = [list(_HEADING.finditer(line)) for line in lines]
    # Pros alone may be followed by cons under some other heading, which would then pass for praise.
    if not any(_field_of(heading) == "disliked" for found in headings for heading in found):
        headings = [[] for _ in lines]
    # A dash is any list's bullet. It is a sign only beside a plus.
    signed = {line[0] for line in lines if _BULLET.match(line)} == set(_BULLETS)
    under, listed, after_gap = field, False, False
    for line, its_headings in zip(lines, headings, strict=True):
        if after_gap and listed and not _BULLET.match(line):  # the list is over
            under = field
        after_gap = not line
        if signed and _BULLET.match(line):
            yield line, _BULLETS[line[0]]
            continue
        position = 0
        for heading in (*its_headings, None):
            part = line[position : heading.start() if heading else None].strip()
            if under != field and (section := _SECTION.match(part)):
                yield section[0].strip(), under
                part, under = part[section.end() :], field
            if part:
                listed = True
                yield part, under
            if heading:
                under, listed, position = _field_of(heading), False, heading.end()


def _field_of(heading: re.Match[str]) -> str:
    return str(heading.lastgroup).removesuffix("_line")
