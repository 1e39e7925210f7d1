"""Which findings the approvals in a context let through."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from scopegate.model.context import Approval
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding, Quorum
from scopegate.model.level import Level
from scopegate.model.policy import AUTHOR_RULES, Policy
from scopegate.model.verdict import Verdict


class Approvals:
    """The approvals and overrides that count for one change."""

    def __init__(self, facts: Facts) -> None:
        barred = barred_requesters(facts)
        self._counting = [each for each in facts.context.approvals if each.login not in barred]
        self._by_code: defaultdict[str, list[Approval]] = defaultdict(list)
        for approval in self._counting:
            self._by_code[approval.code].append(approval)

    def given_for(self, finding: Finding) -> list[Approval]:
        """List those that name a finding, or the size or score that it had a little earlier. The newest is last."""
        earlier = [each for each in self._counting if within_a_fifth(finding, each)] if finding.figures else []
        return list(dict.fromkeys([*reversed(self._by_code[finding.code]), *earlier]))[::-1]

    def applied_to(self, finding: Finding) -> Finding:
        """Count who has approved a finding, and let it through if they are enough. An override always is."""
        if finding.level < Level.REVIEW:
            return finding
        given = self.given_for(finding)
        quorums = tuple(quorum._replace(approved=tuple(_counted(quorum, given))) for quorum in finding.quorums)
        deciding = [approval for approval in given if approval.override]
        if not deciding and finding.level is Level.REVIEW and not any(quorum.missing for quorum in quorums):
            deciding = given
        return finding._replace(quorums=quorums, approval=deciding[-1] if deciding else None)


def barred_requesters(facts: Facts) -> set[str]:
    """Name, in lower case, the people who may grant nothing because they asked an agent for the change."""
    if not facts.context.requesters:
        return set()
    paths = [path for file in facts.change.files for path in file.paths]
    if not bars_requesters(facts.policy.applying(paths, is_agent=True)):
        return set()
    return {login.lower().removeprefix("@") for login in facts.context.requesters}


def bars_requesters(policies: Iterable[Policy]) -> bool:
    return any(policy.approvals.requester == "never" and not policy.is_on_trial for policy in policies)


def author_rule(verdict: Verdict, answered: Collection[str] = ()) -> str:
    """Give the strictest `approvals.author` among the policy and the layers that have a say in this change.

    `answered` are the rules that a command would answer in later pushes too. A floor that holds one has its say now.
    """
    policies = _with_a_say("approvals.author", verdict, verdict.findings)
    floors = (layer for layer in verdict.facts.policy.layers if layer.is_independent and not layer.is_on_trial)
    for floor in floors if answered else ():
        if floor.scope_set_by == "person" or not floor.named_rules.isdisjoint(answered):
            policies.append(_around(floor, verdict.facts.policy))
    return min((policy.approvals.author for policy in policies), key=AUTHOR_RULES.index)


def _around(layer: Policy, policy: Policy) -> Policy:
    """Give the layer whose key `agents` this one is, or else this one itself."""
    return next(each for each in policy.layers if each.name == layer.name and not each.for_agents)


def overrider_lists(verdict: Verdict, findings: Sequence[Finding]) -> list[tuple[str, ...]]:
    """List each `approvals.override` that has a say in these findings. Besides admins, a person must be in all."""
    return list(dict.fromkeys(each.approvals.override for each in _with_a_say("approvals.override", verdict, findings)))


def common_overriders(verdict: Verdict) -> tuple[str, ...]:
    """Give the names that every such list holds, for what blocks."""
    first, *others = overrider_lists(verdict, verdict.blocking)
    return tuple(name for name in first if all(name in other for other in others))


def _with_a_say(key: str, verdict: Verdict, findings: Sequence[Finding]) -> list[Policy]:
    """List the policy, and each layer that sets a key of `approvals` where these findings are.

    A floor that holds one of them counts with its default too, or a repository could name its own way through it.
    """
    facts, holding = verdict.facts, {name for finding in findings for name in finding.held_by}
    places = {finding.path for finding in findings}
    files = (file for file in verdict.files if None in places or not places.isdisjoint(file.paths))
    paths = (file.as_matched(path) for file in files for path in file.paths)
    own, *layers = facts.policy.applying(paths, bool(facts.author.agent))

    def has_a_say(layer: Policy) -> bool:
        is_holding = layer.is_independent and not layer.for_agents and (verdict.failure or layer.name in holding)
        return not layer.is_on_trial and (key in layer.lines or bool(is_holding))

    return [own, *filter(has_a_say, layers)]


def within_a_fifth(finding: Finding, approval: Approval) -> bool:
    if approval.rule != finding.rule or len(approval.figures) != len(finding.figures):
        return False
    return all(now <= then or 5 * now < 6 * then for now, then in zip(finding.figures, approval.figures, strict=True))


def _counted(quorum: Quorum, given: Sequence[Approval]) -> Iterable[str]:
    """Name the different people whose approvals count towards a quorum."""
    who = {name.lower().removeprefix("@") for name in quorum.who}
    fitting = (each for each in given if not each.override and (not who or not who.isdisjoint(_names_of(each))))
    return {approval.login: approval.by for approval in fitting}.values()


def _names_of(approval: Approval) -> Iterator[str]:
    if approval.login != "codeowners":  # that is a policy's word for the owners, and no login
        yield approval.login
    yield from (
        team.lower().removeprefix("@") for team in approval.teams if "/" in team or team.lower() == "codeowners"
    )
