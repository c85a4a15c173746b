"""What is particular to a language: whether it can be read, and where its sentences and words end."""

from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

import regex
import sentencex

if TYPE_CHECKING:
    from simplemma import Lemmatizer
    from spacy.tokenizer import Tokenizer
    from spacy.tokens import Span

ENGLISH = "en"
# Those of the multilingual base models' card, with Bosnian and Nynorsk, which the detector tells from their neighbours.
MULTILINGUAL = sorted(
    {
        *("ar", "bg", "bs", "ca", "cs", "da", "de", "el", "en", "es", "et", "fa", "fi", "fr", "gl", "gu", "he"),
        *("hi", "hr", "hu", "hy", "id", "it", "ja", "ka", "ko", "ku", "lt", "lv", "mk", "mn", "mr", "ms", "my"),
        *("nl", "nn", "no", "pl", "pt", "ro", "ru", "sk", "sl", "sq", "sr", "sv", "th", "tr", "uk", "ur", "vi", "zh"),
    }
)
CAPITALISED_NOUNS = frozenset({"de"})  # elsewhere, a capital inside a sentence marks a name
TITLES = frozenset({"dr", "fr", "frau", "herr", "herrn", "hr"})  # there, these do
_UNSPACED = "ja", "my", "th", "zh"
_SPACED_LETTER = regex.compile(r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Myanmar}ー]]", regex.VERSION1)


def split_sentences(paragraph: str, language: str) -> list[str]:
    return [sentence.strip() for sentence in sentencex.segment(language, paragraph)]


def whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """Widen a span to the ends of its words, in the scripts that mark them."""
    start, end = max(start, 0), min(end, len(text))
    start += len(text[start:end]) - len(text[start:end].lstrip())
    while start > 0 and _SPACED_LETTER.match(text, start - 1) and _SPACED_LETTER.match(text, start):
        start -= 1
    while end < len(text) and _SPACED_LETTER.match(text, end):
        end += 1
    return start, end


def words(text: str, language: str) -> "Span":
    """Tokens with their lemmas, but no parse. Where words aren't spaced, each character is a token."""
    doc = _tokenizer(language)(text)
    for token in doc:
        token.lemma_ = lemma(token.text, language)
    return doc[:]


def lemma(word: str, language: str) -> str:
    try:
        return _lemmatizer().lemmatize(word, language)
    except ValueError:  # it has no dictionary of this language
        return word


@cache
def _lemmatizer() -> "Lemmatizer":
    """By default it keeps eight languages' dictionaries, and a ninth among the reviews has it load them without end."""
    from simplemma import Lemmatizer
    from simplemma.strategies import DefaultStrategy, StreamDictionaryFactory

    dictionaries = StreamDictionaryFactory(cache_max_size=len(MULTILINGUAL))
    return Lemmatizer(lemmatization_strategy=DefaultStrategy(dictionary_factory=dictionaries))


@cache
def stop_words(language: str) -> frozenset[str]:
    from spacy.util import get_lang_class

    with suppress(ImportError):
        return frozenset(get_lang_class(language).Defaults.stop_words)
    return frozenset()


@cache
def _tokenizer(language: str) -> "Tokenizer":
    import spacy

    with suppress(ImportError):  # spaCy doesn't know it, or needs another package for it
        return spacy.blank("zh" if language in _UNSPACED else language).tokenizer
    return spacy.blank("xx").tokenizer
