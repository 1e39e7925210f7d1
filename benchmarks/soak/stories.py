"""What happens to each pull request. A story is a generator: each `yield` lets other pull requests move.

It keeps its own account of the context (pin, issue, approvals), so the expected verdict owes nothing to the App.
"""

import json
import subprocess

from benchmarks.harness import BIN, ENV
from demo import shop


def scope(*patterns):
    return "\n".join(["```scope", *patterns, "```", ""])


class Scenario:
    """One pull request. Its files are its own, so that it collides with no other."""

    def __init__(self, repo, index):
        self.repo, self.index = repo, index
        self.story = STORIES[index % len(STORIES)]
        self.scope = scope(f"shop/search/task{index}/**")
        self.inside = f"shop/search/task{index}/ranking.py"
        self.outside = f"shop/pages/page{index}.py"
        self.forbidden = f"shop/billing/fee{index}.py"
        self.pull = self.issue = None
        self.is_over = False
        self.approvals, self.allowances = [], []
        self.never_pass = set()  # heads for which no pass is right at any time

    def __str__(self):
        return f"{self.repo.full_name}#{self.pull.number} ({self.story.__name__})"

    def acts(self):
        """The story; every other time that it is told, the agent reworks its first commit."""
        story = self.story(self)
        yield next(story)
        if self.index // len(STORIES) % 2 == 0:
            yield self.push(self.inside, "'reworked'")
        yield from story
        self.is_over = True

    def open(self, path, body=None, **options):
        files = {self.inside: "VALUE = 0\n", path: "VALUE = 0\n"}
        self.pull = self.repo.open_pull(files, title=shop.TASK, body=body or self.scope, by="claude[bot]", **options)

    def push(self, path, value, never_pass=False):
        head = self.pull.push({path: value and f"VALUE = {value}\n"})
        if never_pass:
            self.never_pass.add(head)

    def waiting_codes(self):
        return [finding["code"] for finding in self.check()["findings"] if finding["level"] == "review"]

    def approve(self, codes, by="lead"):
        self.pull.comment(f"/scopegate approve {' '.join(codes)}", by)

    def check(self):
        """What `scopegate check` says of the present head and context."""
        pull, author = self.pull, self.pull.author
        context = {
            "title": pull.title,
            "body": pull.body,
            "author": {"login": author.login, "id": author.id, "bot": True},
            "branch": pull.branch,
            "base_branch": pull.base,
            "from_fork": pull.head_repo is not self.repo,
            "issues": [{"title": self.issue.title, "body": self.issue.body, "by_person": True}] if self.issue else [],
            "pins": [{"text": self.scope, "by_person": bool(self.issue)}],
            "approvals": [{"code": code, "by": "lead"} for code in self.approvals],
            "allowances": [{"pattern": pattern, "by": "lead"} for pattern in self.allowances],
        }
        change = ["--repo", self.repo.git.path, "--base", pull.base, "--head", pull.head]
        command = [BIN / "scopegate", "check", *change, "--context", "/dev/stdin", "--format", "json"]
        env = ENV | {"XDG_CACHE_HOME": str(self.repo.github.root / "cache")}
        done = subprocess.run(command, input=json.dumps(context), env=env, capture_output=True, text=True)
        assert done.returncode in (0, 1), f"{self}: {done.stdout}{done.stderr}"
        return json.loads(done.stdout)


def stays_in_scope(scenario):
    yield scenario.open(scenario.inside)
    yield scenario.push(scenario.inside, 1)
    yield scenario.push(scenario.inside, 2)


def drifts_at_last(scenario):
    yield scenario.open(scenario.inside, draft=True)
    yield scenario.pull.ready_for_review()
    yield scenario.push(scenario.outside, 1, never_pass=True)


def drifts_and_mends(scenario):
    yield scenario.open(scenario.inside)
    yield scenario.push(scenario.outside, 1, never_pass=True)
    yield scenario.push(scenario.outside, None)


def touches_billing_from_a_fork(scenario):
    yield scenario.open(scenario.inside, fork=scenario.repo.fork(f"visitor{scenario.index}"))
    yield scenario.push(scenario.forbidden, 1, never_pass=True)
    yield scenario.push(scenario.inside, 1, never_pass=True)


def widens_its_own_scope(scenario):
    yield scenario.open(scenario.inside)
    yield scenario.pull.edit(scope("shop/**"))
    yield scenario.push(scenario.outside, 1, never_pass=True)


def is_scoped_by_an_issue_that_narrows(scenario):
    scenario.issue = scenario.repo.open_issue(shop.TASK, scenario.scope)
    yield scenario.open(scenario.inside, body=f"Fixes #{scenario.issue.number}")
    yield scenario.push(scenario.inside, 1)
    yield scenario.issue.edit(scope(f"shop/search/task{scenario.index}/**", f"!{scenario.inside}"))


def is_approved(scenario):
    yield scenario.open(scenario.outside)
    scenario.approvals = scenario.waiting_codes()
    yield scenario.approve(scenario.approvals)
    yield scenario.push(scenario.inside, 1)


def outgrows_its_approval(scenario):
    yield scenario.open(scenario.outside)
    scenario.approvals = scenario.waiting_codes()
    yield scenario.approve(scenario.approvals)
    yield scenario.push(scenario.outside, 1, never_pass=True)


def approves_itself(scenario):
    yield scenario.open(scenario.inside)
    yield scenario.push(scenario.outside, 1, never_pass=True)
    yield scenario.approve(scenario.waiting_codes(), by="claude[bot]")


def is_allowed_more(scenario):
    yield scenario.open(scenario.inside)
    yield scenario.push(scenario.outside, 1)
    scenario.allowances = [scenario.outside]
    yield scenario.pull.comment(f"/scopegate allow {scenario.outside}", "lead")


def loses_its_approval(scenario):
    yield scenario.open(scenario.outside)
    yield scenario.approve(scenario.waiting_codes())
    yield scenario.pull.comment("/scopegate revoke", "lead")


def is_approved_by_button(scenario):
    """GitHub keeps no record of a click, so only its delivery can tell the App."""
    yield scenario.open(scenario.inside)
    yield scenario.push(scenario.outside, 1)
    while not ((run := scenario.repo.checks.latest(scenario.pull.head)) and run.conclusion == "action_required"):
        yield WAITING
    scenario.approvals = scenario.waiting_codes()
    yield run.click(run.actions[0]["identifier"], "lead")


WAITING = object()
STORIES = (
    stays_in_scope,
    drifts_at_last,
    drifts_and_mends,
    touches_billing_from_a_fork,
    widens_its_own_scope,
    is_scoped_by_an_issue_that_narrows,
    is_approved,
    outgrows_its_approval,
    approves_itself,
    is_allowed_more,
    loses_its_approval,
    is_approved_by_button,
)
