"""One pull request, judged with the commands that people have given on it."""

from scopegate.errors import GateError
from scopegate.github.commands import Order
from scopegate.github.decisions import Decision, decide, with_decisions
from scopegate.github.pull import Pull
from scopegate.github.review import Review
from scopegate.model.verdict import Verdict

from .memory import inherited_pins, read_orders
from .permissions import explained, unreadable_teams
from .site import Site


class Case:
    def __init__(self, site: Site, pull: Pull) -> None:
        self.pull = pull
        self._review = review = Review(site.github, site.mirror, pull)
        self._context, orders = review.context, []
        try:
            orders = read_orders(site.github, pull)
            pins = inherited_pins(site.github, pull) + review.context.pins
            self._context = review.context._replace(pins=tuple(dict.fromkeys(pins)))
            self._check_lanes(site)
        except GateError as error:  # from here on, advise mode and an override apply
            review.failure = review.failure or str(error)
        review.failure = explained(site, review.failure)
        self.verdict: Verdict = review.verdict(self._context)
        self.decisions: dict[Order, Decision] = {}
        self._apply(orders)
        if self.verdict.facts.context.allowances and self.verdict.blocking:
            self._apply(orders)  # a wider scope lowers the score, which gives that finding another code

    def _apply(self, orders: list[Order]) -> None:
        authority = self._review.authority(self.verdict, buttons=False)
        self.decisions = {order: decide(order, self.verdict, authority) for order in orders}
        context = with_decisions(self._context, self.decisions.values())
        if context != self.verdict.facts.context:
            self.verdict = self._review.verdict(context)

    def _check_lanes(self, site: Site) -> None:
        """A lane only restricts, so one whose members are unknown cannot be left out."""
        names = (name for lane in self._review.policy.lanes for name in lane.who)
        if (author := self.pull.author) and not author.bot and (teams := unreadable_teams(site, names)):
            raise GateError(
                f"The policy has a lane for {', '.join(teams)}, and the job's token cannot read who is in it. "
                "Give the input `token` one that can read teams, or name the people in the lane."
            )
