"""The sandbox repository, and what the suite does in it. All of it happens on a trunk of the run's own."""

import base64
import secrets
import time
from contextlib import contextmanager

from scopegate.errors import GateError
from scopegate.github.client import Client, GitHubError
from scopegate.github.pull import route
from scopegate.model.policy import POLICY_PATH, POLICY_PATHS
from tests.repo import scope

from .outcome import Failed, NotTried

TOPIC = "scopegate-sandbox"
PREFIX = "scopegate-live/"  # of every branch, and of the name of every issue and ruleset
ANY_RUN = rf"{PREFIX}\d{{8}}-\d{{4}}-[0-9a-f]{{6}}/"  # the pattern of a run's own prefix
POLICY = "forbidden: ['live/vault/**']\napprovals: {author: always}\n"  # one token both opens and approves
ASKED = scope("live/asked/**")
_PATIENCE = 120
_COMMIT = """
mutation Commit($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { commit { oid } } }"""


@contextmanager
def if_offered(feature):
    """Take a refusal to mean that the plan, the server or the token lacks a feature."""
    try:
        yield
    except GitHubError as error:
        if error.status not in (403, 404, 422):
            raise
        raise NotTried(f"This repository or token offers no {feature}. {error}") from None


class Sandbox:
    """A repository that has the sandbox's topic. `looks()` yields once for each look at something that may lag."""

    def __init__(self, http, login, looks, reviewer_token=""):
        self.http, self.token, self.looks = http, login.token, looks
        self.github = Client(http, login.hosts, lambda _: login.token, _PATIENCE)
        self.reviewer = Client(http, login.hosts, lambda _: reviewer_token, _PATIENCE) if reviewer_token else None
        self.repository = self.github.get(route(login.repository))
        self.name, self.url = self.repository["full_name"], self.repository["html_url"]
        if TOPIC not in self.repository.get("topics", ()):
            raise GateError(
                f"{self.name} is not marked as a sandbox, so nothing was done. The suite opens and merges pull "
                f"requests. If the repository is kept for that, give it the topic `{TOPIC}`."
            )
        self.prefix = f"{PREFIX}{time.strftime('%Y%m%d-%H%M', time.gmtime())}-{secrets.token_hex(3)}/"
        self.trunk = f"{self.prefix}trunk"

    def route(self, *parts):
        """The path of something in the repository. A slash in a part stays one, as in a branch's name."""
        return route(self.name, *(piece for part in parts for piece in str(part).split("/")))

    def get(self, *parts, **params):
        return self.github.get(self.route(*parts), **params)

    def write(self, method, *parts, **body):
        return self.github.send(method, self.route(*parts), body or None, once=True)

    def until(self, find, otherwise):
        """The first true value of `find()`. `otherwise` is the failure's message, or a function that makes it."""
        for _ in self.looks():
            if found := find():
                return found
        raise Failed(otherwise() if callable(otherwise) else otherwise)

    def until_accepted(self, ask):
        """Repeat a request that GitHub refuses until it has noticed that the checks pass."""
        for _ in self.looks():
            try:
                return ask()
            except GitHubError as error:
                refusal = str(error)
        raise Failed(refusal)

    def inside(self, name):
        """A file that the scope ASKED admits."""
        return {f"live/asked/{name}.txt": f"{self.prefix}{name}\n"}

    def outside(self, name):
        return {f"live/other/{name}.txt": f"Not asked for: {name}\n"}

    def create_trunk(self):
        """Branch off the default branch, whose workflows it inherits, and give it the suite's policy."""
        start = self.tip(self.repository["default_branch"])
        others = (path for path in POLICY_PATHS if path != POLICY_PATH)
        gone = {path: None for path in others if self.github.find(self.route("contents", path))}
        self._create_branch(self.trunk, start, {POLICY_PATH: f"# {self.trunk}\n{POLICY}", **gone})

    def tip(self, branch):
        return self.get("git", "ref", "heads", branch)["object"]["sha"]

    def open_pull(self, name, files, body=ASKED, base=None):
        """Open a pull request from a new branch with one commit of `files`, or with None from an existing branch."""
        branch, base = self.prefix + name, base or self.trunk
        if files:
            self._create_branch(branch, self.tip(base), files)
        return self.write("POST", "pulls", title=f"Try {name}", body=body, head=branch, base=base)

    def push(self, pull, files):
        """Add a commit, and return the pull request with its new head."""
        head = self._commit(pull["head"]["ref"], pull["head"]["sha"], files)
        return pull | {"head": pull["head"] | {"sha": head}}

    def comment(self, pull, text):
        return self.write("POST", "issues", pull["number"], "comments", body=text)

    def merge(self, pull):
        methods = {"merge": "allow_merge_commit", "squash": "allow_squash_merge", "rebase": "allow_rebase_merge"}
        method = next(name for name, setting in methods.items() if self.repository.get(setting, True))
        self.write("PUT", "pulls", pull["number"], "merge", sha=pull["head"]["sha"], merge_method=method)

    def add_ruleset(self, name, rules):
        """Put rules on the trunk that nobody may bypass, and wait until they are in force."""
        conditions = {"ref_name": {"include": [f"refs/heads/{self.trunk}"], "exclude": []}}
        settings = {"target": "branch", "enforcement": "active", "conditions": conditions, "rules": rules}
        with if_offered(f"ruleset with a {name}"):
            created = self.write("POST", "rulesets", name=self.prefix + name, **settings)["id"]
        self.until(
            lambda: any(rule.get("ruleset_id") == created for rule in self.get("rules", "branches", self.trunk)),
            "GitHub does not list the new ruleset among the trunk's rules.",
        )

    def _create_branch(self, branch, start, files):
        self.write("POST", "git", "refs", ref=f"refs/heads/{branch}", sha=start)
        self._commit(branch, start, files)

    def _commit(self, branch, parent, files):
        written = {path: base64.b64encode(text.encode()).decode() for path, text in files.items() if text is not None}
        commit = {
            "branch": {"repositoryNameWithOwner": self.name, "branchName": branch},
            "expectedHeadOid": parent,
            "message": {"headline": f"Try {branch.rpartition('/')[2]}"},
            "fileChanges": {
                "additions": [{"path": path, "contents": contents} for path, contents in written.items()],
                "deletions": [{"path": path} for path in files if path not in written],
            },
        }
        return self.github.query(_COMMIT, input=commit)["createCommitOnBranch"]["commit"]["oid"]
