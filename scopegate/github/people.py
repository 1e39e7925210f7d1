"""What GitHub says a person may do. `author_association` is no permission, and is never used."""

from collections.abc import Iterable, Iterator

from scopegate.github.client import PAGE_SIZE, Client, GitHubError, Json, path
from scopegate.github.pull import route


class People:
    """The permissions and teams of a repository's people. Kept for one evaluation, so that a loss counts at once."""

    def __init__(self, github: Client, repository: str) -> None:
        self._github, self._repository = github, repository
        self._permissions: dict[str, str] = {}
        self._teams: dict[tuple[str, str], bool] = {}
        self._first_members: dict[str, list[str] | None] = {}

    def permission(self, login: str | None) -> str:
        """One of admin, write, read and none. GitHub reports maintain as write, and triage as read."""
        if not login or login.endswith("[bot]"):
            return "none"
        if login not in self._permissions:
            answer = self._github.find(route(self._repository, "collaborators", login, "permission"))
            self._permissions[login] = answer["permission"] if answer else "none"
        return self._permissions[login]

    def can_write(self, login: str | None) -> bool:
        return self.permission(login) in ("admin", "write")

    def is_named(self, login: str, name: str) -> bool:
        """Whether `@login` or `@org/team` includes a person."""
        if not name.startswith("@"):
            return False
        return self._in_team(login, name) if "/" in name else name[1:].lower() == login.lower()

    def unreadable_teams(self, names: Iterable[str]) -> list[str]:
        """Of the names in a policy, the teams that the token cannot see. A workflow's own token sees none."""
        teams = sorted({name for name in names if name.startswith("@") and "/" in name})
        return [team for team in teams if self._first_page(team) is None]

    def members(self, name: str) -> Iterator[str]:
        """List the people whom `@login` or `@org/team` includes. An e-mail address includes nobody."""
        if not name.startswith("@"):
            return
        if "/" not in name:
            yield name[1:]
            return
        yield from (first := self._first_page(name) or [])
        if len(first) == PAGE_SIZE:
            yield from (member["login"] for member in self._github.each(_team_path(name, "members"), page=2))

    def _first_page(self, team: str) -> list[str] | None:
        if team not in self._first_members:
            page = self._find(_team_path(team, "members"), per_page=PAGE_SIZE)
            self._first_members[team] = None if page is None else [member["login"] for member in page]
        return self._first_members[team]

    def _in_team(self, login: str, team: str) -> bool:
        """Whether a person is an active member. A team that the token cannot read includes nobody."""
        if (login, team) not in self._teams:
            membership = self._find(_team_path(team, "memberships", login)) or {}
            self._teams[login, team] = membership.get("state") == "active"
        return self._teams[login, team]

    def _find(self, where: str, **params: int) -> Json:
        """GitHub's answer, or None if it is not there or not for this token to see."""
        try:
            return self._github.get(where, **params)
        except GitHubError as error:
            if error.status not in (403, 404):
                raise
            return None


def _team_path(team: str, *parts: str) -> str:
    organisation, _, slug = team.removeprefix("@").partition("/")
    return path("orgs", organisation, "teams", slug, *parts)
