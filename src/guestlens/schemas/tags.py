"""The classes that the encoder chooses between."""

# The service job map; a step's number is its position.
STEPS = (
    "None",
    "Contact or reach the hotel",
    "Communicate needs",
    "Compare and choose",
    "Book and confirm",
    "Arrive and check in",
    "Do the guest's own part",
    "Use the room and services",
    "Judge what is delivered",
    "Change the plan",
    "Get problems solved",
    "Check out",
    "Pay",
)
INTENTS = ("none", "yes", "no", "undecided")
INCIDENT_KINDS = ("injury", "hazard", "theft", "pests", "billing")  # the gravest first
# The aspect that answers for each kind: the first of these that a tree has.
INCIDENT_ASPECTS = {
    "injury": ("facilities.safety", "food.safety"),
    "hazard": ("facilities.safety",),
    "theft": ("facilities.safety",),
    "pests": ("cleanliness.pests",),
    "billing": ("value.billing",),
}
LIKELY_INCIDENT = 0.1  # how sure the encoder must be of one, by default
GENERAL = "general"  # the issue of a complaint that names nothing to fix
SURE_COMPLAINT = 0.6  # the chance that both its aspect and its issue are right

# The encoder's outputs. For a sentence: step, negative, revisit and each kind of incident, side by side.
SENTENCE_HEADS = (len(STEPS), 2, len(INTENTS), *[2] * len(INCIDENT_KINDS))
# For a token: one column for each leaf, and then three more.
LEAVES, ANY_OPINION, NEGATIVE, STRONG = slice(0, -3), -3, -2, -1
