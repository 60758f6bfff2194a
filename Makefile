PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
WORKERS ?= 3
ADDICTION_DATA_DIR ?= $(CURDIR)/.data
export ADDICTION_DATA_DIR

BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
NODE := $(shell command -v npm >/dev/null && command -v node)
PYTEST := $(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile

.PHONY: run dev manage test test-python test-js test-browser test-webdriver check bench

run: .venv/.run
	@exec $(BIN)/addiction serve --host $(HOST) --port $(PORT)

# The same site, on a server that takes up each change to the code.
dev: .venv/.run
	@$(BIN)/addiction migrate --verbosity 0
	@exec $(BIN)/addiction runserver $(HOST):$(PORT)

# Any `addiction` command on that site: make manage ARGS=createsuperuser
manage: .venv/.run
	@exec $(BIN)/addiction $(ARGS)

test: test-js test-python test-browser test-webdriver

test-python: .venv/.test
	$(PYTEST) -m "not browser and not webdriver" $(ARGS)

# Apart from the rest, because Playwright keeps an event loop running in the tests' thread.
test-browser: .venv/.test $(if $(NODE),node_modules/.package-lock.json)
	@$(BIN)/python -m tests.get_browser
	$(PYTEST) -m browser $(ARGS)

# Firefox and WebKit. One that is not installed is left out, and named.
test-webdriver: .venv/.test
	$(BIN)/pytest tests/webdriver $(ARGS)

test-js:
ifdef NODE
	node --test --test-reporter spec tests/js/*.test.js
else
	@echo "Left out: the JavaScript tests, because Node.js and npm are not on PATH."
	@test -z "$(CI)"
endif

check: .venv/.check .venv/.test node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/addiction makemigrations --check --dry-run
	node_modules/.bin/biome ci
	$(BIN)/python -m tests.api.browser_types --check
	node_modules/.bin/tsc

bench: .venv/.test
	$(BIN)/python -m benchmarks $(ARGS)

.venv/.pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one with: make PYTHON=python3.12")'
	@echo "Setting up .venv. This happens once, and takes about a minute."
	@$(PYTHON) -m venv .venv
	@$(PIP) install "pip>=25.1"
	@touch $@

.venv/.run: .venv/.pip requirements.txt pyproject.toml
	@$(PIP) install --editable .
	@touch $@

.venv/.test .venv/.check: .venv/.%: .venv/.run
	@$(PIP) install --group $*
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund
