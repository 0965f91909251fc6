PYTHON ?= python3
BIN := .venv/bin
LESSONS := $(sort $(wildcard notebooks/[0-9][0-9]_*.ipynb))
COLLABORATING := tests/browser/test_keeping_work.py::test_a_reload_brings_back_the_widget_or_else_its_picture[collaborating]

.PHONY: lab test platforms lint notebooks site site-test handout bench installs animation

lab: .venv/lab-installed
	$(BIN)/jupyter lab --allow-root --ServerApp.root_dir=notebooks \
		--LabApp.default_url=/lab/tree/$(notdir $(firstword $(LESSONS))) $(LAB_OPTIONS)

# Two workers, each with one BLAS thread so that they do not fight over cores. A file's tests stay together.
test: .venv/dev-installed
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadfile --no-loadscope-reorder -rfEs \
		--deselect '$(COLLABORATING)' --nbval --nbval-current-env tests $(LESSONS)

platforms: .venv/dev-installed .venv/classroom .venv/collaboration .venv/geckodriver
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadfile tests/platforms '$(COLLABORATING)' $(OPTIONS)

lint: .venv/dev-installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	npm run --silent check

notebooks: .venv/lab-installed
	$(BIN)/python -m tools.save_lessons $(LESSONS)

site: .venv/site-installed node_modules/.package-lock.json
	$(BIN)/python -m website site $(SITE_OPTIONS)

site-test: .venv/dev-installed site .venv/geckodriver
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist worksteal tests/website/built

handout: .venv/lab-installed
	$(BIN)/overfitting-lab handout --no-solutions

bench: .venv/dev-installed .venv/classroom .venv/proxy node_modules/.package-lock.json
	$(BIN)/python -m benchmarks $(ONLY)

installs: .venv/dev-installed
	$(BIN)/python -m tools.try_installs $(ONLY)

animation: .venv/dev-installed
	$(BIN)/python -m tools.record_animation docs/overfit.gif

# Kept apart, because it changes how JupyterLab saves. One browser test turns it on.
.venv/collaboration: | .venv/dev-installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-warn-script-location --prefix $@ jupyter-collaboration

# Kept apart, because nbgrader adds its menus to JupyterLab.
.venv/classroom: | .venv/dev-installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-warn-script-location --prefix $@ \
		nbgrader jupyterhub

# JupyterHub's usual proxy.
.venv/proxy: | $(BIN)/pip
	npm install --silent --no-audit --no-fund --prefix $@ configurable-http-proxy

# Debian has no package of Firefox's driver.
.venv/geckodriver: | $(BIN)/pip
	micromamba create --yes --quiet --prefix $(abspath $@) --override-channels --channel conda-forge geckodriver

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

# Written so that any Python can run it, however old.
REQUIRE_PYTHON = -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
	"Python 3.11 or later is needed, but %s is %s. $(1)" % (sys.executable, sys.version.split()[0]))'

$(BIN)/pip:
	@$(PYTHON) $(call REQUIRE_PYTHON,Name a newer one: make lab PYTHON=python3.13)
	$(PYTHON) -m venv .venv

.venv/%-installed: pyproject.toml | $(BIN)/pip
	@$(BIN)/python $(call REQUIRE_PYTHON,Delete the folder .venv and try again.)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[$*]"
	touch $@ $(if $(filter dev,$*),.venv/lab-installed .venv/site-installed)
