"""One pull request's verdict, rebuilt from its history on GitHub. The App has a store; the Action has only that."""

from scopegate.errors import GateError
from scopegate.github.client import Client
from scopegate.github.commands import Order
from scopegate.github.decisions import Decision, decide, with_decisions
from scopegate.github.issues import Links
from scopegate.github.people import People
from scopegate.github.pins import joined, pins_of
from scopegate.github.pull import Pull, read_pull, route
from scopegate.github.review import Review
from scopegate.model.context import Pin
from scopegate.model.verdict import Verdict

from .context import StepContext
from .figures import up_to_date
from .orders import read_orders
from .permissions import explained


class Replay:
    """Judges a pull request, and carries out every command on it again, oldest first."""

    def __init__(self, ctx: StepContext, pull: Pull) -> None:
        self.pull = pull
        self.review = review = Review(ctx.github, ctx.mirror, pull)
        self._context, orders = review.context, []
        try:
            orders = read_orders(ctx.github, pull)
            pins = _inherited_pins(ctx.github, pull) + review.context.pins
            self._context = review.context._replace(pins=tuple(dict.fromkeys(pins)))
        except GateError as error:  # from here on, advise mode and an override apply
            review.error = review.error or error
        if review.error:
            review.error = explained(ctx, review.error)
        self._judged = self._context
        self.verdict: Verdict = review.verdict(self._context)
        self.decisions: dict[Order, Decision] = {}
        authority = review.authority(self.verdict, buttons=False)
        for order in orders:
            if any(command.verb == "revoke" for command in order.commands):
                self._judge_again()  # it names what is approved by now
            decision = self.decisions[order] = decide(up_to_date(order, self.verdict), self.verdict, authority)
            if decision.allowances or decision.withdrawn:
                self._judge_again()  # another scope makes another score
        self._judge_again()

    def _judge_again(self) -> None:
        context = with_decisions(self._context, self.decisions.values(), self.pull.objections)
        if context != self._judged:
            self._judged, self.verdict = context, self.review.verdict(context)


def _inherited_pins(github: Client, pull: Pull) -> tuple[Pin, ...]:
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
    return joined(*(pins_of(other, Links(github, other, people)) for other in earlier))
