PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test lint unit bench model constraints

demo: .venv/installed
	$(BIN)/guestlens demo

test: lint chromium
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests that need no model, server or browser.
unit: .venv/installed-dev
	$(BIN)/pytest -m "not slow"

bench: .venv/installed-dev
	$(BIN)/python benchmarks/$(or $(NAME),$(error Name a benchmark, as in: make bench NAME=annotate)).py $(ARGS)

# Train the shipped text model again. It takes hours on a CPU, and resumes where it was stopped.
model: .venv/installed
	$(BIN)/guestlens train --ship models/text/data/weights

# Pin whatever .venv holds now.
constraints:
	$(BIN)/pip freeze --exclude-editable | sed 's/+cpu$$//' > constraints.txt

# The report's tests drive a real browser.
.PHONY: chromium
chromium:
	@command -v chromium >/dev/null || { sudo=$$([ $$(id -u) = 0 ] || echo sudo); \
		$$sudo apt-get update -qq && $$sudo apt-get install -y -qq chromium >/dev/null; } \
		|| { echo "Install Chromium, and put it on the PATH as 'chromium'."; exit 1; }

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Guestlens into .venv"
	$(PIP) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable ".[dev]"
	@touch $@ .venv/installed
