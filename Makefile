PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PYTEST := $(BIN)/python -m pytest --numprocesses logical

.PHONY: run test test-slow test-windows test-webkit lint bench

run: $(VENV)/.run
	$(BIN)/python -m boerenstats $(ARGS)

test: lint
	$(PYTEST) -m "not slow" --dist loadgroup $(ARGS)

test-slow: $(VENV)/.dev
	$(PYTEST) -m slow --dist worksteal $(ARGS)

test-windows: $(VENV)/.dev
	.ci/windows $(ARGS)

test-webkit: $(VENV)/.dev
	.ci/webkit $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks $(ARGS)

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ $(VENV)/.run
