"""One pull request's verdict, rebuilt from its history on GitHub."""

from collections.abc import Callable

from scopegate.errors import GateError
from scopegate.git.repository import Repository
from scopegate.github.assessment import Assessment
from scopegate.github.authority import Authority, Refused
from scopegate.github.client import Client
from scopegate.github.commands import CommandMessage
from scopegate.github.decisions import Decision, decide, with_decisions
from scopegate.github.issues import IssueReader
from scopegate.github.people import People
from scopegate.github.pins import joined, pins_of
from scopegate.github.pull import PullRequest, last_review, read_pull, route
from scopegate.github.replay.approved_head import approved_heads
from scopegate.github.replay.figures import up_to_date
from scopegate.github.replay.messages import History, read_history
from scopegate.model.context import Pin
from scopegate.model.verdict import Verdict


class ReplayedPull:
    """Judges a pull request, and carries out every command on it again, oldest first.

    `explain` can add to an error what would mend it.
    """

    def __init__(
        self, github: Client, repository: Repository, pull: PullRequest, explain: Callable[[GateError], GateError]
    ) -> None:
        self.pull = pull
        self.assessment = assessment = Assessment(github, repository, pull)
        self._context, history = assessment.context, History([], [])
        try:
            history = read_history(github, pull)
            pins = _inherited_pins(github, pull) + assessment.context.pins
            self._context = assessment.context._replace(pins=tuple(dict.fromkeys(pins)))
        except GateError as error:  # from here on, advise mode and an override apply
            assessment.error = assessment.error or error
        if assessment.error:
            assessment.error = explain(assessment.error)
        self._judged = self._context = self._context._replace(reviewed=last_review(pull))
        self.verdict: Verdict = assessment.verdict(self._context)
        self.decisions: dict[CommandMessage, Decision] = {}
        authority = assessment.authority(self.verdict, buttons=False)
        self._erased = [message for message in history.erased if _could_have_pinned(message, authority)]
        self._judge_again()
        for message in history.messages:
            if message.only("revoke"):
                self._judge_again()  # it names what is approved by now
            decision = decide(up_to_date(message, self.verdict), self.verdict, authority, assessment.commits)
            self.decisions[message] = decision
            if decision.allowances or decision.pin or decision.withdrawn:
                self._judge_again()  # another scope makes another score
        approved = approved_heads(github, pull, history.messages, authority)
        self._context = self._context._replace(reviewed=last_review(pull, approved))
        self._judge_again()

    def unreadable_teams(self) -> list[str]:
        """List the teams that the policy gives rights to, and whose members the token cannot see."""
        layers = self.verdict.facts.policy.all
        trusted = [name for layer in layers for trust in layer.trust for name in trust.who]
        approving = [name for layer in layers for name in (*layer.approvals.who, *layer.approvals.override)]
        return self.assessment.people.unreadable_teams([*approving, *trusted])

    def _judge_again(self) -> None:
        context = with_decisions(self._context, self.decisions.values(), self.pull.objections)
        pinned_at = max((each.at for each in self.decisions.values() if each.pin and each.pin.paths), default="")
        erased = (each for each in self._erased if each.at >= pinned_at)
        unknown = (Pin(source="a comment", url=each.url, author=each.by, erased=True) for each in erased)
        context = context._replace(pins=(*context.pins, *dict.fromkeys(unknown)))
        if context != self._judged:
            self._judged, self.verdict = context, self.assessment.verdict(context)


def _could_have_pinned(message: CommandMessage, authority: Authority) -> bool:
    try:
        authority.check_may_command(message)
        authority.check_may_grant(message, "pin")
        authority.check_may_pin(message, ())
    except Refused:
        return False
    return True


def _inherited_pins(github: Client, pull: PullRequest) -> tuple[Pin, ...]:
    """The pins of earlier pull requests from the same branch. A merge frees the branch's name for other work."""
    if pull.source.startswith(":"):  # its fork is gone, and GitHub ignores a filter that names no owner
        return ()
    numbers = []
    for other in github.each(route(pull.home.name, "pulls"), head=pull.source, state="all"):  # the newest first
        if other["number"] < pull.number:
            if other["merged_at"]:
                break
            numbers.append(other["number"])
    people = People(github, pull.home.name)
    earlier = (read_pull(github, pull.home.name, number) for number in sorted(numbers))
    return joined(*(pins_of(other, IssueReader(github, other, people)) for other in earlier))
