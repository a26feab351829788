name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
          cache: pip
          cache-dependency-path: requirements.lock
      - name: Make sure that the browser tests will not be skipped
        run: chromium --version
      - name: Build the default book, for the browser tests
        run: make book
      - run: make test

  book:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 240
    env:
      CLINSIFT_DATA: ~/cohorts
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
          cache: pip
          cache-dependency-path: requirements.lock
      - run: make setup
      - name: Restore the open cohorts
        id: restored
        uses: actions/cache/restore@v6
        with:
          path: ~/cohorts
          key: cohorts-${{ hashFiles('data_schema/sources.yml') }}-
          restore-keys: cohorts-${{ hashFiles('data_schema/sources.yml') }}-
      - name: Fetch the open cohorts
        id: fetch
        run: PATH="$PWD/.venv/bin:$PATH" .github/fetch-cohorts.sh
      - name: Keep them, if there are more than before
        if: ${{ !endsWith(steps.restored.outputs.cache-matched-key, steps.fetch.outputs.present) }}
        uses: actions/cache/save@v6
        with:
          path: ~/cohorts
          key: cohorts-${{ hashFiles('data_schema/sources.yml') }}-${{ steps.fetch.outputs.present }}
      - run: make book ARGS="--profile paper"
      - name: Open every page in a browser
        run: .venv/bin/pytest tests/publish/test_browser.py
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  deploy:
    needs: [test, book]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
