"""Where a path stands before it is changed. The gate's own checks say, on a change of that path alone."""

from collections.abc import Iterable

from scopegate.checks import paths, scope
from scopegate.checks.companions import could_follow
from scopegate.layers import merged, raised_by_layers, settled
from scopegate.model.author import Author
from scopegate.model.change import Change, FileChange, Side
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.kinds import kind_of
from scopegate.model.policy import Policy
from scopegate.policy.declaration import scopes_of
from scopegate.run.state import Run, author_for


def standing(path: str, policy: Policy, run: Run | None, agent: str | None) -> list[Finding]:
    """The findings that any change to the path would bring, whatever else changes with it. The worst comes first."""
    side = Side(path, "100644", "", "")
    change = Change("", "", None, (FileChange(path, side, side, (), 0, 0, kind_of(path)),))
    facts = Facts(change, policy, author=author_for(agent) or Author())
    # A possible companion passes here, for what it follows may change later.
    if run and (not could_follow(path) or any(own.exclusion(path) for own in run.scopes)):
        facts = facts._replace(scopes=scopes_of(run.context, run.scopes))
    found = settled(facts, merged(_on_paths(facts)), raised_by_layers(facts, _on_paths))
    return sorted((finding for _, finding in found), key=lambda finding: -finding.level)


def stopping(findings: Iterable[Finding], policy: Policy) -> list[Finding]:
    """Pick the findings that would fail the check."""
    return list(filter(policy.enforces, findings))


def _on_paths(facts: Facts) -> list[Finding]:
    return [finding for check in (paths.check, scope.check) for finding in check(facts) if finding.path]
