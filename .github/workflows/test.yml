# The quick checks, on each system that `npm start` is meant for. .ci/run has the slow ones, and needs Linux.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci --ignore-scripts --no-audit --no-fund
      - run: npm run lint
      - run: npm run build
      - name: The built command reads a piped map, and its server answers
        shell: bash
        run: |
          node dist/cli/main.js simulate --map - --seconds 1 < <(cat tests/golden/v2/yard.bsp)
          node dist/cli/main.js serve --host 127.0.0.1 --port 8080 &
          curl --fail --retry 10 --retry-connrefused http://127.0.0.1:8080/health
          kill $!
      # The match between two browsers needs WebGL, which these machines may lack.
      - run: npx vitest run --project unit --project app
