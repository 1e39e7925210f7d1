"""Rulesets, and whether their required checks let a commit merge."""

from .records import new_id

_SATISFYING = ("success", "neutral", "skipped")


def required_check(name, app_id=None):
    """A ruleset's rule that requires a check."""
    check = {"context": name} | ({"integration_id": app_id} if app_id else {})
    parameters = {"required_status_checks": [check], "strict_required_status_checks_policy": False}
    return {"type": "required_status_checks", "parameters": parameters}


class Rules:
    def __init__(self, repo):
        self.repo = repo
        self.rulesets = {}  # by id, as REST shows them
        self.statuses = {}  # (sha, context): state

    def add(self, name, branch, rules):
        ruleset = {"id": new_id(), "name": name, "source": self.repo.full_name, "enforcement": "active", "rules": rules}
        ruleset["conditions"] = {"ref_name": {"include": [f"refs/heads/{branch}"], "exclude": []}}
        self.rulesets[ruleset["id"]] = ruleset
        return ruleset

    def on(self, branch, type=None):
        """A branch's rules, in the shape that `rules/branches/{branch}` lists."""
        return [
            rule | {"ruleset_source_type": "Repository", "ruleset_source": each["source"], "ruleset_id": each["id"]}
            for each in list(self.rulesets.values())
            if f"refs/heads/{branch}" in each["conditions"]["ref_name"]["include"]
            for rule in each["rules"]
            if type in (None, rule["type"])
        ]

    def unmet(self, branch, sha):
        """The names of a branch's required checks that a commit lacks. Of an App's runs, the newest counts."""
        rules = self.on(branch, "required_status_checks")
        checks = (check for rule in rules for check in rule["parameters"]["required_status_checks"])
        return [check["context"] for check in checks if not self._is_met(sha, **check)]

    def _is_met(self, sha, context, integration_id=None):
        runs = [run for run in self.repo.checks.on(sha, context) if integration_id in (None, run.suite.app.id)]
        if runs:
            return runs[-1].conclusion in _SATISFYING
        return not integration_id and self.statuses.get((sha, context)) == "success"
