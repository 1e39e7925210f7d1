"""What a runner gives a step, and what it makes of the step's log and files."""

import json
import re
import tempfile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

ROOT = Path(__file__).parents[2]


class Command(NamedTuple):
    name: str
    properties: dict
    data: str


class Step:
    """The surroundings of one step, on the newest event of its kind unless given a payload."""

    def __init__(self, repo, event="pull_request", payload=None, **permissions):
        github = repo.github
        self.event, self.folder = event, Path(tempfile.mkdtemp(prefix="step-", dir=github.root))
        (self.folder / "event.json").write_text(
            json.dumps(payload or github.webhooks.last(event.removesuffix("_target")))
        )
        (self.folder / "temp").mkdir()
        self.addresses = {
            "GITHUB_REPOSITORY": repo.full_name,
            "GITHUB_SERVER_URL": github.url,
            "GITHUB_API_URL": github.api_url,
            "GITHUB_GRAPHQL_URL": github.graphql_url,
        }
        self.env = self.addresses | {
            "GITHUB_TOKEN": repo.actions_token(**permissions),
            "GITHUB_EVENT_NAME": event,
            "GITHUB_EVENT_PATH": str(self.folder / "event.json"),
            "GITHUB_OUTPUT": str(self.folder / "output"),
            "GITHUB_STEP_SUMMARY": str(self.folder / "summary"),
            "RUNNER_TEMP": str(self.folder / "temp"),
        }
        self.status, self.log = None, ""

    @property
    def outputs(self):
        return dict(line.split("=", 1) for line in (self.folder / "output").read_text().splitlines())

    @property
    def summary(self):
        return (self.folder / "summary").read_text()

    @property
    def report(self):
        return json.loads(Path(self.outputs["report"]).read_text())

    @property
    def blocking(self):
        """The codes of the findings that block, by rule and path."""
        held = [f for f in self.report["findings"] if f["level"] in ("review", "forbid") and not f["approval"]]
        return {(finding["rule"], finding["path"]): finding["code"] for finding in held}

    @property
    def codes(self):
        return " ".join(self.blocking.values())

    @property
    def commands(self):
        return commands_in(self.log)

    @property
    def errors(self):
        return "\n".join(command.data for command in self.commands if command.name == "error")


def commands_in(log):
    """As the runner reads them: `::` after leading space, or else `##[` anywhere in the line."""
    commands, resume = [], None
    for line in re.split(r"\r\n|\r|\n", log):
        found = re.match(r"\s*::(\S+?)(?: (.*?))?::(.*)", line) or re.search(r"##\[([^ \]]+) ?(.*?)\](.*)", line)
        if found and resume:
            resume = None if found[1] == resume else resume
        elif found and found[1] == "stop-commands":
            resume = found[3]
        elif found:
            pairs = (pair.split("=", 1) for pair in (found[2] or "").split(",") if "=" in pair)
            commands.append(Command(found[1], {name: unquote(value) for name, value in pairs}, unquote(found[3])))
    assert not resume
    return commands
