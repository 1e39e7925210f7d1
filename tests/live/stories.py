"""What scopegate assumes about GitHub. Each method's docstring is printed with its outcome."""

import os
import re
import tempfile
from urllib.parse import unquote

from scopegate.git.fetch import open_mirror
from scopegate.github import memory, merge_queue
from scopegate.github.client import GitHubError
from scopegate.github.pull import read_pull
from scopegate.github.reproduce import Reproduction
from scopegate.model.context import Context
from scopegate.model.policy import POLICY_PATH
from tests.repo import scope
from tests.standin.rules import required_check

from .outcome import Failed, NotTried, expect
from .sandbox import ASKED, if_offered
from .trial import Story, assumption, needed

_ODD_PATH = "live/other/caf\xe9 menu.md"  # it needs quoting, and GitHub renders it
_WIDER = scope("live/asked/**", "live/other/**")
_HOLD = "scopegate-live/hold"
_ENQUEUE = """
mutation Enqueue($id: ID!) { enqueuePullRequest(input: {pullRequestId: $id}) { mergeQueueEntry { position } } }"""
_QUEUE = {
    "check_response_timeout_minutes": 60,
    "grouping_strategy": "ALLGREEN",
    "max_entries_to_build": 5,
    "max_entries_to_merge": 5,
    "merge_method": "MERGE",
    "min_entries_to_merge": 1,
    "min_entries_to_merge_wait_minutes": 0,
}


def _expect_no_merge(story, pull):
    story.gate.require()
    try:
        story.sandbox.merge(pull)
    except GitHubError as refusal:
        expect(re.search("(?i)status check", str(refusal)), f"It was refused for another reason. {refusal}")
    else:
        raise Failed(f"GitHub merged {pull['html_url']}.")


def _only_for_the_app(story):
    if story.gate.is_action:
        raise NotTried("Only the App relies on this.")


class Blocking(Story):
    """Blocking and links"""

    @needed
    def blocks(self):
        """A file outside the declared scope fails the check."""
        self.pull = self.sandbox.open_pull("blocking", self.sandbox.inside("blocking") | {_ODD_PATH: "Soup\n"})
        self.run = self.gate.blocks(self.pull, "out-of-scope")

    @assumption
    def holds_the_merge(self):
        """A ruleset can require the check from the gate's App, and GitHub then refuses the merge, to an admin too."""
        _expect_no_merge(self, self.pull)

    @assumption
    def annotates(self):
        """An annotation lands on the finding's file and line."""
        places = [(each["path"], each["start_line"]) for each in self.gate.annotations(self.run)]
        expect((_ODD_PATH, 1) in places, f"The annotations are at {places}.")

    @needed
    def is_reproduced(self):
        """A person's token can fetch commits by id and read the rest, so `check --pr` finds the same codes."""
        sandbox, remarks = self.sandbox, []
        with (
            tempfile.TemporaryDirectory() as folder,
            open_mirror(os.path.join(folder, "mirror"), f"{sandbox.url}.git", sandbox.token) as mirror,
        ):
            pull = read_pull(sandbox.github, sandbox.name, self.pull["number"])
            verdict = Reproduction(sandbox.github, mirror, remarks.append).verdict(pull)
        expect(not verdict.failure, verdict.failure and verdict.failure.message)
        codes, shown = sorted(finding.code for finding in verdict.blocking), self.gate.codes(self.run)
        expect(codes == shown, " ".join([f"It finds {codes}, and the check shows {shown}.", *remarks]))
        self.link = next(each for each in verdict.blocking if each.path == _ODD_PATH).evidence[0].url

    @assumption
    def links(self):
        """A link to evidence is GitHub's own address for that file in that commit."""
        own = self.sandbox.get("contents", _ODD_PATH, ref=self.pull["head"]["sha"])["html_url"]
        expect(unquote(self.link) == f"{unquote(own)}?plain=1#L1", f"We link {self.link}, and GitHub gives {own}.")

    @assumption
    def link_opens(self):
        """That link opens."""
        if self.sandbox.repository["private"]:
            raise NotTried("No token opens a page of a private repository.")
        status = self.sandbox.http.get(self.link, headers={"Accept": "text/html"}).status_code
        expect(status == 200, f"{self.link} answers {status}.")

    @assumption
    def keeps_the_output(self):
        """A check run keeps the links in its summary, and the HTML comment in its text."""
        _only_for_the_app(self)
        output = self.sandbox.get("check-runs", self.run["id"])["output"]
        expect(self.link in output["summary"], f"The summary lacks {self.link}.")
        present = Context(number=self.pull["number"], base_branch=self.sandbox.trunk)
        expect(memory.recalled(output["text"] or "", present), "The text holds no context.")


