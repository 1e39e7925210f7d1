"""What GitHub says a person may do. `author_association` is no permission, and is never used."""

from scopegate.github.client import Client, GitHubError, path
from scopegate.github.pull import route


class People:
    """Answers are kept for one evaluation only, so that a lost permission counts at once."""

    def __init__(self, github: Client, repository: str) -> None:
        self._github, self._repository = github, repository
        self._permissions: dict[str, str] = {}
        self._teams: dict[tuple[str, str], bool] = {}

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
        return self._in_team(login, name[1:]) if "/" in name else name[1:].lower() == login.lower()

    def _in_team(self, login: str, team: str) -> bool:
        """A team that the token cannot read includes nobody."""
        if (login, team) not in self._teams:
            organisation, _, slug = team.partition("/")
            try:
                answer = self._github.get(path("orgs", organisation, "teams", slug, "memberships", login))
            except GitHubError as error:
                if error.status not in (403, 404):
                    raise
                answer = {}
            self._teams[login, team] = answer.get("state") == "active"
        return self._teams[login, team]
