PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint lint-script bench

demo: .venv/ready
	$(BIN)/trisolve generate zen --difficulty hard --out out

test: .venv/ready-dev
	$(BIN)/pytest -q -n 2 -rfEs

lint: .venv/ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The playable page's script. This needs Node.js, and its packages also give the tests axe.
lint-script: node_modules/.package-lock.json
	npm run --silent lint

bench: .venv/ready-dev
	$(BIN)/pip install -q -e ".[bench]"
	for script in benchmarks/bench_*.py; do $(BIN)/python $$script || exit; done

# An environment that is too old, or has no pip, must not be left for the next run to take as made.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Trisolve needs Python 3.11 or later; name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# An editable install gets no bytecode from pip, and would start slowly where Python may not write any.
.venv/ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	$(BIN)/python -m compileall -q trisolve plugins/trisolve_*
	touch $@

.venv/ready-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e ".[dev]"
	$(BIN)/python -m compileall -q trisolve plugins/trisolve_*
	touch $@ .venv/ready

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
