"""Who may give commands, approve, override and widen the scope."""

from collections.abc import Callable, Iterable
from functools import cached_property

from scopegate.github.codeowners import CodeOwners
from scopegate.github.commands import CommandMessage
from scopegate.github.people import People
from scopegate.model.finding import Finding
from scopegate.model.verdict import Verdict
from scopegate.model.wording import named


class Refused(Exception):
    """A command is not carried out. The message tells its author why."""


class Authority:
    """The policy's rules on approvals, for one pull request. A `check_` method raises Refused if they say no."""

    def __init__(self, people: People, verdict: Verdict, codeowners: Callable[[], str], *, buttons: bool) -> None:
        self._people, self._verdict, self._codeowners, self._buttons = people, verdict, codeowners, buttons
        self._rules = verdict.facts.policy.approvals

    def check_may_command(self, message: CommandMessage) -> None:
        if message.unfit:
            raise Refused(message.unfit)
        if not self._people.can_write(message.by):
            raise Refused("This needs write access to the repository.")

    def check_may_grant(self, message: CommandMessage) -> None:
        """Hold the pull request's own author to `approvals.author`."""
        author, rule = self._verdict.facts.context.author, self._rules.author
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

    def check_may_approve(self, login: str, finding: Finding) -> None:
        who = self._rules.who
        if who and not (self._among(login, who) or self._owns(login, who, finding)):
            what = f"`{finding.path}`" if finding.path else "this"
            raise Refused(f"Only {named(who, 6)} may approve {what}.{_hint_on_teams(who)}")

    def check_may_widen(self, login: str) -> None:
        """Hold `allow` to `approvals.who`. Owning files is not enough: a pattern also admits those changed later."""
        who = self._rules.who
        if not who or self._among(login, who):
            return
        if names := [name for name in who if name != "codeowners"]:
            raise Refused(f"Only {named(names, 6)} may widen the scope.{_hint_on_teams(names)}")
        raise Refused("Code owners approve files one by one, and cannot widen the scope. Use `approve`.")

    def check_may_override(self, login: str, finding: Finding | None) -> None:
        who = self._rules.override
        if self._people.permission(login) == "admin" or self._among(login, who) or self._owns(login, who, finding):
            return
        people = f"a repository admin or {named(who, 6)}" if who else "a repository admin"
        raise Refused(f"Only {people} may override.{_hint_on_teams(who)}")

    def approvers(self) -> tuple[str, ...] | None:
        """Name those who may approve one of the findings that block. None stands for anyone who can write."""
        return self._spelled_out(self._rules.who) if self._rules.who else None

    def overriders(self) -> tuple[str, ...]:
        """Name those who may override one of them, besides the admins."""
        return self._spelled_out(self._rules.override)

    def _spelled_out(self, who: tuple[str, ...]) -> tuple[str, ...]:
        findings = self._verdict.blocking if "codeowners" in who else ()
        owners = (owner for finding in findings for owner in self._owners_of(finding))
        return tuple(sorted({*who, *owners} - {"codeowners"}))

    def _among(self, login: str, names: Iterable[str]) -> bool:
        return any(self._people.is_named(login, name) for name in names)

    def _owns(self, login: str, who: tuple[str, ...], finding: Finding | None) -> bool:
        return "codeowners" in who and finding is not None and self._among(login, self._owners_of(finding))

    def _owners_of(self, finding: Finding) -> set[str]:
        """Name a finding's code owners. For the whole change, owning any of its files will do."""
        paths = [finding.path] if finding.path else [file.path for file in self._verdict.files]
        return {owner for path in paths for owner in self._owners.of(path)}

    @cached_property
    def _owners(self) -> CodeOwners:
        return CodeOwners(self._codeowners())


def _hint_on_teams(who: Iterable[str]) -> str:
    has_team = any("/" in name or name == "codeowners" for name in who)
    return " A team counts only if the gate's token can read its members." if has_team else ""
