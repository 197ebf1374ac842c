name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: Every check, with LibreOffice, Chromium and WebKit
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          # The last is the one that runs the checks. The first runs the extension's code.
          python-version: |
            3.10
            3.13
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: >-
          sudo apt-get update && sudo apt-get install -y --no-install-recommends
          libreoffice-calc python3-uno webkit2gtk-driver xvfb xauth dbus-x11
      - run: bash .ci/run

  desktop:
    name: Python ${{ matrix.python }} on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
        python: ["3.10", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest
      - run: muster convert workbooks/kestrel-pass.xlsx
