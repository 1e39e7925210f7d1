PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
PIP := python -m pip install --quiet --disable-pip-version-check
# The list is complete. Left to resolve it, pip 23 ignores the pin of a package that is required with an extra.
PINNED := --no-deps --require-hashes -r requirements/dev.txt
export PATH := $(BIN):$(CURDIR)/.rig/bin:$(PATH)

.PHONY: install demo demo-dashboard test test-all test-agents test-live rig lint soak fuzz bench schema requirements

install: .venv/installed

.venv/installed: requirements/dev.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/$(PIP) $(PINNED)
	$(BIN)/$(PIP) --no-deps --no-build-isolation --editable .
	$(BIN)/python -m pip check
	touch $@

demo: install
	@$(BIN)/python -m demo

demo-dashboard: install
	@$(BIN)/python -m demo.dashboard

test: install
	$(BIN)/pytest -q -n auto -m "not rig"

test-all: install
	SCOPEGATE_TEST_RIG=1 $(BIN)/pytest -q -n auto

# Opens real pull requests in the repository SANDBOX. See docs/live.md.
test-live: install
	@$(BIN)/python -m tests.live "$(SANDBOX)" $(OPTIONS)

# The vendors' agents run in a network namespace that has only loopback, where the scripted model listens.
test-agents: install
	tests/agents/install
	unshare --map-root-user --net sh -c 'ip link set lo up && exec "$(BIN)/pytest" -q tests/agents -k "$(ONLY)"'

# Installs what test-all needs besides Python packages.
rig: install
	set -e; for script in rig/*; do "$$script"; done

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

soak: install
	$(BIN)/python -m benchmarks.soak

# atheris has wheels for few platforms, so it is not among the requirements.
fuzz: install
	$(BIN)/$(PIP) atheris==3.0.0
	$(BIN)/python -m fuzz $(ONLY)

# scopegate is timed as users install it, like its peers. An editable install starts more slowly.
bench:
	$(PYTHON) -m venv .bench/venv
	.bench/venv/bin/$(PIP) $(PINNED)
	rm -rf build && .bench/venv/bin/$(PIP) --no-deps --no-build-isolation --force-reinstall .
	.bench/venv/bin/python -m benchmarks $(ONLY)

schema: install
	$(BIN)/python -m scopegate.policy.schema > docs/scopegate.schema.json

COMPILE := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate pyproject.toml

# The Action makes no HTML, receipt, progress bar or asynchronous request, and reads no patch.
UNUSED_BY_ACTION := anyio cffi colorama cryptography jinja2 markupsafe pycparser tqdm unidiff

requirements:
	$(COMPILE) --all-extras --group dev -o requirements/dev.txt
	$(COMPILE) --extra app --constraint requirements/dev.txt -o requirements/app.txt
	$(COMPILE) --constraint requirements/dev.txt $(UNUSED_BY_ACTION:%=--no-emit-package %) -o requirements/action.txt