class Approval(Story):
    """Approval"""

    @needed
    def approves(self):
        """A comment with `/scopegate approve` turns the check into a pass, with no push."""
        leftover = {"live/asked/approval.txt.bak": "A warning, so that the App's pass is neutral\n"}
        self.pull = self.sandbox.open_pull("approval", self.sandbox.outside("approval") | leftover)
        blocked = self.gate.blocks(self.pull, "out-of-scope")
        self.comment = self.sandbox.comment(self.pull, self.gate.approval_of(blocked))
        self.run = self.gate.passes(self.pull, after=blocked)

    @assumption
    def reacts(self):
        """The gate's token can answer that comment with a reaction."""
        self.gate.accepts(self.comment)

    @needed
    def merges(self):
        """A newer pass outweighs an older failure on the same commit, so the pull request merges."""
        self.gate.require()
        self.sandbox.until_accepted(lambda: self.sandbox.merge(self.pull))

    @assumption
    def neutral_merges(self):
        """The conclusion `neutral` satisfies a required check."""
        _only_for_the_app(self)
        if self.run["conclusion"] != "neutral":
            raise NotTried(f"The check that let it merge was {self.run['conclusion']}.")


class Withdrawal(Story):
    """Taking an approval back"""

    @needed
    def revokes(self):
        """`/scopegate revoke` fails a check that had passed."""
        self.pull = self.sandbox.open_pull("withdrawal", self.sandbox.outside("withdrawal"))
        blocked = self.gate.blocks(self.pull, "out-of-scope")
        self.sandbox.comment(self.pull, self.gate.approval_of(blocked))
        passed = self.gate.passes(self.pull, after=blocked)
        self.sandbox.comment(self.pull, "/scopegate revoke")
        self.gate.blocks(self.pull, "out-of-scope", after=passed)

    @assumption
    def holds_the_merge(self):
        """A newer failure outweighs an older pass on the same commit."""
        _expect_no_merge(self, self.pull)

    @assumption
    def dismisses(self):
        """A command in another person's review counts, until that review is dismissed."""
        sandbox = self.sandbox
        if not sandbox.reviewer:
            raise NotTried("Nobody can approve their own pull request. Set REVIEWER_TOKEN to another writer's token.")
        pull = sandbox.open_pull("review", sandbox.outside("review"))
        blocked = self.gate.blocks(pull, "out-of-scope")
        review = {"event": "APPROVE", "body": self.gate.approval_of(blocked)}
        review = sandbox.reviewer.send("POST", sandbox.route("pulls", pull["number"], "reviews"), review, once=True)
        passed = self.gate.passes(pull, after=blocked)
        sandbox.write("PUT", "pulls", pull["number"], "reviews", review["id"], "dismissals", message="Taken back")
        self.gate.blocks(pull, "out-of-scope", after=passed)


class Pins(Story):
    """Pinned scopes"""

    @needed
    def stays_blocked(self):
        """An edit of the description brings a new check, which the first scope still fails."""
        self.pull = self.sandbox.open_pull("pins", self.sandbox.outside("pins"))
        blocked = self.gate.blocks(self.pull, "out-of-scope")
        self.sandbox.write("PATCH", "pulls", self.pull["number"], body=_WIDER)
        self.run = self.gate.blocks(self.pull, "scope-widened", after=blocked)

    @assumption
    def has_a_history(self):
        """The edit history holds whole texts, and starts with the original."""
        revisions = read_pull(self.sandbox.github, self.sandbox.name, self.pull["number"]).revisions
        texts = [revision.text and revision.text.split() for revision in revisions]
        expect(texts == [ASKED.split(), _WIDER.split()], f"It reads as {[revision.text for revision in revisions]}.")

    @assumption
    def is_inherited(self):
        """A new pull request from the same branch inherits the first scope."""
        self.sandbox.write("PATCH", "pulls", self.pull["number"], state="closed")
        self.gate.blocks(self.sandbox.open_pull("pins", None, _WIDER), "scope-widened", after=self.run)

    @assumption
    def comes_from_a_command(self):
        """`/scopegate pin` fixes the scope at the files so far, so a push that adds another fails the check."""
        sandbox = self.sandbox
        pull = sandbox.open_pull("pinned", sandbox.inside("pinned"), body="")
        self.gate.passes(pull)
        self.gate.accepts(sandbox.comment(pull, "/scopegate pin"))
        run = self.gate.blocks(sandbox.push(pull, sandbox.outside("pinned")), "out-of-scope")
        held = [each["path"] for each in self.gate.annotations(run) if each["title"] == "scopegate: out-of-scope"]
        expect(held == list(sandbox.outside("pinned")), f"The check holds {held}.")

    @assumption
    def comes_from_an_issue(self):
        """The gate's token can read a linked issue, whose scope then applies."""
        sandbox = self.sandbox
        if not sandbox.repository["has_issues"]:
            raise NotTried("The repository has its issues turned off.")
        issue = sandbox.write("POST", "issues", title=f"{sandbox.prefix}issue", body=ASKED)
        self.gate.blocks(
            sandbox.open_pull("issue", sandbox.outside("issue"), f"Fixes #{issue['number']}"), "out-of-scope"
        )


