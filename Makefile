# Each target does its own set-up, in .venv and .vm. ARGS goes to the command: make play ARGS=617

PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint bench sweep book lines puzzles journey stress emulate pictures flash vm

play: .venv/installed
	$(BIN)/pocket-freecell play $(ARGS)

flash: .venv/installed
	$(BIN)/pocket-freecell flash $(ARGS)

# Many tests start Python anew, and should not compile the game each time.
test: export PYTHONDONTWRITEBYTECODE =
test: .venv/installed-dev
	@$(MAKE) --no-print-directory vm || echo "Going on without the VM: its tests will skip."
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: .venv/installed-dev vm
	$(BIN)/python -m tools.bench $(ARGS)

sweep: .venv/installed-dev
	$(BIN)/python -m tools.sweep $(ARGS)

book: .venv/installed-dev
	$(BIN)/python -m tools.book $(ARGS)

lines: .venv/installed-dev
	$(BIN)/python -m tools.lines $(ARGS)

puzzles: .venv/installed-dev
	$(BIN)/python -m tools.puzzles $(ARGS)

journey: .venv/installed-dev
	$(BIN)/python -m tools.journey $(ARGS)

stress: .venv/installed-dev
	$(BIN)/python -m tools.stress $(ARGS)

emulate: .venv/installed-dev
	@$(BIN)/python -m tools.emulate --firmware "$(FIRMWARE)" $(ARGS)

pictures: .venv/installed-dev
	$(BIN)/python -m tools.pictures $(ARGS)

vm:
	@[ -n "$$FREECELL_VM" ] || .vm/micropython -c pass 2>/dev/null || tools/get-vm .vm

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "This needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
