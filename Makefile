PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
DEBIAN := .venv-debian
NEWEST := .venv-3.13
PYTHON_3_13 ?= python3.13

.PHONY: run test test-debian test-3.13 lint bench

run: $(VENV)/.app
	$(BIN)/python -m streamlit run app.py $(ARGS)

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

# Debian 12's own Python is 3.11.2, whose regular expressions differ from those of 3.11.5 and later.
test-debian: $(DEBIAN)/.core
	$(DEBIAN)/bin/python -m pytest tests/core/formats tests/core/editing tests/core/factors pgm_core $(ARGS)

# qti2txt, which reads the question banks back, needs this version.
test-3.13: $(NEWEST)/.app
	$(NEWEST)/bin/python -m pytest tests/browser/test_pages.py -k "deep_link or alarm" $(ARGS)
	$(NEWEST)/bin/python -m pytest tests/banks/by_qti2txt.py $(ARGS)

lint: $(VENV)/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks.inference $(ARGS)
	$(BIN)/python -m benchmarks.queries
	$(BIN)/python -m benchmarks.loopy
	$(BIN)/python -m benchmarks.lifted
	$(BIN)/python -m benchmarks.hacp_views
	$(BIN)/python -m benchmarks.course
	$(BIN)/python -m benchmarks.homework
	$(BIN)/python -m benchmarks.scaling
	$(BIN)/python -m benchmarks.reading
	$(BIN)/python -m benchmarks.clicks
	$(BIN)/python -m benchmarks.hall
	$(BIN)/python -m benchmarks.hall link
	$(BIN)/python -m benchmarks.hall barley
	$(BIN)/python -m benchmarks.rush

$(VENV)/.app: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "PGM Lab needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -r requirements.txt
	@touch $@

$(VENV)/.dev: $(VENV)/.app requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@touch $@

$(VENV)/.bench: $(VENV)/.dev requirements-bench.txt
	$(BIN)/python -m pip install --quiet -r requirements-bench.txt
	@touch $@

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

$(NEWEST)/.app: requirements.txt
	$(PYTHON_3_13) -m venv $(NEWEST)
	$(NEWEST)/bin/python -m pip install --quiet -r requirements.txt pytest hypothesis playwright qti2txt
	@touch $@

$(DEBIAN)/.core: requirements.txt
	/usr/bin/python3 -m venv $(DEBIAN)
	$(DEBIAN)/bin/python -m pip install --quiet -c requirements.txt numpy scipy networkx pandas threadpoolctl \
		lark pydantic charset-normalizer defusedxml rpds-py pytest hypothesis jsonschema
	@touch $@
