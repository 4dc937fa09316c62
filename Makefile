# Each target sets up what it needs, in .venv. Only Python 3.11 or later and make are required,
# and npm for `lint`.
PYTHON ?= python3
BIN := .venv/bin
# The test tools are installed without bytecode, which Python then writes for the modules in use.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint api translations benchmarks reports training contree-expert no-suit-experts bidders contree-points other-machines

demo: .venv/installed
	$(BIN)/belote-sim simulate points+heuristic folk+greedy --deals 10M --seed 1 --out runs/demo --overwrite

test: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile -m "not slow"

test-slow: .venv/installed-dev
	$(BIN)/pytest -n 2 -m slow

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	node_modules/.bin/biome ci --error-on-warnings

# docs/api/, from the docstrings. A test fails when it is out of date.
api: .venv/installed-dev
	$(BIN)/python tools/api_reference.py

# The French catalogue, from the sentences in the source. A test fails on a missing translation.
translations: .venv/installed
	$(BIN)/python tools/translations.py

benchmarks: .venv/installed-dev
	$(BIN)/python -m benchmarks

# Windows under Wine, emulated ARM and the lowest versions. The script says what it needs.
other-machines: .venv/installed
	$(BIN)/python tools/other_machines.py

reports: .venv/installed
	$(BIN)/python reports/make.py

# `learned` and `expert`; see docs/training.md. Run `make bidders` after it.
training: .venv/installed
	$(BIN)/python -m training.reference runs/training
	$(BIN)/python -m training.contracts runs/training runs/training/learned.npz
	$(BIN)/python -m training.no_suit runs/training runs/training/learned.npz
	cd runs/training && cp learned.npz _expert_model.py expert.npz ../../strategies/

# Contrée's `expert`; see docs/training.md. Run `make no-suit-experts` after it.
contree-expert: .venv/installed
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m training.contree runs/training-contree
	cp runs/training-contree/contree_expert.npz strategies/

# What each `expert` knows of no trump and all trump.
no-suit-experts: export OPENBLAS_NUM_THREADS = 1
no-suit-experts: .venv/installed
	$(BIN)/python -m training.takes runs/training-all-contracts
	$(BIN)/python -m training.contree runs/training-all-contracts strategies/contree_expert.npz
	cd runs/training-all-contracts && cp expert_no_suit.npz contree_expert.npz ../../strategies/

# The recipes of `tuned` and `table`.
bidders: .venv/installed
	$(BIN)/belote-sim best-reply points+heuristic --equilibrium --name tuned --steps 10 --deals 3M --seed 1 --save strategies/tuned.py
	$(BIN)/belote-sim best-reply expert+learned --form face-up --name table --steps 6 --deals 500k --seed 1 --save strategies/table.py

# The defaults of Contrée's `points` are its best reply to `folk`, and then the best reply to that,
# rounded by hand towards the first, and with no trump worth less than the seven.
COUNT = threshold=30..90 raising=0..60 overcalling=30..90 doubling=30..110 jack=10..45 nine=5..35 \
	ace=0..25 trump=0..20 side_ace=0..20 side_ten=0..10 belote=0..30
TUNE = $(BIN)/belote-sim tune --rules contree $(addprefix --vary ,$(COUNT)) --deals 15M
contree-points: .venv/installed
	reply=$$($(TUNE) points --against folk --seed 1 --json | \
		$(BIN)/python -c 'import json, sys; print(json.load(sys.stdin)["best"]["team"])') && \
		$(TUNE) "$$reply" --against "$$reply" --seed 2

node_modules/installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile -e ".[dev]"
	touch $@ .venv/installed
