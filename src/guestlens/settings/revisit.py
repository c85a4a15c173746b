"""Settings of the revisit method."""

from typing import Literal

from pydantic import Field

from guestlens.settings.base import Settings


class TermSettings(Settings):
    dimensions: int = Field(100, ge=10, le=1000, description="Size of a Word2Vec vector; the paper has 300.")
    max_words: int = Field(150_000, ge=1000, description="Word2Vec reads a sample of about this many words.")
    neighbours: int = Field(50, ge=1, le=500, description="Similar phrases that are tried for each term.")


class IntentSettings(Settings):
    labeller: Literal["encoder", "paper"] = Field(
        "encoder", description="The encoder with the patterns, or the paper's labeller, which learns from ratings."
    )
    min_confidence: float = Field(0.7, ge=0, le=1, description="A less certain sentence states no intention.")


class DocumentSettings(Settings):
    min_for_class: int = Field(60, ge=20, description="Yeses, and noes, that a hotel class needs for its own model.")
    test_share: float = Field(0.3, ge=0.2, le=0.5, description="Share of the reviews that is kept for testing.")
    opinions_only: bool = Field(True, description="Topics read only sentences that judge something or complain.")
    mark_complaints: bool = Field(True, description="Tell a word in a complaint from the same word elsewhere.")
    aspect_words: bool = Field(True, description="Each aspect that a sentence judges counts as one of its words.")


class TopicSettings(Settings):
    count: int | None = Field(None, ge=2, le=100, description="A fixed number of topics, in place of the search.")
    max_count: int = Field(50, ge=2, le=100, description="The most topics that the search tries, given enough reviews.")
    candidates: int = Field(4, ge=1, le=50, description="How many numbers of topics the search tries.")
    max_vocabulary: int = Field(5000, ge=100, le=50_000, description="Only this many of the commonest words are kept.")
    fill_to: int = Field(2500, ge=0, description="Reviews with no answer top up the training reviews to this many.")
    max_reviews: int = Field(20_000, ge=100, description="Topics are fitted on at most this many training reviews.")


class ClassifierSettings(Settings):
    trials: int = Field(8, ge=1, le=243, description="Points of the hyperparameter grid that are tried; 243 is all.")
    folds: int = Field(3, ge=2, le=10, description="Folds of the cross-validation on the training reviews.")


class RevisitSettings(Settings):
    terms: TermSettings = TermSettings()
    intent: IntentSettings = IntentSettings()
    documents: DocumentSettings = DocumentSettings()
    topics: TopicSettings = TopicSettings()
    classifier: ClassifierSettings = ClassifierSettings()
    max_changes: int = Field(3, ge=1, le=5, description="The most changes in one counterfactual.")
