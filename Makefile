# Needs only Python 3.11+ and make. If uv is missing, it is installed into .tools/.
PYTHON ?= python3
UV := $(shell command -v uv || echo .tools/bin/uv)

.PHONY: run test lint

# make run ARGS="--host 0.0.0.0"
run: | $(UV)
	$(UV) run --locked --no-dev $(if $(DATABASE_URL),--extra postgres) soft17 serve $(ARGS)

test: | $(UV)
	$(UV) run --locked pytest --numprocesses 2 --dist loadfile $(ARGS)

# Biome needs Node.js; nothing else does.
lint: node_modules | $(UV)
	$(UV) run --locked ruff check
	$(UV) run --locked ruff format --check
	$(UV) run --locked mypy
	$(UV) run --locked lint-imports
	$(UV) run --locked python manage.py makemigrations --check --dry-run --settings tests.settings
	npx --no-install biome ci --error-on-warnings

node_modules: package-lock.json
	npm ci
	touch $@

# Debian's Python may have pip without venv, or venv without pip.
.tools/bin/uv:
	$(PYTHON) -m pip install --quiet --target .tools uv 2>/dev/null \
		|| ($(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv)
