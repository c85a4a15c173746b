"""What the topic models read: hotel classes, the split into training and test reviews, and each sentence's words."""

from pathlib import Path

import polars as pl

from guestlens.errors import Skip
from guestlens.models.batches import Frame, in_batches
from guestlens.models.revisit.normalise import KEY, nearby, unstretched, word_table
from guestlens.models.revisit.sampling import held_out, shuffled
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.revisit import CLASSES, DOCUMENTS, WORDS
from guestlens.schemas.table import Result
from guestlens.settings.revisit import DocumentSettings

POOLED = "all"
COMPLAINT_MARK, ASPECT_MARK = "-", "#"
MIN_OF_EACH = 20
STOP_WORDS = [
    word
    for line in (Path(__file__).parent / "data" / "stop_words.txt").read_text(encoding="utf-8").splitlines()
    for word in line.partition("#")[0].split()
]


def prepare(
    reviews: pl.DataFrame,
    sentences: pl.DataFrame,
    tokens: Frame,
    opinions: pl.DataFrame,
    intents: pl.DataFrame,
    label_sentences: pl.DataFrame,
    tree: AspectTree,
    settings: DocumentSettings,
    seed: int,
) -> Result:
    classes = plan_classes(intents, settings.min_for_class)
    returns = pl.col("intent").replace_strict({"yes": True, "no": False}, default=None)
    documents = (
        intents.join(classes.drop_nulls("model"), on="hotel_class")
        .join(reviews.select("review_id", "trip_type"), on="review_id")
        .select("review_id", "hotel", "year", "trip_type", hotel_class="model", returns=returns)
    )
    part = (
        pl.when(held_out(settings.test_share, ["hotel_class", "returns"]))
        .then(pl.lit("test"))
        .otherwise(pl.lit("train"))
    )
    documents = shuffled(documents, seed).with_columns(part=pl.when(pl.col("returns").is_not_null()).then(part))

    readable = (
        sentences.select(KEY).join(documents, on="review_id", how="semi").join(label_sentences, on=KEY, how="anti")
    )
    if settings.opinions_only:
        judging = pl.concat([opinions.select(KEY), sentences.filter("negative").select(KEY)])
        readable = readable.join(judging, on=KEY, how="semi")
    words = _content_words(readable, tokens, documents, tree)
    if settings.mark_complaints:
        marked = pl.col("words").list.eval(pl.element() + COMPLAINT_MARK)
        words = words.join(sentences.select(*KEY, "negative"), on=KEY)
        words = words.select(*KEY, words=pl.when("negative").then(marked).otherwise("words"))
    if settings.aspect_words:
        words = _with_aspects(words, opinions.join(readable, on=KEY, how="semi"))
    return Result({CLASSES: classes, DOCUMENTS: documents.sort("review_id"), WORDS: words.sort(KEY)})


def plan_classes(intents: pl.DataFrame, min_for_class: int) -> pl.DataFrame:
    """Classes keep their own models where at least two can, and the rest are skipped. Otherwise all are pooled."""
    answers = [(pl.col("intent") == answer).sum().alias(answer) for answer in ("yes", "no")]
    yes, no = intents.select(answers).row(0)
    if min(yes, no) < MIN_OF_EACH:
        raise Skip(
            f"{yes:,} of {len(intents):,} reviews say that the guest would come back, and {no:,} that they wouldn't. "
            f"It takes {MIN_OF_EACH} of each to tell what makes the difference."
        )
    classes = intents.group_by("hotel_class").agg(answers).sort("hotel_class")
    if len(classes) == 1:
        return classes.with_columns(model="hotel_class", note=None)
    enough = pl.min_horizontal("yes", "no") >= min_for_class
    thin = pl.format(
        f"Only {{}} guests say yes and {{}} say no, and a model needs {min_for_class} of each", "yes", "no"
    )
    if len(classes.filter(enough)) >= 2:
        return classes.with_columns(model=pl.when(enough).then("hotel_class"), note=pl.when(~enough).then(thin + "."))
    note = (
        pl.when(enough).then(pl.lit("The other classes have too few reviews for models of their own")).otherwise(thin)
    )
    return classes.with_columns(model=pl.lit(POOLED), note=note + ", so the classes are pooled.")


def is_written(word: str) -> bool:
    """Whether a guest wrote it, or it stands for an aspect."""
    return not word.startswith(ASPECT_MARK)


def _with_aspects(words: pl.DataFrame, opinions: pl.DataFrame) -> pl.DataFrame:
    """Each opinion is a word of its sentence too. "Mould on the tiles" and "hair in the bath" share no other, and
    a sentence that isn't English has no other."""
    sign = pl.when(pl.col("score") < 0).then(pl.lit(COMPLAINT_MARK)).otherwise(pl.lit(""))
    judged = opinions.group_by(KEY).agg(aspects=(ASPECT_MARK + pl.col("aspect") + sign).unique().sort())
    both = pl.concat_list(pl.col("words").fill_null([]), pl.col("aspects").fill_null([]))
    return words.join(judged, on=KEY, how="full", coalesce=True).select(*KEY, words=both)


def _content_words(readable: pl.DataFrame, tokens: Frame, documents: pl.DataFrame, tree: AspectTree) -> pl.DataFrame:
    """Nouns, verbs, adjectives and adverbs, without stop words and names. "Not friendly" is one word."""
    word, pos = pl.col("word"), pl.col("pos")
    # The tagger takes "WiFi" for a name, and a hotel may be called "Breakfast Suites".
    known = word.is_in([seed for leaf in tree.leaves.values() for seed in leaf.seeds])
    kept = pos.is_in(["NOUN", "VERB", "ADJ", "ADV", "PROPN"]) & word.str.contains(r"^\p{L}{3,30}$")
    negated = (pos == "ADJ") & pl.any_horizontal(nearby(step).is_in(["not", "never"]) for step in (-1, -2))
    negated &= ~nearby(-1).is_in(["only", "just"]).fill_null(False)  # "not only clean"
    words = pl.concat(
        word_table(some.join(keys, on=KEY, how="semi").sort(KEY))
        .with_columns(negated=negated)
        .filter(kept)
        .select(*KEY, "word", "negated", name=(pos == "PROPN") & ~known)
        for keys, some in in_batches(readable, tokens)
    )
    words = words.with_columns(word=unstretched(words["word"])).filter(~word.is_in(STOP_WORDS))

    # A name typed in lower case is known by the training reviews that capitalise it.
    training = words.select("review_id", "word", "name").join(
        documents.filter(pl.col("part") == "train"), on="review_id", how="semi"
    )
    names = training.group_by("word").agg(pl.col("name").mean()).filter(pl.col("name") > 0.5)
    own_hotel = documents.select("review_id", word=pl.col("hotel").str.to_lowercase().str.extract_all(r"\p{L}+"))
    return (
        words.filter(~pl.col("name"))
        .join(names, on="word", how="anti", maintain_order="left")
        .join(own_hotel.explode("word").filter(~known), on=["review_id", "word"], how="anti", maintain_order="left")
        .group_by(KEY, maintain_order=True)
        .agg(words=pl.when("negated").then("not " + word).otherwise(word))
    )
