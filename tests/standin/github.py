"""The stand-in as a whole: its accounts, Apps and repositories."""

import secrets
import tempfile
import time
from pathlib import Path

from . import payloads
from .accounts import ACTIONS_APP_ID, Account, App, Installation, Team, Token
from .faults import Faults
from .repository import Repository
from .server import Server
from .webhooks import Webhooks


class GitHub:
    def __init__(self, enterprise=False, contract=None):
        self.enterprise, self.contract = enterprise, contract
        self._folder = tempfile.TemporaryDirectory(prefix="standin-")
        self.root = Path(self._folder.name)
        self.accounts, self.teams, self.repositories, self.tokens = {}, {}, {}, {}
        self.apps, self.installations, self.requests = [], [], []
        self.codes = {}  # one-time codes of the sign-in and manifest flows
        self.browser_user = None  # who is signed in on the web pages; None shows a form
        self.violations = []  # breaches of the contract, and the stand-in's own crashes
        self.faults, self.webhooks = Faults(), Webhooks(self)
        self.app = self.create_app("scopegate")
        self.actions_app = self.create_app("github-actions", id=ACTIONS_APP_ID)
        self._server = Server(self)
        self.url = self._server.url
        self.api_url = self.url + ("/api/v3" if enterprise else "")
        self.graphql_url = self.url + ("/api/graphql" if enterprise else "/graphql")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.webhooks.close()
        self._server.stop()
        self._folder.cleanup()

    @property
    def api_calls(self):
        """The REST and GraphQL requests so far; `requests` has git's and the browser's too."""
        return [request for request in self.requests if request.kind in ("rest", "graphql")]

    def wait_until_quiet(self, seconds=0.5):
        """Return once every delivery is over and no request has come for this long."""
        seen = None
        while seen != len(self.requests):
            seen = len(self.requests)
            self.webhooks.flush()
            time.sleep(seconds)

    def account(self, login, type=None):
        fresh = Account(login, type or ("Bot" if login.endswith("[bot]") else "User"))
        return self.accounts.setdefault(login.lower(), fresh)

    def team(self, name, members=(), pending=(), children=()):
        """`name` is `org/slug`."""
        self.teams[name.lower()] = Team(set(members), set(pending), list(children))
        return self.teams[name.lower()]

    def create_app(self, slug, owner="acme", **settings):
        self.apps.append(App(slug, self.account(owner, "Organization"), self.account(f"{slug}[bot]"), **settings))
        return self.apps[-1]

    def repository(self, full_name, files=None, *, source=None, private=True, default_branch="main", installed=True):
        """Start from `files`, or from the HEAD of the local repository `source`, all of whose commits can be used."""
        owner, name = full_name.split("/")
        repo = Repository(self, self.account(owner, "Organization"), name, private, default_branch)
        if source:
            repo.set_branch(default_branch, repo.git.borrow(source))
        if files or not source:
            repo.push(files or {"README.md": f"# {name}\n"})
        if installed:
            self.install(repo)
        return repo

    def installation(self, account, app=None):
        return next((i for i in self.installations if i.account is account and i.app is (app or self.app)), None)

    def install(self, repo, app=None, by="maintainer"):
        app = app or self.app
        if installation := self.installation(repo.owner, app):
            installation.repositories.append(repo)
            self._announce_selection(installation, "added", repo, by)
        else:
            installation = Installation(app, repo.owner, dict(app.permissions), [repo])
            self.installations.append(installation)
            self._announce_installation(installation, "created", by)
        return installation

    def remove_from_installation(self, repo, by="maintainer"):
        installation = repo.installation
        installation.repositories.remove(repo)
        self._announce_selection(installation, "removed", repo, by)

    def uninstall(self, installation, by="maintainer"):
        self.installations.remove(installation)
        self._announce_installation(installation, "deleted", by)
        installation.repositories = []

    def suspend(self, installation, since=1, by="maintainer"):
        """`since=None` lifts the suspension."""
        installation.suspended_at = since
        self._announce_installation(installation, "suspend" if since else "unsuspend", by)

    def issue_token(self, token):
        # Installation tokens are long and have dots.
        parts = [secrets.token_urlsafe(size) for size in (30, 200, 150)]
        value = f"ghs_{token.app.id}_{'.'.join(parts)}" if token.account.type == "Bot" else f"ghu_{parts[0]}"
        self.tokens[value] = token
        return value

    def user_token(self, login, app=None):
        """A person's token: a personal one, or one that `app` holds for them."""
        shut_out_of = tuple(owner for owner in list(self.accounts.values()) if login in owner.needs_single_sign_on)
        return self.issue_token(Token(self.account(login), app, shut_out_of=shut_out_of))

    def tokens_of(self, login, app=None):
        """The tokens that an App holds for a person."""
        held_for = (self.account(login), app or self.app)
        return [value for value, token in list(self.tokens.items()) if (token.account, token.app) == held_for]

    def revoke_authorization(self, login, app=None):
        """Press "Revoke" beside an App in a person's settings. Every App gets this event, subscribed or not."""
        for value in self.tokens_of(login, app):
            del self.tokens[value]
        self.webhooks.emit_to_app(app or self.app, "github_app_authorization", "revoked", login)

    def expire_tokens(self):
        self.tokens.clear()

    def _announce_installation(self, installation, action, by):
        repositories = [payloads.repository_name(repo) for repo in installation.repositories]
        self.webhooks.emit_to_installation(installation, "installation", action, by, repositories=repositories)

    def _announce_selection(self, installation, action, repo, by):
        lists = {"repositories_added": [], "repositories_removed": []}
        lists[f"repositories_{action}"].append(payloads.repository_name(repo))
        self.webhooks.emit_to_installation(
            installation,
            "installation_repositories",
            action,
            by,
            repository_selection="selected",
            requester=None,
            **lists,
        )
