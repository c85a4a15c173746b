"""Tables of the revisit method.

Its facts are `auc` (the test AUC of each modelled class), `yes` and `no` (reviews that state each intention) and
`drivers` (how many were found). Where too few guests state an intention the method is skipped, but its result still
holds TERMS, INTENTS, LABELLERS and RATES.

`hotel_class` is "2-3" (below 4 stars), "4-5" or "unclassed". In the tables of topics and models it names a model, and
is "all" where thin classes were pooled. `topic` is a key within a class: show `name`, never the number.
A SHAP value is in log-odds of coming back, so a negative one pushes towards "no".
"""

import polars as pl

from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.table import Table, with_interval

_IDS = pl.List(pl.String)
_WORDS = pl.List(pl.String)
_TOPIC = {"hotel_class": pl.String, "topic": pl.Int32}

# The seed terms and their neighbours in Word2Vec, for the t-SNE picture. At most about 150 rows.
TERMS = Table(
    "revisit_terms",
    {
        "term": pl.String,  # lemmas, joined by spaces
        "role": pl.String,  # "seed", "grown" (it feeds the patterns) or "neighbour" (similar, but not used)
        "round": pl.Int32,  # in which it joined the list: 0 for a seed, null for a neighbour
        "similarity": pl.Float64,  # cosine to the seeds; null for a seed that is too rare to have a vector
        "mentions": pl.Int64,
        "x": pl.Float64,  # t-SNE; null where there is too little text
        "y": pl.Float64,
    },
)

# One row for each review whose text was read.
INTENTS = Table(
    "revisit_intents",
    {
        "review_id": pl.String,
        "intent": pl.String,  # "yes", "no", "undecided" or "none"
        "paper_intent": pl.String,  # by the paper's labeller: "yes", "no" or "none"; null where it can't be trained
        "hotel": pl.String,
        "hotel_class": pl.String,
        "year": pl.Int32,
        "quote": QUOTE,  # the sentence that decided `intent`; null for "none"
    },
)

# Sentences that speak of coming back, or that the selected labeller read. Topics never see them.
LABEL_SENTENCES = Table("revisit_label_sentences", {"review_id": pl.String, "sentence": pl.Int32}, published=False)

# The two labellers side by side.
LABELLERS = Table(
    "revisit_labellers",
    {
        "labeller": pl.String,  # "encoder" (with the patterns) or "paper" (learned from ratings)
        "selected": pl.Boolean,
        "yes": pl.Int64,
        "no": pl.Int64,
        "undecided": pl.Int64,
        "scored": pl.Int64,  # reviews with a clear rating and an intention that the paper's labeller didn't train on
        **with_interval("agrees_with_rating"),  # share of `scored`
        "agrees_with_other": pl.Float64,  # share of the reviews that both call yes or no
    },
)

# A null `hotel_class`, `hotel` or `year` means all of them.
RATES = Table(
    "revisit_rates",
    {
        "level": pl.String,  # "chain", "year", "class", "class_year" (the paper's trend figure) or "hotel"
        "hotel_class": pl.String,
        "hotel": pl.String,
        "year": pl.Int32,
        "reviews": pl.Int64,  # whose text was read
        "yes": pl.Int64,
        "no": pl.Int64,
        "undecided": pl.Int64,
        **with_interval("revisit_rate", "non_revisit_rate"),  # yes, and no, as shares of `reviews`
        **with_interval("would_return"),  # yes as a share of yes and no
    },
)

# What became of each hotel class.
CLASSES = Table(
    "revisit_classes",
    {
        "hotel_class": pl.String,
        "yes": pl.Int64,
        "no": pl.Int64,
        "model": pl.String,  # the `hotel_class` of its model; null where it was skipped
        "note": pl.String,  # why it was pooled or skipped, as a sentence; else null
    },
)

# The reviews of the modelled classes.
DOCUMENTS = Table(
    "revisit_documents",
    {
        "review_id": pl.String,
        "hotel_class": pl.String,
        "hotel": pl.String,
        "year": pl.Int32,
        "trip_type": pl.String,
        "returns": pl.Boolean,  # null where the guest says neither yes nor no
        "part": pl.String,  # "train", "test", or null with `returns`
    },
    published=False,
)

# Their sentences, as the topic models read them.
WORDS = Table("revisit_words", {"review_id": pl.String, "sentence": pl.Int32, "words": _WORDS}, published=False)

# Each review's topic proportions, in the order of `topic`.
PROPORTIONS = Table(
    "revisit_proportions", {"review_id": pl.String, "proportions": pl.List(pl.Float32)}, published=False
)

# The search over the number of topics: coherence against exclusivity, with the chosen point marked.
TOPIC_SEARCH = Table(
    "revisit_topic_search",
    {
        "hotel_class": pl.String,
        "topics": pl.Int32,
        "coherence": pl.Float64,  # means over topics; higher is better for all three
        "exclusivity": pl.Float64,
        "held_out_likelihood": pl.Float64,  # for each word
        "chosen": pl.Boolean,
    },
)

