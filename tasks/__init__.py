"""Thin Prefect tasks: read tables, call a model, return a stored result."""
