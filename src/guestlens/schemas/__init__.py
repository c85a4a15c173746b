"""One declared schema for each table."""
