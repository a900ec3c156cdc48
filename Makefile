# Needs only make and Python 3.11 or later. Choose another with `make lab PYTHON=python3.13`.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --compile -c constraints.txt
# One test process per core, each with a thread of its own.
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n auto --maxprocesses 4

.PHONY: lab test test-site lint

lab: .venv/.course
	$(BIN)/lecturekit lab

test: .venv/.dev
	$(BIN)/python -c "import lecturekit.trees; lecturekit.trees.warm_up()"
	$(PYTEST) --dist worksteal
	$(PYTEST) --dist loadscope --nbval notebooks solutions

test-site: .venv/.dev
	$(BIN)/lecturekit book
	$(PYTEST) --dist worksteal tests/site

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

$(BIN)/pip:
	@$(PYTHON) -c "import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		'Python 3.11 or later is needed. Name one, as in: make lab PYTHON=python3.11')"
	$(PYTHON) -m venv .venv

.venv/.course: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e ".[dev]"
	touch .venv/.course $@
