"""One pull request, judged with the commands that people have given on it."""

from scopegate.errors import GateError
from scopegate.github.commands import Order
from scopegate.github.decisions import Decision, decide, with_decisions
from scopegate.github.pull import Pull
from scopegate.github.review import Review
from scopegate.model.verdict import Verdict

from .figures import up_to_date
from .orders import read_orders
from .permissions import explained, unreadable_teams
from .pins import inherited_pins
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
            review.error = review.error or error
        if review.error:
            review.error = explained(site, review.error)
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
