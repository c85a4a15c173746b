"""The words and phrases of complaints, which anchor a discovered issue, name it and become its seeds."""

from collections.abc import Iterable

import polars as pl
import regex
from gensim.models import Phrases

from guestlens.models.text.languages import CAPITALISED_NOUNS, ENGLISH, TITLES, lemma, stop_words

MIN_PHRASE_USES, MIN_PHRASE_NPMI = 2, 0.3
MIN_LETTERS = 3
MIN_LEMMATISED = 1000  # words of a language, for its dictionary to be worth loading
_WORD = r"\p{L}[\p{L}\p{M}]*"
_ADDRESS = r"\S*(?:@|\d|www\.|://)\S*"  # no part of an address or a number may pass for a word

_word, _term, _row = pl.col("word"), pl.col("term"), pl.col("row")


class Vocabulary:
    """A term is a word's lemma, or two that gensim takes for a phrase. Its forms are how guests wrote it."""

    def __init__(self, sentences: pl.DataFrame, complaints: int) -> None:
        """The terms are those of the first sentences, which are the `complaints`, and are looked for in all."""
        words = _content_words(sentences.select("text", "language").with_row_index("row").head(complaints))
        self.uses = pl.concat([words["row", "term", "form"], _phrases(words)]).unique(maintain_order=True)
        self._spaced = " " + sentences["text"].str.to_lowercase().str.extract_all(_WORD).list.join(" ") + " "

    def holders(self, terms: Iterable[str]) -> pl.DataFrame:
        """Each `row` among all the sentences that holds one of these terms, with the `term` and its `form`."""
        forms = self.uses.filter(_term.is_in(list(terms)))["term", "form"].unique()
        patterns = pl.lit((" " + forms["form"].unique() + " ").implode())
        found = pl.select(form=pl.lit(self._spaced).str.extract_many(patterns, overlapping=True))
        pairs = found.with_row_index("row").filter(pl.col("form").list.len() > 0).explode("form")
        return pairs.with_columns(pl.col("form").str.strip_chars()).join(forms, on="form").unique().sort(pl.all())


def span(text: str, form: str) -> tuple[int, int]:
    found = regex.search(r"(?<!\p{L})" + r"\P{L}+".join(form.split()) + r"(?!\p{L})", text, regex.IGNORECASE)
    return found.span() if found else (0, len(text))


def _content_words(sentences: pl.DataFrame) -> pl.DataFrame:
    """All but stop words and proper names, each with the stop words that stand `between` it and the last."""
    words = (
        sentences.select("row", "language", word=pl.col("text").str.replace_all(_ADDRESS, "").str.extract_all(_WORD))
        .filter(_word.list.len() > 0)
        .explode("word")
        .with_columns(form=_word.str.to_lowercase(), place=pl.row_index())
    )
    form, language = pl.col("form"), pl.col("language")
    distinct = words.select(
        form, language, reduced=(pl.len().over(language) >= MIN_LEMMATISED) | (language == ENGLISH)
    ).unique()
    lemmas = pl.Series([_content_lemma(*each) for each in distinct.iter_rows()], dtype=pl.String)
    # A name is never written in lower case. Where nouns aren't either, only a title gives it away.
    is_common = (_word == form).any().over("term") | language.is_in(CAPITALISED_NOUNS)
    return (
        words.join(distinct.with_columns(term=lemmas), on=["form", "language"], maintain_order="left")
        .with_columns(two_back=form.shift(2), one_back=form.shift())
        .filter(_term.is_not_null(), is_common, ~pl.col("one_back").is_in(TITLES).fill_null(False))
    )


def _content_lemma(word: str, language: str, reduced: bool) -> str | None:
    if len(word) < MIN_LETTERS or word in stop_words(language):
        return None
    return lemma(word, language).lower() if reduced else word


def _phrases(words: pl.DataFrame) -> pl.DataFrame:
    """Up to two stop words may stand inside one: "carte pour les serviettes"."""
    sentences = words.group_by("row", maintain_order=True).agg("term")["term"].to_list()
    phrases = Phrases(sentences, MIN_PHRASE_USES, MIN_PHRASE_NPMI, scoring="npmi", delimiter=" ").export_phrases()
    gap, form = pl.col("place").diff(), pl.col("form")
    between = pl.when(gap > 2).then("two_back"), pl.when(gap > 1).then("one_back")
    pairs = words.select(
        "row",
        term=pl.when(_row == _row.shift(), gap <= 3).then(_term.shift() + " " + _term),
        form=pl.concat_str(form.shift(), *between, form, separator=" ", ignore_nulls=True),
    )
    return pairs.filter(_term.is_in(list(phrases)))
