# Any Python 3 will do: the set-up script finds or downloads the one in .python-version.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: book test test-quick lint setup lock

book: setup
	$(BIN)/clinsift build $(ARGS)

test: lint
	$(BIN)/pytest $(ARGS)

test-quick: setup
	$(BIN)/pytest -m "not slow" $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy

# A pyenv shim refuses to start in a directory whose .python-version is not installed, so it starts in /.
setup:
	@cd / && $(PYTHON) "$(CURDIR)/scripts/create_environment.py"

# Needs uv. Writes the latest release of each library, in one lock for every platform.
lock:
	uv pip compile pyproject.toml --extra dev --universal --upgrade \
		--no-header --no-annotate --quiet --output-file requirements.lock
