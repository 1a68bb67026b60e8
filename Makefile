PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

# Every worker process imports the package, which is slow without cached bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: reproduce reproduce-all test bench install

reproduce: install
	$(BIN)/nnn reproduce table1

reproduce-all: reproduce $(VENV)/installed-peers
	$(BIN)/nnn reproduce preconditioning
	$(BIN)/nnn reproduce beyond
	$(BIN)/nnn reproduce stack
	$(BIN)/nnn reproduce hundreds

test: $(VENV)/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto --maxprocesses 4

# PARTS="mdl growth" runs only those.
bench: $(VENV)/installed-bench
	$(BIN)/python -m benchmarks $(PARTS)

install: $(VENV)/installed

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into $(VENV) ..."
	@$(INSTALL) .
	@touch $@

$(VENV)/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing the $* extra into $(VENV) ..."
	@$(INSTALL) '.[$*]'
	@touch $@
