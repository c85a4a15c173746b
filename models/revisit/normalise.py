"""Step A: stored lemmas in one spelling, with contractions expanded and stretched words mended."""

import re
from string import ascii_lowercase

import polars as pl

KEY = ("review_id", "sentence")

# spaCy leaves "wo n't", "would nt" and "'d"; exports that strip punctuation leave "wouldn t" and "i ll".
_STUMPS = {
    **dict.fromkeys(("wo", "won", "win"), "will"),
    **dict.fromkeys(("ca", "can"), "can"),
    **dict.fromkeys(("sha", "shan"), "shall"),
    **dict.fromkeys(("don", "didn", "doesn"), "do"),
    **dict.fromkeys(("isn", "aren", "wasn", "weren"), "be"),
    **dict.fromkeys(("haven", "hasn", "hadn"), "have"),
    **{f"{verb}n": verb for verb in ("would", "could", "should")},
}
_ENDINGS = {"ll": "will", "d": "would", "ve": "have", "m": "be", "re": "be"}
_STRETCHED = "|".join(f"{letter}{{3}}" for letter in ascii_lowercase)
_RUN = re.compile(r"([a-z])\1{2,}")


def word_table(tokens: pl.DataFrame) -> pl.DataFrame:
    """One row for each token, in order: its sentence's key, `word` (a lemma), `pos` and `tag`."""
    word = pl.col("word")
    return (
        tokens.lazy()
        .filter(pl.col("lemmas").list.len() > 0)
        .select(*KEY, word="lemmas", pos="pos", tag="tags")
        .explode("word", "pos", "tag")
        .with_columns(word.str.strip_chars().str.replace_all("['’‘`´]", ""))
        .filter(word != "")
        .with_columns(
            word=pl.when(word.is_in(list(_STUMPS)) & nearby(1).is_in(["t", "nt", "not"]))
            .then(word.replace(_STUMPS))
            .when((word == "nt") | ((word == "t") & nearby(-1).is_in(list(_STUMPS))))
            .then(pl.lit("not"))
            .when(nearby(-1).is_in(["i", "we", "you", "they"]))
            .then(word.replace(_ENDINGS))
            .otherwise(word)
        )
        .collect()
    )


def nearby(offset: int) -> pl.Expr:
    """In a word table, the `word` that many places further on; null outside the sentence."""
    same_sentence = pl.all_horizontal(pl.col(name).shift(-offset) == pl.col(name) for name in KEY)
    return pl.when(same_sentence).then(pl.col("word").shift(-offset))


def unstretched(words: pl.Series) -> pl.Series:
    """ "gooood" as "good", and "sooo" as "so": whichever of the two spellings these words use more."""
    counts = dict(words.value_counts().iter_rows())
    distinct = words.unique()
    spellings = {
        word: max(squeezed(word), _RUN.sub(r"\1\1", word), key=lambda spelling: counts.get(spelling, 0))
        for word in distinct.filter(distinct.str.contains(_STRETCHED))
    }
    return words.replace(spellings) if spellings else words


def squeezed(text: str) -> str:
    return _RUN.sub(r"\1", text)


def plain_sentences(tokens: pl.DataFrame) -> pl.DataFrame:
    """Each sentence's `words`, without digits, links, emoticons or punctuation."""
    words = word_table(tokens).filter(pl.col("word").str.contains(r"^\p{L}+$"))
    return words.with_columns(words=unstretched(words["word"])).group_by(KEY, maintain_order=True).agg("words")
