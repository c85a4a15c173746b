"""Outcome-driven innovation: which guest needs are important and unmet."""
