PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# With worksteal a worker runs neighbouring tests, so a module's fixtures are seldom set up twice.
PYTEST := $(BIN)/python -m pytest --dist worksteal

.PHONY: play test quick lint catalogue bench lock

play: .venv/.play
	@$(BIN)/minipoly

test: .venv/.dev
	$(PYTEST) -n 2 $(ARGS)

# A third worker uses the time in which the others wait.
quick: export FEWER_EXAMPLES = 1
quick: .venv/.dev
	$(PYTEST) -n 3 -m "not (browser or postgres or proxy)" $(ARGS)

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# Collects every message of the server and the clients. See docs/develop/catalogue.md.
catalogue: .venv/.dev
	$(BIN)/python -m tests.catalogue.extract

# Linux and Node only. See docs/develop/performance.md.
bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks.peers --repeat 5
	$(BIN)/python -m tests.benchmarks.scale
	$(BIN)/python -m tests.benchmarks.bystander

# Pins every package, for all systems, after a change to pyproject.toml. Needs uv.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --extra postgres --no-header
lock:
	$(COMPILE) --output-file requirements.lock
	$(COMPILE) --group dev --constraint requirements.lock --no-annotate --output-file requirements-dev.lock

.venv/.made:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "minipoly needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.play: .venv/.made pyproject.toml requirements.lock
	@echo "Installing minipoly into .venv (only needed once)..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock --editable .
	@touch $@

.venv/.dev: .venv/.made pyproject.toml requirements-dev.lock
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement requirements-dev.lock --editable .
	@touch $@ .venv/.play

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
