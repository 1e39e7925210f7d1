"""The workflows that `scopegate init --workflow` writes. They are two, so that the gate has no `if` and only reads."""

GATE_PATH = ".github/workflows/scopegate.yml"
COMMANDS_PATH = ".github/workflows/scopegate-commands.yml"

_GATE = """\
name: scopegate
on:
  pull_request:
    types: [opened, reopened, synchronize, edited]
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
      - uses: ACTION
"""


def render(action: str) -> dict[str, str]:
    """The files by path. `action` is what follows `uses:`."""
    return {GATE_PATH: _GATE.replace("ACTION", action), COMMANDS_PATH: _COMMANDS.replace("ACTION", action)}
