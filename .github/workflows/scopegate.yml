name: scopegate
on:
  pull_request:
    types: [opened, reopened, synchronize, edited, stacked]
  merge_group:
permissions: {contents: read, issues: read, pull-requests: read}
jobs:
  scopegate:
    runs-on: ubuntu-latest
    steps:
      # The gate is the default branch's, so that a pull request is not judged by its own code.
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] this is the default branch, checked out above
