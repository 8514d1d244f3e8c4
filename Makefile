PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PYTEST := $(BIN)/python -m pytest --numprocesses logical
# Some containers set this, and each of the tests' processes would then compile the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-windows test-webkit test-oldest test-wheels lint bench docs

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

test-oldest: $(VENV)/.dev
	.ci/oldest $(ARGS)

test-wheels: $(VENV)/.dev
	.ci/wheels

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks $(ARGS)

docs: $(VENV)/.docs
	$(BIN)/python -m sphinx --fail-on-warning --fresh-env --quiet docs build/docs
	@echo "Open build/docs/index.html"

# An environment is made anew if its Python is too old or gone, or if it was left half made.
IS_NEW_ENOUGH := import sys; sys.version_info >= (3, 11) or sys.exit(1)
ifneq ($(shell $(BIN)/python -c "$(IS_NEW_ENOUGH); import pip; print('ok')" 2>/dev/null),ok)
.PHONY: $(VENV)/pyvenv.cfg
endif

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c "$(IS_NEW_ENOUGH)" || { \
	  echo "boerenstats needs Python 3.11 or later, and $(PYTHON) is older or missing."; \
	  echo "Install one from python.org, and name it like this:"; \
	  echo "boerenstats vraagt Python 3.11 of nieuwer, en $(PYTHON) is ouder of ontbreekt."; \
	  echo "Installeer er een van python.org, en noem die zo:"; \
	  echo "    make $(MAKECMDGOALS) PYTHON=python3.13"; \
	  exit 1; } >&2
	$(PYTHON) -m venv $(if $(wildcard $@),--clear) $(VENV)

$(VENV)/.run: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --editable .
	touch $@

$(VENV)/.dev: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ $(VENV)/.run

$(VENV)/.docs: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[docs]"
	touch $@ $(VENV)/.run
