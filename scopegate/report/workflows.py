"""The workflows that `scopegate init --workflow` writes. They are two, so that the gate has no `if` and only reads."""

GATE_PATH = ".github/workflows/scopegate.yml"
COMMANDS_PATH = ".github/workflows/scopegate-commands.yml"

_GATE = """\
name: scopegate
on:
  pull_request:
    types: [opened, reopened, synchronize, edited, stacked]
  merge_group:
permissions: {contents: read, issues: read, pull-requests: read}
jobs:
  scopegate:  # require this check, and add no `if`, `needs` or `paths`: a skipped job passes
    runs-on: ubuntu-latest
    steps:
      - uses: ACTION
"""

_COMMANDS = """\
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
      - uses: ACTION
"""


def render(action: str) -> dict[str, str]:
    """The files by path. `action` is what follows `uses:`."""
    return {GATE_PATH: _GATE.replace("ACTION", action), COMMANDS_PATH: _COMMANDS.replace("ACTION", action)}
