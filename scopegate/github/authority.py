"""Who may give commands, approve, override and widen the scope."""

from collections.abc import Iterable, Sequence

from scopegate.approvals import author_rule, barred_requesters, common_overriders, overrider_lists
from scopegate.github.commands import CommandMessage
from scopegate.github.people import People
from scopegate.github.required import NamedPeople
from scopegate.model.finding import Finding
from scopegate.model.verdict import Verdict
from scopegate.model.wording import named
from scopegate.quorum import Requirements

# The rules that a person answers by pinning files, and those that they also answer by naming files.
_ANSWERED_BY_PIN = ("out-of-scope", "scope-widened", "scope-missing", "stray-file")
_ANSWERED_BY_ALLOW = (
    *("out-of-scope", "scope-widened", "stray-file", "stray-edit", "stray-lines", "stray-addition"),
    *("sensitive-area", "litter", "leftover-code", "churn", "code-lost"),
)
_ANSWERED_BY = {"pin": _ANSWERED_BY_PIN, "allow": _ANSWERED_BY_ALLOW}


class Refused(Exception):
    """A command is not carried out. The message tells its author why."""


class Authority:
    """The policy's rules on approvals, for one pull request. A `check_` method raises Refused if they say no."""

    def __init__(self, people: People, verdict: Verdict, names: NamedPeople, *, buttons: bool) -> None:
        self._people, self._verdict, self._names, self._buttons = people, verdict, names, buttons
        self._rules = verdict.facts.policy.approvals

    def check_may_command(self, message: CommandMessage) -> None:
        if message.unfit:
            raise Refused(message.unfit)
        if not self._people.can_write(message.by):
            raise Refused("This needs write access to the repository.")

    def check_may_grant(self, message: CommandMessage, verb: str) -> None:
        """Hold the pull request's own author to `approvals.author`, and whoever asked to `approvals.requester`."""
        if message.by.lower() in barred_requesters(self._verdict.facts):
            raise Refused("You asked the agent for this change, so the policy leaves the decision to someone else.")
        author, rule = self._verdict.facts.context.author, author_rule(self._verdict, _ANSWERED_BY.get(verb, ()))
        if not author or author.login.lower() != message.by.lower() or rule == "always":
            return
        if rule == "never":
            raise Refused("The policy does not let an author approve or override on their own pull request.")
        if message.kind == "button":
            return
        why = "An author's own command does not count, because an agent may hold their token."
        if self._buttons:
            raise Refused(f"{why} Use the button on the check.")
        raise Refused(f"{why} Ask another person, or set `approvals.author: always`.")

    def may_approve(self, login: str, finding: Finding) -> bool:
        """Tell whether a person counts towards one of the finding's quorums, or else is in `approvals.who`."""
        return any(not who or self._names.includes(login, who, finding) for who in self._approving(finding))

    def _approving(self, finding: Finding) -> list[tuple[str, ...]]:
        return [quorum.who for quorum in finding.quorums] or [self._rules.who]

    def check_may_approve(self, login: str, finding: Finding) -> None:
        if not self.may_approve(login, finding):
            who = list(dict.fromkeys(name for who in self._approving(finding) for name in who))
            what = f"`{finding.path}`" if finding.path else "this"
            raise Refused(f"Only {named(who, 6)} may approve {what}.{_hint_on_teams(who)}")

    def check_may_allow(self, login: str) -> None:
        self._check_may_widen(login, _ANSWERED_BY_ALLOW, None)

    def check_may_pin(self, message: CommandMessage, paths: Sequence[str]) -> None:
        if message.kind == "review-comment" and not self._buttons:  # only the App would remember it
            raise Refused("A comment on a line can be deleted without a trace. Pin in a plain comment or a review.")
        self._check_may_widen(message.by, _ANSWERED_BY_PIN, paths)

    def _check_may_widen(self, login: str, rules: Sequence[str], paths: Sequence[str] | None) -> None:
        """Hold a command that ends findings to what their approval would take. `paths` is None if it may be any.

        Owning files is not enough: a scope also admits what is changed later.
        """
        requirements = Requirements(self._verdict.facts)
        changed = [path for file in self._verdict.files for path in file.paths]
        layers = requirements.naming_approvers(changed if paths is None else paths)
        for who in (self._rules.who, *(layer.approvals.who for layer in layers)):
            if who and not self._names.includes(login, who, None):
                if names := [name for name in who if name != "codeowners"]:
                    raise Refused(f"Only {named(names, 6)} may set or widen the scope.{_hint_on_teams(names)}")
                raise Refused("Code owners approve files one by one, and cannot widen the scope. Use `approve`.")
        for requirement in (each.requirement for each in requirements.on(paths) if not each.by.is_on_trial):
            guarded, line = [rule for rule in requirement.rules if rule in rules], requirement.evidence
            is_named = not requirement.who or self._names.includes(login, requirement.who, None)
            if guarded and not (is_named and requirement.people == 1):
                raise Refused(
                    f"That would answer {named(guarded)}, for which line {line.line} of `{line.path}` requires more "
                    "than your word. Use `approve`."
                )

    def check_may_override(self, login: str, finding: Finding | None) -> None:
        if self._people.permission(login) == "admin":
            return
        for who in sorted(overrider_lists(self._verdict, [finding] if finding else ()), key=len):
            if not self._names.includes(login, who, finding):
                people = f"a repository admin or {named(who, 6)}" if who else "a repository admin"
                raise Refused(f"Only {people} may override.{_hint_on_teams(who)}")

    def approvers(self) -> tuple[str, ...] | None:
        """Name those who may approve a finding that blocks and has no quorum. None stands for anyone who can write."""
        findings = [finding for finding in self._verdict.blocking if not finding.quorums]
        if not findings and self._verdict.blocking:
            return ()
        return self._spelled_out(self._rules.who, findings) if self._rules.who else None

    def still_needed(self, *, to_request: bool = False) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
        """List the open quorums, each as whom it names and, in lower case, who has approved. No name means anyone."""
        needed = []
        for finding in self._verdict.blocking:
            for quorum in (each for each in finding.quorums if each.missing and (each.is_requested or not to_request)):
                who = self._spelled_out(quorum.who, [finding])
                if who or not quorum.who:  # a file may have no code owner
                    needed.append((who, tuple(login.lower() for login in quorum.approved)))
        return list(dict.fromkeys(needed))

    def overriders(self) -> tuple[str, ...]:
        """Name those who may override one of the findings that block, besides the admins."""
        return self._spelled_out(common_overriders(self._verdict), self._verdict.blocking)

    def barred(self) -> set[str]:
        return self._names.barred()

    def _spelled_out(self, who: tuple[str, ...], findings: Iterable[Finding]) -> tuple[str, ...]:
        return tuple(sorted({name for finding in (None, *findings) for name in self._names.spelled_out(who, finding)}))


def _hint_on_teams(who: Iterable[str]) -> str:
    has_team = any("/" in name or name == "codeowners" for name in who)
    return " A team counts only if the gate's token can read its members." if has_team else ""
