"""Who may approve, override and widen. Each answer is the reason why not, or empty."""

from collections.abc import Callable, Iterable
from functools import cached_property

from scopegate.github.codeowners import CodeOwners
from scopegate.github.commands import Order
from scopegate.github.people import People
from scopegate.model.finding import Finding
from scopegate.model.verdict import Verdict
from scopegate.model.wording import named


class Authority:
    def __init__(self, people: People, verdict: Verdict, codeowners: Callable[[], str], *, buttons: bool) -> None:
        self._people, self._verdict, self._codeowners, self._buttons = people, verdict, codeowners, buttons
        self._rules = verdict.facts.policy.approvals

    def to_speak(self, order: Order) -> str:
        if order.unfit:
            return order.unfit
        return "" if self._people.can_write(order.by) else "This needs write access to the repository."

    def to_grant(self, order: Order) -> str:
        author, rule = self._verdict.facts.context.author, self._rules.author
        if not author or author.login.lower() != order.by.lower() or rule == "always":
            return ""
        if rule == "never":
            return "The policy does not let an author approve or override on their own pull request."
        if order.kind == "button":
            return ""
        instead = (
            "Use the button on the check" if self._buttons else "Ask another person, or set `approvals.author: always`"
        )
        return f"An author's own command does not count, because an agent may hold their token. {instead}."

    def to_approve(self, login: str, finding: Finding) -> str:
        who = self._rules.who
        if not who or self._among(login, who) or self._owns(login, who, finding):
            return ""
        return f"Only {named(who, 6)} may approve {f'`{finding.path}`' if finding.path else 'this'}.{self._hint(who)}"

    def to_widen(self, login: str) -> str:
        """Owning some files is not enough: a pattern also admits files that are changed later."""
        who = self._rules.who
        if not who or self._among(login, who):
            return ""
        if names := [name for name in who if name != "codeowners"]:
            return f"Only {named(names, 6)} may widen the scope.{self._hint(names)}"
        return "Code owners approve files one by one, and cannot widen the scope. Use `approve`."

    def to_override(self, login: str, finding: Finding | None) -> str:
        who = self._rules.override
        if self._people.permission(login) == "admin" or self._among(login, who) or self._owns(login, who, finding):
            return ""
        return f"Only a repository admin{f' or {named(who, 6)}' if who else ''} may override.{self._hint(who)}"

    def _among(self, login: str, names: Iterable[str]) -> bool:
        return any(self._people.is_named(login, name) for name in names)

    def _owns(self, login: str, who: tuple[str, ...], finding: Finding | None) -> bool:
        """A finding about the whole change belongs to the owners of any of its files."""
        if "codeowners" not in who or not finding:
            return False
        paths = [finding.path] if finding.path else [file.path for file in self._verdict.files]
        return self._among(login, {owner for path in paths for owner in self._owners.of(path)})

    @cached_property
    def _owners(self) -> CodeOwners:
        return CodeOwners(self._codeowners())

    def _hint(self, who: Iterable[str]) -> str:
        has_team = any("/" in name or name == "codeowners" for name in who)
        return " A team counts only if the gate's token can read its members." if has_team else ""
