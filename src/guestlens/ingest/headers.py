"""Headers of several rows, as Qualtrics and SurveyMonkey write them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from guestlens.ingest.names import known_roles, words

Cells = Sequence[str]

_CODE = re.compile(r"Q(ID)?\d+\S*", re.IGNORECASE)
# Qualtrics words its own columns in the account's language, but never changes their codes.
_OWN_COLUMNS = {
    "StartDate": "Start Date",
    "EndDate": "End Date",
    "RecordedDate": "Recorded Date",
    "Status": "Response Type",
    "ResponseId": "Response ID",
    "UserLanguage": "User Language",
    "Finished": "Finished",
    "Progress": "Progress",
    "Duration (in seconds)": "Duration (in seconds)",
    "LocationLatitude": "Location Latitude",
    "LocationLongitude": "Location Longitude",
}
_PLAIN_ANSWER = {"response", "open-ended response"}


@dataclass(frozen=True)
class Header:
    names: list[str]
    aliases: list[str]  # what the top row alone calls each column, such as Q1
    rows: range  # its place among the first rows
    tool: str | None


def stacked_header(top: Sequence[Cells]) -> Header | None:
    """`top` are an export's first rows, with empty cells as ""."""
    for place in range(len(top) - 1):
        width = max(map(len, top[place : place + 3]))
        first, second, third = ([*row, *[""] * (width - len(row))] for row in [*top[place : place + 3], []][:3])
        if _is_import_ids(second):
            return Header(first, first, range(place, place + 2), "Qualtrics")
        if _is_import_ids(third) or _asks_the_codes(first, second, third):
            names = [_telling(code, question) for code, question in zip(first, second, strict=True)]
            is_qualtrics = _is_import_ids(third) or "response id" in map(words, names)
            rows = range(place, place + 2 + _is_import_ids(third))
            return Header(names, first, rows, "Qualtrics" if is_qualtrics else None)
        if _lists_items(first, second, third):
            tool = "SurveyMonkey" if _PLAIN_ANSWER & {cell.lower() for cell in second} else None
            return Header(_with_items(first, second), first, range(place, place + 2), tool)
    return None


def _is_import_ids(row: Cells) -> bool:
    return 2 * sum("ImportId" in cell for cell in row) > max(sum(map(bool, row)), 1)


def _asks_the_codes(codes: Cells, questions: Cells, answers: Cells) -> bool:
    """A row of codes, a row that words them, and then an answer in figures."""
    if not all(_is_words(cell) for cell in (*codes, *questions) if cell) or codes == questions:
        return False
    if sum(words(code) == words(question) != "" for code, question in zip(codes, questions, strict=True)) >= 3:
        return any(
            code and not known_roles(code) and " " in question for code, question in zip(codes, questions, strict=True)
        )
    asked = [
        (question, answer)
        for code, question, answer in zip(codes, questions, answers, strict=True)
        if _CODE.fullmatch(code)
    ]
    return all(question for question, _ in asked) and any(
        question.count(" ") >= 2 and (answer.isdigit() or question.endswith("?")) for question, answer in asked
    )


def _lists_items(questions: Cells, items: Cells, answers: Cells) -> bool:
    """The second row is empty under the respondent's details, and names each question's items."""
    if sum(map(bool, questions)) < 2 or not all(_is_words(cell) for cell in questions if cell):
        return False
    if _PLAIN_ANSWER & {cell.lower() for cell in items}:
        return not items[0] or items[0].lower() in _PLAIN_ANSWER
    spread = [item for question, item in zip(questions, items, strict=True) if item and not question]
    has_details = bool(questions[0] and not items[0] and answers[0]) and sum(map(bool, questions)) >= 3
    return (
        has_details
        and bool(spread)
        and (words(questions[0]) == "respondent id" or all(map(_is_words, filter(None, items))))
    )


def _with_items(questions: Cells, items: Cells) -> list[str]:
    names, asked = [], ""
    for question, item in zip(questions, items, strict=True):
        asked = question or asked
        names.append(f"{asked} - {item}" if item and item.lower() not in _PLAIN_ANSWER else question)
    return names


def _telling(code: str, question: str) -> str:
    """The question, unless the author's own tag says more, as "NPS" may."""
    if code.endswith("_NPS_GROUP") and not question.endswith("Group"):
        return code
    if code in _OWN_COLUMNS:
        return _OWN_COLUMNS[code]
    is_tag = not _CODE.fullmatch(code) and known_roles(code) & {"recommend", "rating", "hotel", "chain"}
    return code if not question or (is_tag and not words(code).endswith("group")) else question


def _is_words(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]", cell)) and not re.match(r"\d+[-/.]\d+[-/.]\d", cell)
