name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - name: Install micromamba
        run: |
          "$CONDA/bin/conda" create --yes --quiet --prefix "$RUNNER_TEMP/mamba" --override-channels --channel conda-forge micromamba
          echo "$RUNNER_TEMP/mamba/bin" >> "$GITHUB_PATH"
      - run: make test
        env:
          REQUIRE_BROWSER: "1"
      - run: make lint
      - run: make platforms OPTIONS="-k 'nbgrader or collaborating'"
      - run: make installs ONLY="wheel conda oldest colab"
      - run: make site
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: site
