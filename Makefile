PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo serve test test-browser test-firefox test-webkit lint lint-page bench

demo: .venv/.installed
	$(BIN)/quiltsolve quilt possible mind-wrecking-sudoku
	@echo
	$(BIN)/quiltsolve patchwork best docs/midgame.json --time 1

serve: .venv/.installed
	$(BIN)/quiltsolve serve

test: .venv/.dev-installed
	$(BIN)/quiltsolve compile
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile

# docs/internals/page.md says what each browser needs. With CORE= the other two run every test as well.
CORE ?= -m core

test-browser: .venv/.dev-installed
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile tests/browser

test-firefox: .venv/.dev-installed
	PAGE_BROWSER=firefox $(BIN)/pytest -q tests/browser $(CORE)

test-webkit: .venv/.dev-installed
	PAGE_BROWSER=webkit xvfb-run -a -s "-screen 0 1400x1000x24" $(BIN)/pytest -q tests/browser $(CORE)

lint: .venv/.dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy

# Apart from `lint`, so that work on the Python needs no Node.js.
lint-page: node_modules/.installed
	npm run --silent lint

bench: .venv/.installed
	$(BIN)/pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks.patchwork_packing
	$(BIN)/python -m benchmarks.patchwork_speed
	$(BIN)/python -m benchmarks.patchwork_review
	$(BIN)/python -m benchmarks.patchwork_library
	$(BIN)/python -m benchmarks.patchwork_ledger
	$(BIN)/python -m benchmarks.startup
	$(BIN)/python -m benchmarks.quilt_speed
	$(BIN)/python -m benchmarks.quilt_patterns
	$(BIN)/python -m benchmarks.quilt_combinations
	$(BIN)/python -m benchmarks.quilt_solitaire
	$(BIN)/python -m benchmarks.quilt_designers
	$(BIN)/python -m benchmarks.proofs
	$(BIN)/python -m benchmarks.web
	$(BIN)/python -m benchmarks.openspiel

node_modules/.installed: package-lock.json
	npm ci --silent
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "quiltsolve needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev-installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch .venv/.installed $@
