"""GitHub Actions for the stand-in: it runs the gate's two workflows when asked to catch up."""

import yaml

from tests.action.runner import ROOT

_LEVELS = {"error": "failure", "warning": "warning", "notice": "notice"}


def _is_started_by(workflow, event, payload):
    triggers = yaml.safe_load((ROOT / ".github/workflows" / workflow).read_text())[True]  # YAML reads `on` so
    return event in triggers and payload["action"] in (triggers[event] or {"types": ["checks_requested"]})["types"]


class Workflows:
    """`action` is the fixture that runs one step."""

    def __init__(self, repo, action):
        self._repo, self._action = repo, action
        self._seen, self._payloads = 0, {}

    def catch_up(self):
        """Run the jobs of the events so far, and those that were asked to run again."""
        repo = self._repo
        events = repo.github.webhooks.events[self._seen :]
        self._seen += len(events)
        for event, payload in events:
            if _is_started_by("scopegate-commands.yml", event, payload):
                self._action(repo, event, payload, actions="write", pull_requests="write")
            elif event == "merge_group" and _is_started_by("scopegate.yml", event, payload):
                self._judge(event, payload, payload["merge_group"]["head_sha"])
            elif _is_started_by("scopegate.yml", event, payload):
                self._payloads[repo.items[payload["number"]].workflow_run(None)] = payload
            for run in repo.workflow_runs:
                run.conclusion = run.conclusion or self._judge("pull_request", self._payloads[run], run.head_sha)

    def _judge(self, event, payload, head):
        """Run the gate's job, and show it as a check run: with its annotations, and without its summary."""
        step = self._action(self._repo, event, payload)
        annotations = [
            {
                "path": command.properties.get("file", ".github"),
                **dict.fromkeys(("start_line", "end_line"), int(command.properties.get("line", 1))),
                "annotation_level": _LEVELS[command.name],
                "title": command.properties.get("title", ""),
                "message": command.data,
            }
            for command in step.commands
            if command.name in _LEVELS
        ]
        conclusion = "failure" if step.status else "success"
        run = {"name": "scopegate", "head_sha": head, "conclusion": conclusion, "output": {"annotations": annotations}}
        return self._repo.checks.create(run, self._repo.github.actions_app).conclusion
