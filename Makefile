# Each target sets up what it needs from Python 3.11 or later. Choose another interpreter with PYTHON=...
PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run site test exhaustive messages oldest weights study study-check

run: .venv/installed
	$(BIN)/kingsley rate --player all --deals 1000

# Writes the static site to build/site. It also needs Node.js 20 or later, with npm.
site: .venv/installed-site
	$(BIN)/python -m kingsley.browser.building build

test: .venv/installed-dev site
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python tests/compile_engine.py
	$(PYTEST)

# The larger checks against brute force, and those of array bounds. Run them after every change to a prover.
exhaustive: .venv/installed-dev site
	$(BIN)/python tests/compile_engine.py
	$(PYTEST) -m exhaustive

# The tests on the oldest versions that pyproject.toml allows. Run them after using anything new from a library.
oldest: .venv/installed-dev site
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/oldest
	$(BIN)/uv pip install --quiet --python build/oldest --resolution lowest-direct --editable '.[cluster,gym,train]'
	$(BIN)/uv pip freeze --quiet --python build/oldest --exclude-editable > build/oldest/versions.txt
	$(BIN)/uv pip install --quiet --python build/oldest --constraint build/oldest/versions.txt --editable '.[dev]'
	build/oldest/bin/python tests/compile_engine.py
	$(subst $(BIN),build/oldest/bin,$(PYTEST))

# Brings each catalogue up to date with the sentences in the source. NEW=de begins one for another language.
LOCALE := solver/kingsley/locale
messages: .venv/installed
	mkdir -p build
	cd solver/kingsley && ../../$(BIN)/pybabel --quiet extract . --mapping-file ../../pyproject.toml \
		--no-default-keywords --keywords 'tr tr_as:1c,2 tr_count:1,2 translatable' --add-location file --width 120 \
		--project Kingsley --output-file ../../build/messages.pot
	for new in $(NEW); do test -e $(LOCALE)/$$new.po || $(BIN)/pybabel init -i build/messages.pot -l $$new -o $(LOCALE)/$$new.po; done
	for file in $(LOCALE)/*.po; do $(BIN)/pybabel update -i build/messages.pot -l $$(basename $$file .po) -o $$file \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --width 120; done

# Fits the networks again, all or those that NAMES lists. Run it again to resume.
weights: .venv/installed-dev
	$(BIN)/python -m kingsley.training $(NAMES)

# Plays the whole study, and rewrites its results, notebooks and picture. Run it again to resume.
study: .venv/installed-dev
	$(BIN)/python notebooks/reproduce.py
	$(BIN)/python notebooks/render.py

study-check: .venv/installed
	$(BIN)/python notebooks/check.py

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary --editable .
	touch $@

.venv/installed-site: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary --editable '.[site]'
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary --editable '.[dev]'
	touch $@