class Stack(Story):
    """A stack"""

    @needed
    def names_its_trunk(self):
        """A stacked pull request names the stack's trunk in `stack.base.ref`."""
        sandbox = self.sandbox
        lower = sandbox.open_pull("lower", {POLICY_PATH: "forbidden: []\n"}, body="")
        self.upper = sandbox.open_pull("upper", {"live/vault/key.txt": "Forbidden\n"}, "", base=lower["head"]["ref"])
        self.before = self.gate.any_check(self.upper)
        with if_offered("stacks"):
            sandbox.write("POST", "stacks", pull_requests=[lower["number"], self.upper["number"]])
        sandbox.until(
            lambda: read_pull(sandbox.github, sandbox.name, self.upper["number"]).trunk.name == sandbox.trunk,
            f"{self.upper['html_url']} does not name {sandbox.trunk}.",
        )

    @assumption
    def is_judged_again(self):
        """Joining a stack brings a new check, by the trunk's policy and not the laxer one of the branch below."""
        self.gate.blocks(self.upper, "forbidden-path", after=self.before)


class Queue(Story):
    """The merge queue"""

    @needed
    def has_refs(self):
        """Each entry has the ref `gh-readonly-queue/BRANCH/pr-N-SHA`, where SHA is the commit ahead of it."""
        sandbox = self.sandbox
        self.gate.require()
        # A second required check, which the suite gives itself, keeps the entries in the queue while it looks.
        sandbox.add_ruleset("merge queue", [{"type": "merge_queue", "parameters": _QUEUE}, required_check(_HOLD)])
        self.pulls = [sandbox.open_pull(name, sandbox.inside(name)) for name in ("ahead", "behind")]
        self.parents, self.heads = [], []
        parent = sandbox.tip(sandbox.trunk)
        for pull in self.pulls:
            self._release(pull["head"]["sha"])
            self.gate.passes(pull)
            self._enqueue(pull)
            self.parents.append(parent)
            parent = self._group_of(pull, parent)
            self.heads.append(parent)

    @assumption
    def lists_its_entries(self):
        """GraphQL lists the entries in order, each with its own commit and the one ahead."""
        sandbox = self.sandbox
        wanted = [(pull["number"], parent) for pull, parent in zip(self.pulls, self.parents, strict=True)]

        def listed():
            return merge_queue.members(sandbox.github, sandbox.name, sandbox.trunk, self.heads[-1])

        sandbox.until(lambda: listed() == wanted, lambda: f"It lists {listed()}, and not {wanted}.")

    @needed
    def checks_each_group(self):
        """The gate hears of each group, and its check lands on the group's commit."""
        for pull, head in zip(self.pulls, self.heads, strict=True):
            self.gate.passes(pull | {"head": {"sha": head}})

    @assumption
    def merges(self):
        """That check satisfies the queue, which merges them."""
        for head in self.heads:
            self._release(head)
        self.sandbox.until(
            lambda: all(self.sandbox.get("pulls", pull["number"])["merged"] for pull in self.pulls),
            "They were not merged.",
        )

    def _release(self, commit):
        self.sandbox.write("POST", "statuses", commit, state="success", context=_HOLD)

    def _enqueue(self, pull):
        self.sandbox.until_accepted(lambda: self.sandbox.github.query(_ENQUEUE, id=pull["node_id"]))

    def _group_of(self, pull, parent):
        """Wait for an entry's ref, and return its commit."""
        sandbox = self.sandbox
        queue = f"heads/{merge_queue.QUEUE_PREFIX}{sandbox.trunk}"

        def refs():
            return {ref["ref"]: ref["object"]["sha"] for ref in sandbox.get("git", "matching-refs", queue)}

        wanted = f"refs/{queue}/pr-{pull['number']}-{parent}"
        return sandbox.until(lambda: refs().get(wanted), lambda: f"{wanted} is not among {list(refs())}.")


class Browser(Story):
    """What needs a browser"""

    @assumption
    def buttons(self):
        """A press of a button reaches the App, with the name of whoever pressed it."""
        _only_for_the_app(self)
        raise NotTried("No API presses one. Press Approve on a blocked check.")

    @assumption
    def sign_in(self):
        """People can sign in to the App's pages, through single sign-on too."""
        _only_for_the_app(self)
        raise NotTried("No API signs in. Follow a check's link to its evidence.")


STORIES = (Blocking, Approval, Withdrawal, Pins, Stack, Queue, Browser)  # after the queue, nothing merges directly
