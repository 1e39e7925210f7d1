name: CI

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions: {}

jobs:
  checks:
    runs-on: ubuntu-latest
    # As root, .ci/run installs PostgreSQL and Chromium from Debian, and act with micromamba.
    container:
      image: mambaorg/micromamba:debian12 # zizmor: ignore[unpinned-images]
      options: --user root
    permissions:
      contents: read
    steps:
      - run: apt-get update && apt-get install --yes git make npm python3-venv
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - run: bash .ci/run
