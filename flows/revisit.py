"""What makes guests say that they will, or won't, come back?"""

from prefect import flow

from guestlens.schemas.annotations import OPINIONS, SENTENCES, TOKENS
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.revisit import INTENTS, LABEL_SENTENCES, PROPORTIONS
from guestlens.settings.revisit import RevisitSettings
from guestlens.store.results import Stored
from guestlens.tasks.revisit import (
    describe_topics,
    explain_drivers,
    fit_classifiers,
    fit_topics,
    grow_terms,
    label_intents,
    prepare_documents,
)


@flow
def revisit(corpus: Stored, feedback: Stored, tree: AspectTree, settings: RevisitSettings, seed: int) -> Stored:
    text, opinions = corpus.only(REVIEWS, SENTENCES, TOKENS), corpus.only(REVIEWS, SENTENCES, OPINIONS)
    terms = grow_terms(corpus.only(SENTENCES, TOKENS), settings.terms, seed)
    intents = label_intents(text, terms, settings.intent, seed)
    documents = prepare_documents(
        text | opinions, intents.only(INTENTS, LABEL_SENTENCES), tree, settings.documents, seed
    )
    topics = fit_topics(documents, settings.topics, seed)
    described = describe_topics(opinions, feedback, documents, topics, tree, seed)
    classifiers = fit_classifiers(documents, topics.only(PROPORTIONS), settings.classifier, seed)
    drivers = explain_drivers(
        corpus.only(OPINIONS), documents | topics | described | classifiers, tree, settings.max_changes, seed
    )
    return terms | intents | documents | topics | described | classifiers | drivers
