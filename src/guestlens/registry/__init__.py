"""Fitted models as immutable versions in MLflow's registry."""
