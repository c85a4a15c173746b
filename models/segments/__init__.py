"""Kinds of guest, and what drives each one's satisfaction."""
