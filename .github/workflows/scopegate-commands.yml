name: scopegate commands
on:
  issue_comment:  # zizmor: ignore[dangerous-triggers] nothing from the pull request is run
    types: [created]
permissions: {}
jobs:
  command:
    if: github.event.issue.pull_request && contains(github.event.comment.body, '/scopegate')
    runs-on: ubuntu-latest
    permissions:
      actions: write  # to run the gate's job again
      contents: read
      issues: read
      pull-requests: write  # to answer the command
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] this is the default branch, checked out above
