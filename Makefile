PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e
MANUAL := PATH="$(abspath $(BIN)):$$PATH" $(BIN)/python -m tools.manual

# Every worker process imports the package, which is slow without cached bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: reproduce reproduce-all test test-differential test-rivals test-oldest test-manual manual docs bench install

reproduce: install
	$(BIN)/nnn reproduce table1

reproduce-all: reproduce $(VENV)/installed-peers
	$(BIN)/nnn reproduce preconditioning
	$(BIN)/nnn reproduce beyond
	$(BIN)/nnn reproduce stack
	$(BIN)/nnn reproduce hundreds
	$(BIN)/nnn reproduce tabarena

test: $(VENV)/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

# Every estimator, splitter and table against scikit-learn; `make test` takes a sample.
test-differential: $(VENV)/installed-test
	NNN_WHOLE_GRID=1 $(BIN)/pytest -n auto --maxprocesses 4 tests/learners/test_differential.py

# The adapters of the models that need torch, which is too large to install for every test run.
test-rivals: $(VENV)/installed-test-rivals
	$(BIN)/pytest -n auto --maxprocesses 4 tests/learners/test_rivals.py

# The tests, with every lower bound of pyproject.toml installed. It needs Python 3.11 or 3.12.
test-oldest:
	$(PYTHON) -m venv $(VENV)-oldest
	$(PYTHON) tools/lower_bounds.py > $(VENV)-oldest/bounds.txt
	$(VENV)-oldest/bin/python -m pip install --quiet -c $(VENV)-oldest/bounds.txt -e '.[test]'
	$(VENV)-oldest/bin/pytest -n auto --maxprocesses 4

# Runs the manual's examples, and rewrites its generated parts. PAGES=README.md does only those.
manual: $(VENV)/installed-docs
	$(MANUAL) $(PAGES)

test-manual: $(VENV)/installed-docs
	$(MANUAL) --check $(PAGES)

# Builds site/. Material would otherwise warn of a later MkDocs.
docs: $(VENV)/installed-docs
	NO_MKDOCS_2_WARNING=1 $(BIN)/python -m mkdocs build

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
