name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # The last release is taken from the history.
          fetch-depth: 0
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: bash .ci/run
        env:
          # Ubuntu's AppArmor gives the runner's Chrome a sandbox, and its Chromium none.
          CHROMIUM: google-chrome

  # These runners have no GPU, so they build everything and run the tests that need none.
  others:
    strategy:
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --workspace --examples --all-features --locked
      - run: cargo test --test apps --all-features --locked
