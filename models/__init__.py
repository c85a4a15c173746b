"""The methods as plain functions and estimators, with no Prefect and no workspace."""
