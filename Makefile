# Each target sets up what it needs in a virtual environment of its own.
PYTHON ?= python3

.PHONY: demo test

demo: .venv-demo/installed
	.venv-demo/bin/nomen tag docs/sample.txt

test: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports --no-cache
	.venv/bin/pytest -q -n 2 --dist loadfile

.venv-demo/installed: setup.cfg
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip install --quiet --editable .
	touch $@

.venv/installed: setup.cfg tests/constraints.txt
	$(PYTHON) -m venv .venv
	@# Most of what is installed is never imported, so it is not compiled ahead.
	.venv/bin/pip install --quiet --no-compile --constraint tests/constraints.txt --editable '.[test,onnx,neural,serve,cluster,xmi,docx]'
	@# The tests run one module of Sparv, which needs none of Sparv's many dependencies.
	.venv/bin/pip install --quiet --no-deps sparv
	touch $@
