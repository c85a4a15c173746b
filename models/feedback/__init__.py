"""The one source of every count, quote and NPS gain."""
