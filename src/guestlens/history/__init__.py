"""From a chain's exports, month after month, to its reviews and hotels. Plain functions on frames."""
