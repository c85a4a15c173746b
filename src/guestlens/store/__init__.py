"""The workspace on disk: reviews, annotations and cached results."""
