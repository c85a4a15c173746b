"""Reading reviews: the spaCy parse, the encoder and its training."""
