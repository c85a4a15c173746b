"""What must not be passed on: contact and card numbers in quotes, and other hotels' reviews in one hotel's report."""

import re

import polars as pl

from guestlens.schemas.annotations import QUOTE

_EMAIL = re.compile(r"[\w.+%-]{1,64} ?@ ?[\w-]+(?:\.[\w-]+)+")
_NUMBER = re.compile(r"\+?\(?\d(?:[\s().\-–/]{0,3}\d){6,}")
_DATE = r"(?:\d\d?[./-]\d\d?[./-](?:19|20)?\d\d|(?:19|20)\d\d(?:[./-]\d\d?[./-]\d\d?)?|\d\d?\.\d\d)"
_DATES = re.compile(rf"\(?{_DATE}(?:[\s\-–/]+{_DATE})?")
_NOT_GUESTS_WORDS = r".*_ids?|hotels?|peers|system|parameters|conditions|changes"
_WORTH_A_LOOK = r"@|\d(?:\D{0,3}\d){6}"


def masked(text: str) -> str:
    """Hide e-mail addresses, phone numbers and card numbers. The length is kept, so that highlights stay in place."""
    text = _EMAIL.sub(lambda match: "•" * len(match[0]), text)
    return _NUMBER.sub(lambda match: match[0] if _DATES.fullmatch(match[0]) else re.sub(r"\d", "•", match[0]), text)


def mask_quotes(frame: pl.DataFrame) -> pl.DataFrame:
    """Mask every quote, and every other text that may be made of guests' words, such as a topic's terms."""
    for name, dtype in frame.schema.items():
        inner = dtype.inner if isinstance(dtype, pl.List) else dtype
        if inner == QUOTE or (inner == pl.String and not re.fullmatch(_NOT_GUESTS_WORDS, name)):
            cells = frame[name] if dtype == inner else frame[name].explode()
            texts = cells.struct.field("text") if inner == QUOTE else cells
            if masks := {text: masked(text) for text in texts.filter(texts.str.contains(_WORTH_A_LOOK))}:
                cell = pl.col(name) if dtype == inner else pl.element()
                cell = (
                    cell.struct.with_fields(pl.field("text").replace(masks)) if inner == QUOTE else cell.replace(masks)
                )
                frame = frame.with_columns(cell if dtype == inner else pl.col(name).list.eval(cell))
    return frame


def own_reviews_only(frame: pl.DataFrame, hotel: str, review_ids: pl.Series) -> pl.DataFrame:
    """Drop other hotels' rows, and their quotes and review ids from the chain's rows."""
    own = review_ids.implode()
    for name, dtype in frame.schema.items():
        column = pl.col(name)
        if name == "hotel":
            frame = frame.filter(column.is_null() | (column == hotel))
        elif name == "review_id":
            frame = frame.with_columns(pl.when(column.is_in(own)).then(column))
        elif name.endswith("_ids"):
            frame = frame.with_columns(column.list.filter(pl.element().is_in(own)))
        elif dtype == QUOTE:
            frame = frame.with_columns(pl.when(column.struct.field("review_id").is_in(own)).then(column))
        elif dtype == pl.List(QUOTE):
            frame = frame.with_columns(column.list.filter(pl.element().struct.field("review_id").is_in(own)))
    return frame
