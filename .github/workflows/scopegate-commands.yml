name: scopegate commands
on:
  issue_comment:  # zizmor: ignore[dangerous-triggers] nothing from the pull request is run
    types: [created]
  pull_request_review:
    types: [submitted, dismissed]
  pull_request_review_comment:
    types: [created]
permissions: {}
jobs:
  command:
    if: >-
      (github.event.issue.pull_request || github.event.pull_request) &&
      (contains(github.event.comment.body, '/scopegate') || contains(github.event.review.body, '/scopegate') ||
      github.event.review.state == 'approved' || github.event.review.state == 'changes_requested' ||
      github.event.action == 'dismissed')
    runs-on: ubuntu-latest
    permissions:
      actions: write  # to run the gate's job again
      contents: read
      issues: read
      pull-requests: write  # to answer the command
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] this is the default branch, checked out above
