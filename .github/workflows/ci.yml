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
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: make test
        env:
          REQUIRE_BROWSER: "1"
      - run: make lint
      - run: make platforms OPTIONS="-k nbgrader"
      - run: make installs ONLY="wheel conda oldest colab"
      - run: make site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: site
