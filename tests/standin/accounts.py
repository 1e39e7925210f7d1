"""People, Apps, installations and the tokens that act for them."""

import functools
import itertools
import secrets
from dataclasses import dataclass, field

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from scopegate_app import manifest

from .records import new_id, now

ACCESS = {None: 0, "none": 0, "read": 1, "write": 2, "admin": 3}
ROLE_ACCESS = {"admin": "admin", "maintain": "write", "write": "write", "triage": "read", "read": "read"}
ACTIONS_APP_ID = 15368
SAML_REFUSAL = "Resource protected by organization SAML enforcement."


@dataclass(eq=False)
class Account:
    login: str
    type: str
    id: int = field(default_factory=new_id)
    outside_collaborators: set = field(default_factory=set)  # all others with a role in its repositories are members

    needs_single_sign_on: set = field(default_factory=set)  # the logins that have not passed it
    hides_behind_single_sign_on: bool = False  # GitHub documents both: a refusal, and a list with gaps

    @property
    def email(self):
        return f"{self.id}+{self.login}@users.noreply.github.com"


@dataclass(eq=False)
class Team:
    members: set
    pending: set
    children: list

    @property
    def everyone(self):
        return self.members.union(*(child.everyone for child in self.children))

    def state(self, login):
        if login in self.members or any(child.state(login) == "active" for child in self.children):
            return "active"
        return "pending" if login in self.pending else None


@functools.cache
def _key(slug):
    """One key per slug and process: making one takes longer than most tests."""
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


@dataclass(eq=False)
class App:
    """By default it is granted what our manifest asks for, so tests show that this is enough."""

    slug: str
    owner: Account
    bot: Account
    permissions: dict = field(default_factory=manifest.PERMISSIONS.copy)
    events: list = field(default_factory=lambda: list(manifest.EVENTS))
    public: bool = False
    webhook_url: str | None = None
    callback_urls: list = field(default_factory=list)
    id: int = field(default_factory=itertools.count(100_001).__next__)
    webhook_secret: str = field(default_factory=secrets.token_hex)
    client_secret: str = field(default_factory=secrets.token_hex)

    @property
    def client_id(self):
        return f"Iv23li{self.id}"

    @property
    def public_key(self):
        return _key(self.slug).public_key()

    @property
    def private_key(self):
        pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
        return _key(self.slug).private_bytes(pem, serialization.PrivateFormat.TraditionalOpenSSL, plain).decode()


@dataclass(eq=False)
class Installation:
    app: App
    account: Account
    permissions: dict
    repositories: list = field(default_factory=list)
    suspended_at: int | None = None
    id: int = field(default_factory=new_id)


@dataclass(eq=False)
class Token:
    """Acts as `account`. With an installation it reaches that installation's repositories, narrowed to `only`."""

    account: Account
    app: App | None = None
    permissions: dict | None = None
    installation: Installation | None = None
    only: list | None = None
    expires_at: int = field(default_factory=lambda: now() + 3600)
    shut_out_of: tuple = ()  # the organisations whose single sign-on its person had not passed when it was made

    def needs_single_sign_on(self, owner):
        return owner in self.shut_out_of or self.account.login in owner.needs_single_sign_on

    def reaches(self, repo):
        if self.only is not None and repo not in self.only:
            return False
        if self.installation:
            return repo in self.installation.repositories
        return self.account.type == "Bot" or repo.access(self.account.login) != "none"

    def writes_to(self, repo):
        return self.reaches(repo) and (self.account.type == "Bot" or ACCESS[repo.access(self.account.login)] >= 2)

    def may(self, permission, level="read"):
        return self.permissions is None or ACCESS[self.permissions.get(permission)] >= ACCESS[level]
