name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Another release has another clang-format and clang-tidy.
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