TOPICS = Table(
    "revisit_topics",
    {
        **_TOPIC,
        "name": pl.String,  # unique within a class, such as "Noise (criticised): wall, hear, thin"
        "aspect": pl.String,  # null where no one aspect stands out
        "tone": pl.String,  # "complaint", "praise" or "neutral"
        "words": _WORDS,  # by FREX: frequent and exclusive
        "frequent_words": _WORDS,
        "prevalence": pl.Float64,  # mean share of a review
        "coherence": pl.Float64,
        "exclusivity": pl.Float64,
        "quotes": pl.List(QUOTE),
    },
)

# How a topic's share of a review moves with the covariates.
TOPIC_EFFECTS = Table(
    "revisit_topic_effects",
    {
        **_TOPIC,
        "name": pl.String,
        "covariate": pl.String,  # "year" or "trip_type"
        "level": pl.String,  # the trip type, against all other guests; null for year, whose effect is for one year
        "reviews": pl.Int64,
        **with_interval("effect"),
    },
)

# One classifier for each class, scored on the 30% of reviews that nothing was fitted or selected on.
MODELS = Table(
    "revisit_models",
    {
        "hotel_class": pl.String,
        "train": pl.Int64,
        "test": pl.Int64,
        "test_no": pl.Int64,
        "topics": pl.Int32,
        "selected_topics": pl.List(pl.Int32),  # left by feature elimination
        "parameters": pl.String,  # the six tuned hyperparameters, as JSON
        "threshold": pl.Float64,  # the probability below which a review is called "no"
        **with_interval("accuracy"),
        "majority_accuracy": pl.Float64,  # of always giving the commoner answer
        "f_score": pl.Float64,  # for yes, as in the paper
        "f_score_no": pl.Float64,
        **with_interval("auc", "hotel_auc", "logistic_auc"),  # hotel_auc: whole hotels held out; null with too few
        "untuned_auc": pl.Float64,
        "roc": pl.List(pl.Struct({"false_positive": pl.Float64, "true_positive": pl.Float64})),  # at most 101 points
        "informative": pl.Boolean,  # better than chance; if not, the class has no drivers, reasons or counterfactuals
    },
)

# Topics whose association with intention holds on the test reviews, the most important first in each class.
DRIVERS = Table(
    "revisit_drivers",
    {
        **_TOPIC,
        "rank": pl.Int32,  # from 1
        "name": pl.String,
        "aspect": pl.String,
        "direction": pl.String,  # "away" (more of the topic goes with no) or "back"
        **with_interval("importance"),  # mean absolute SHAP value
        "reviews": pl.Int64,  # that dwell on the topic and say yes or no
        **with_interval("would_return"),  # among those
        "would_return_otherwise": pl.Float64,
        "factor": pl.String,  # "basic", "performance" or "excitement"
        **with_interval("penalty", "reward"),  # log-odds lost with a complaint, and won with praise, on its subject
        "asymmetry": pl.Float64,  # from -1 (only a penalty) to 1 (only a reward)
        "trend": pl.List(pl.Struct({"share": pl.Float64, "shap": pl.Float64})),  # the dependence plot's line
        "quotes": pl.List(QUOTE),
        "review_ids": _IDS,  # of `reviews`
    },
)

# Points of the summary and dependence plots: at most 250 test reviews for each of a class's first 12 drivers.
SHAP_POINTS = Table(
    "revisit_shap_points",
    {
        **_TOPIC,
        "review_id": pl.String,
        "share": pl.Float32,  # of the topic in the review: the dependence plot's x
        "percentile": pl.Float32,  # of that share, from 0 to 1: the summary plot's colour
        "shap": pl.Float32,
    },
)

# The reasons for any one review, whether or not it states an intention. It grows with the data: not for the page.
REASONS = Table(
    "revisit_reasons",
    {
        "review_id": pl.String,
        "hotel_class": pl.String,
        "part": pl.String,  # "train", "test", or null where the guest says neither yes nor no
        "probability": pl.Float32,  # of saying yes rather than no
        "reasons": pl.List(pl.Struct({"name": pl.String, "share": pl.Float32, "shap": pl.Float32})),  # largest five
    },
)

# The best one, two and three changes for each class. A change brings a complaint down to its level among guests who
# say yes; a review is turned where the model called it "no" and now calls it "yes".
COUNTERFACTUALS = Table(
    "revisit_counterfactuals",
    {
        "hotel_class": pl.String,
        "changes": pl.Int32,
        "topics": pl.List(pl.Int32),  # all complaint topics on `aspects`
        "names": _WORDS,  # of each aspect's largest topic
        "aspects": _WORDS,
        "no_reviews": pl.Int64,  # test reviews that say no; the changes were chosen on the training ones
        "turned": pl.Int64,
        **with_interval("share"),
        "review_ids": _IDS,  # of `turned`
    },
)
