PYTHON ?= python3
BIN := .venv/bin
# A file's tests stay on one worker, since they share games, boards and what is printed.
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
DRILLS := tests/real_forum tests/drills tests/scrapers/flaskbb/test_adapter.py
# The tests start many processes, each of which would compile everything anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test drills lint

demo: .venv/installed
	$(BIN)/mod demo --out demo

test: .venv/installed
	$(PYTEST) $(addprefix --ignore=,$(DRILLS))

drills: .venv/installed
	$(PYTEST) $(DRILLS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
