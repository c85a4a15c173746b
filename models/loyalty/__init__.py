"""CLIRS and CLIRS2: the smallest set of changes that lifts NPS most."""
