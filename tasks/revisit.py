"""The steps of the revisit method."""

from guestlens.schemas.annotations import OPINIONS, SENTENCES, TOKENS
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.revisit import DOCUMENTS, INTENTS, LABEL_SENTENCES, MODELS, PROPORTIONS, TERMS, TOPICS, WORDS
from guestlens.schemas.table import Result
from guestlens.settings.revisit import ClassifierSettings, DocumentSettings, IntentSettings, TermSettings, TopicSettings
from guestlens.store.results import Stored
from guestlens.tasks.caching import cached_task
from guestlens.tasks.tables import scan, without_text


@cached_task
def grow_terms(corpus: Stored, settings: TermSettings, seed: int) -> Result:
    from guestlens.models.revisit import terms

    return Result({TERMS: terms.grow(without_text(corpus, SENTENCES), scan(corpus, TOKENS), settings, seed)})


@cached_task
def label_intents(corpus: Stored, terms: Stored, settings: IntentSettings, seed: int) -> Result:
    from guestlens.models.revisit import intents

    text = without_text(corpus, REVIEWS), corpus[SENTENCES], scan(corpus, TOKENS)
    return intents.label(*text, terms[TERMS], settings, seed)


@cached_task
def prepare_documents(
    corpus: Stored, intents: Stored, tree: AspectTree, settings: DocumentSettings, seed: int
) -> Result:
    from guestlens.models.revisit import documents

    reviews, sentences, opinions = (without_text(corpus, table) for table in (REVIEWS, SENTENCES, OPINIONS))
    text = reviews, sentences, scan(corpus, TOKENS), opinions
    return documents.prepare(*text, intents[INTENTS], intents[LABEL_SENTENCES], tree, settings, seed)


@cached_task
def fit_topics(documents: Stored, settings: TopicSettings, seed: int) -> Result:
    from guestlens.models.revisit import topics

    return topics.fit(documents[DOCUMENTS], documents[WORDS], settings, seed)


@cached_task
def describe_topics(
    corpus: Stored, stage: Stored, documents: Stored, topics: Stored, tree: AspectTree, seed: int
) -> Result:
    from guestlens.models.feedback.counts import spoken
    from guestlens.models.revisit import descriptions

    text = spoken(stage), corpus[SENTENCES], without_text(corpus, OPINIONS)
    return descriptions.describe(*text, documents[DOCUMENTS], documents[WORDS], topics.read_file, tree, seed)


@cached_task
def fit_classifiers(documents: Stored, topics: Stored, settings: ClassifierSettings, seed: int) -> Result:
    from guestlens.models.revisit import classifiers

    return classifiers.fit(documents[DOCUMENTS], topics[PROPORTIONS], settings, seed)


@cached_task
def explain_drivers(corpus: Stored, fitted: Stored, tree: AspectTree, max_changes: int, seed: int) -> Result:
    from guestlens.models.revisit import drivers

    tables = (fitted[table] for table in (DOCUMENTS, WORDS, PROPORTIONS, TOPICS, MODELS))
    return drivers.explain(without_text(corpus, OPINIONS), *tables, fitted.read_file, tree, max_changes, seed)
