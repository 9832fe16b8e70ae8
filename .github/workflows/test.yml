name: test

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
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'macOS'
        run: brew install micromamba
      - run: scripts/test

  # The browser tests and the linters use Debian 12's packages, and Node.js 20.
  checks:
    runs-on: ubuntu-latest
    container:
      image: node:20-bookworm
      options: --init # collects the processes that the tests leave without a parent
    timeout-minutes: 60
    env:
      CCACHE_DIR: /tmp/ccache
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the linters ask git what has changed
      - uses: actions/cache@v4
        with:
          path: ${{ env.CCACHE_DIR }}
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run "$BASE"
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
