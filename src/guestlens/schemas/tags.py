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

# The encoder's outputs. For a sentence: step, negative and revisit, side by side.
SENTENCE_HEADS = (len(STEPS), 2, len(INTENTS))
# For a token: one column for each leaf, and then three more.
LEAVES, ANY_OPINION, NEGATIVE, STRONG = slice(0, -3), -3, -2, -1
