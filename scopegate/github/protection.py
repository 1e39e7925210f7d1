"""The checks that a branch requires."""

from scopegate.github.client import Client, GitHubError
from scopegate.github.pull import route


def required_checks(github: Client, repository: str, branch: str) -> list[tuple[str, int | None]]:
    """List each required check's name, and the id of the App that must post it, if the rule names one.

    They come from rulesets and from the summary of classic protection. Whoever can read the repository sees both.
    """
    about = github.find(route(repository, "branches", branch)) or {}
    classic = (about.get("protection") or {}).get("required_status_checks") or {}
    found = [(check["context"], check.get("app_id")) for check in classic.get("checks", ())]
    try:
        rules = list(github.each(route(repository, "rules", "branches", branch)))
    except GitHubError:  # not every plan has rulesets
        rules = []
    for rule in rules:
        if rule["type"] == "required_status_checks":
            found += [(c["context"], c.get("integration_id")) for c in rule["parameters"]["required_status_checks"]]
    return found
