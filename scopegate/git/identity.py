"""Who the user is, as git's settings tell."""

import re

from scopegate.git.repository import Repository


def github_name(repository: Repository) -> str:
    """`@login` where the settings give it away, otherwise their e-mail address, which may be empty."""
    login, email = (repository.text("config", "--default=", name) for name in ("github.user", "user.email"))
    private = re.fullmatch(r"(?:\d+\+)?([\w-]+)@users\.noreply\.github\.com", email)
    return f"@{login}" if login else f"@{private[1]}" if private else email
