# Needs only Python 3.11+ and make. If uv is missing, it is installed into .tools/.
PYTHON ?= python3
UV := $(shell command -v uv || echo .tools/bin/uv)

.PHONY: run test test-rest test-all bundles catalogues lint lint-types lint-python lint-scripts wheels

run: | $(UV)
	@$(if $(ARGS),,echo 'To add a flag: make run ARGS="--host 0.0.0.0"')
	$(UV) run --locked --no-dev $(if $(DATABASE_URL),--extra postgres) soft17 serve $(ARGS)

# Four workers keep two cores busy, as tests of a real room spend much of their time waiting.
# xdist's own order would leave the files with one long test until last.
PYTEST = $(UV) run --locked pytest --numprocesses 4 --dist loadfile --no-loadscope-reorder
MARKED = browser or services or slow

test: | $(UV)
	$(PYTEST) -m "not ($(MARKED))" $(ARGS)

# What `test` leaves out: JavaScript, browsers, PostgreSQL, Redis, proxies and the fault runs.
test-rest: node_modules | $(UV)
	node --import ./tests/js/english.mjs --test tests/js/*.test.mjs
	$(PYTEST) -m "$(MARKED)" $(ARGS)

test-all: test test-rest

# Run it after editing a script or style sheet, and commit what it writes.
bundles: node_modules
	node bundle.mjs

# Run it after changing a message or a translation, and commit what it writes.
catalogues: | $(UV)
	$(UV) run --locked python catalogues.py

lint: lint-types lint-python lint-scripts

# It takes longest, so `make --jobs` should start it first.
lint-types: | $(UV)
	$(UV) run --locked mypy

lint-python: | $(UV)
	$(UV) run --locked ruff check
	$(UV) run --locked ruff format --check
	$(UV) run --locked lint-imports
	$(UV) run --locked python manage.py makemigrations --check --dry-run --settings tests.settings
	$(UV) run --locked python catalogues.py --check

lint-scripts: node_modules
	npx --no-install biome ci --error-on-warnings
	node tests/floor/check.mjs static
	node tests/types/check.mjs
	node bundle.mjs --check

# A dry run: would the locked packages install on each of these, with no compiler?
PLATFORMS = x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc \
	x86_64-manylinux_2_28 aarch64-manylinux_2_28
PYTHONS = 3.11 3.12 3.13 3.14
OLDEST_MACOS = 11.0
wheels: | $(UV)
	@locked=$$($(UV) export --locked --no-dev --extra postgres --no-emit-project --quiet) \
	&& for platform in $(PLATFORMS); do for python in $(PYTHONS); do \
		echo "Wheels for Python $$python on $$platform"; \
		echo "$$locked" | MACOSX_DEPLOYMENT_TARGET=$(OLDEST_MACOS) $(UV) pip install \
			--quiet --dry-run --no-build --target .tools/empty --requirements - \
			--python-platform $$platform --python-version $$python || exit 1; \
	done; done

node_modules: package-lock.json
	npm ci
	touch $@

# Debian's Python may have pip without venv, or venv without pip.
.tools/bin/uv:
	$(PYTHON) -m pip install --quiet --target .tools uv 2>/dev/null \
		|| ($(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv)
