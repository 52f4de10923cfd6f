# Each target sets up what it needs from Python 3.11 or later. Choose another interpreter with PYTHON=...
PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run test exhaustive

run: .venv/installed
	$(BIN)/kingsley rate --player all --deals 1000

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python tests/compile_engine.py
	$(PYTEST)

# The larger checks against brute force, and those of array bounds. Run them after every change to a prover.
exhaustive: .venv/installed-dev
	$(BIN)/python tests/compile_engine.py
	$(PYTEST) -m exhaustive

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
