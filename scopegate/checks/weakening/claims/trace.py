"""The record of one test as it is followed: what it did, what it claimed, and under which conditions."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scopegate.checks.weakening.claims.claim import Claim, Relation, Site, claims_in
from scopegate.checks.weakening.claims.frameworks import WORDS, is_spy
from scopegate.checks.weakening.claims.implication import Premises, wholes_of
from scopegate.checks.weakening.claims.operations import negation, operate, truth_of
from scopegate.checks.weakening.claims.scopes import PendingResult
from scopegate.checks.weakening.claims.values import CONTAINERS, UNDEFINED, Value, ValueKind, objects_in, symbol
from scopegate.code.terms import Form

UNAWAITED = symbol("unawaited")
_MOST_STEPS = 30  # of one claim
_EXITS = (Form.CONTINUE, Form.BREAK, Form.RETURN, Form.THROW)  # by how far each goes


class PathCondition(NamedTuple):
    """A condition that holds from here on. `cause` is the exit that the other way took, or what else adds it."""

    condition: Value
    cause: Form = Form.IF


class Alternative(NamedTuple):
    """One way through some code: its result, how it left, and the guards that it leaves for the code after it."""

    conditions: Sequence[Value]
    value: Value
    exit: Form | None
    left: Sequence[PathCondition]


class Trace:
    """`calls` are those of unknown code. An action is one whose result the test drops, or a change to an object."""

    def __init__(self) -> None:
        self.claims: list[Claim] = []
        self.idle: list[Site] = []  # assertions that claimed nothing
        self.is_misread = False  # an assertion seemed to fail, which none in a passing test does
        self.visited: set[Site] = set()
        self.calls: list[Value] = []
        self.swallowed: set[Value] = set()
        self.actions: list[Value] = []
        self.guards: tuple[PathCondition, ...] = ()
        self.exit: Form | None = None
        self.counts_assertions = False
        self.is_tearing_down = False  # in the end of a fixture, which is followed before the test but runs after it
        self._touching: dict[object, list[int]] = defaultdict(list)
        self._awaited: set[object] = set()
        self._pending: dict[int, PendingResult] = {}

    @property
    def conditions(self) -> list[Value]:
        """Those on which a claim depends. An ordinary callback is taken to run."""
        return [guard.condition for guard in self.guards if guard.cause is not Form.FUNCTION]

    @property
    def time(self) -> int:
        """Any call of unknown code may change what the test sees, whether or not its result is kept."""
        return len(self.calls) + len(self.actions)

    def seen_now(self, result: Value, operand: Value) -> Value:
        """Note when a result was read from an operand. What a list or a map holds was read before."""
        is_read = result.kind in (ValueKind.MEMBER, ValueKind.OPERATION) and operand.kind not in CONTAINERS
        if is_read and result.identity is not operand.identity:
            result.time = self.time
        return result

    def is_in_callback(self, depth: int = 0) -> bool:
        """Whether unknown code decides if, and how often, this is reached. `depth` guards are left out."""
        return any(guard.cause is Form.FUNCTION for guard in self.guards[depth:])

    def claim(self, condition: Value, site: Site, given: Sequence[Value] | None = None) -> None:
        """Note an assertion. `given` are the arguments of the helper that makes it."""
        fails = truth_of(condition) is False
        is_in_callback = self.guards and self.guards[-1].cause is Form.FUNCTION
        conditions = [*self.conditions, *([self.guards[-1].condition] if fails and is_in_callback else [])]
        if fails and not conditions:
            self.is_misread = True
            return
        self.visited.add(site)
        claims = claims_in(condition, conditions)
        if not claims:
            self.idle.append(site)
        for claim in claims:
            is_plumbing = given is not None and claim.is_loose and set(given).isdisjoint(claim.subject.walk())
            is_awaited = claim.subject.root.kind is ValueKind.CALL and claim.subject.root.identity in self._awaited
            is_awaited = is_awaited and claim.relation is not Relation.RAISES
            steps = self._steps(claim.subject)
            self.claims.append(claim._replace(steps=steps, site=site, is_plumbing=is_plumbing, is_awaited=is_awaited))

    def assume(self, condition: Value) -> None:
        """Note what must be so for the code to go on. It has no site, and no later version need claim it."""
        self.claims += (
            each._replace(steps=self._steps(each.subject)) for each in claims_in(condition, self.conditions)
        )

    def act(self, action: Value) -> None:
        if action.name in WORDS["bystanders"] or action.name in WORDS["schedulers"] or self.is_tearing_down:
            return
        receiver = action.parts[0].root if action.kind is ValueKind.CALL else None
        if receiver and receiver.is_a("altered") and self.is_in_callback():
            return  # a callback only records that it was called
        is_method = receiver and (receiver.kind is not ValueKind.NAME or receiver is not action.parts[0])
        holders = [receiver] if receiver and is_method else action.parts[1 if receiver else 0 :]
        spies = [each for each in action.parts[1:] if each.is_a("function") or is_spy(each)]
        for identity in frozenset().union(*map(_changeable, (*holders, *spies))):
            self._touching[identity].append(len(self.actions))
        self.actions.append(action)

    def _steps(self, subject: Value) -> tuple[Value, ...]:
        found = {at for each in _changeable(subject) for at in self._touching.get(each, ())[-_MOST_STEPS:]}
        if found and (subject.root.is_a("altered") or any(each.name == "mock" for each in wholes_of(subject))):
            # A spy is called by whatever it was handed to.
            others = frozenset().union(*(objects_in(self.actions[at]) for at in found))
            found |= {at for identity in others for at in self._touching.get(identity, ())[-_MOST_STEPS:]}
        steps = (self.actions[at] for at in sorted(found)[-_MOST_STEPS:])
        return tuple(step for step in steps if step.identity != subject.root.identity and step not in subject.parts)

    def restrict(self, claims: range, condition: Value) -> None:
        """Make some of the claims so far depend on one more condition."""
        for at in claims:
            self.claims[at] = self.claims[at]._replace(conditions=(*self.claims[at].conditions, condition))

    def since(self, count: int) -> range:
        return range(count, len(self.claims))

    def promise(self, result: Value, claims: range) -> Value:
        if not claims:
            return result
        promise = PendingResult(result, claims)
        self._pending[id(promise)] = promise
        return promise

    def wait(self, value: Value) -> Value:
        """Await a value, or each in a list, and note that it was."""
        result = self.settle(value)
        self._awaited.update(
            self.settle(each).identity for each in (result.parts if result.kind is ValueKind.LIST else [result])
        )
        return result

    def settle(self, value: Value) -> Value:
        """Let the claims of a promise count, or those of each in a list."""
        while isinstance(value, PendingResult):
            self._pending.pop(id(value), None)
            value = value.result
        if self._pending and value.kind is ValueKind.LIST:
            for each in value.walk():
                self._pending.pop(id(each), None)
        return value

    def branch(self, conditions: Sequence[Value], run: Callable[[], Value], cause: Form = Form.IF) -> Alternative:
        """Follow some code under more conditions, and come back."""
        outer = self.guards
        self.guards += tuple(PathCondition(condition, cause) for condition in conditions)
        value = run()
        branch = Alternative(conditions, value, self.exit, self.guards[len(outer) + len(conditions) :])
        self.guards, self.exit = outer, None
        return branch

    def join(self, *branches: Alternative) -> None:
        """Go on after some branches. If they are not all the ways through, the rest does nothing."""
        if len(branches) > 1 and all(branch.exit for branch in branches):
            self.exit = next(exit for exit in _EXITS if any(branch.exit is exit for branch in branches))
            return
        for branch in branches:
            passed_by = negation(operate("and", *branch.conditions))
            if branch.exit and branch.exit is not Form.THROW:
                self.guards += (PathCondition(passed_by, branch.exit),)
            elif not branch.exit:
                left = (guard for guard in branch.left if guard.cause in _EXITS)
                self.guards += tuple(
                    PathCondition(operate("or", passed_by, each.condition), each.cause) for each in left
                )

    def perhaps(self, conditions: Sequence[Value], run: Callable[[], Value]) -> Value:
        if not conditions:
            return run()
        branch = self.branch(conditions, run)
        self.join(branch)
        return branch.value

    def arrive(self, exit: Form) -> None:
        """Come to the place at which an exit goes on."""
        self.guards = tuple(guard for guard in self.guards if guard.cause is not exit)
        if self.exit is exit:
            self.exit = None

    def finish(self, waits: bool = False) -> list[Claim]:
        """The claims, without the conditions that the others make sure of. A test that `waits` says when it ends."""
        for promise in () if waits or self.counts_assertions else self._pending.values():
            self.restrict(promise.claims, UNAWAITED)
        if not any(claim.conditions for claim in self.claims):
            return self.claims
        claims = list(self._counted()) if self.counts_assertions else self.claims
        premises, needs = Premises(claims), cache(claims_in)

        @cache
        def in_doubt(conditions: tuple[Value, ...]) -> tuple[Value, ...]:
            distinct = set(conditions)
            return tuple(each for each in dict.fromkeys(conditions) if not is_sure(each, distinct - {each}))

        def is_sure(condition: Value, others: set[Value]) -> bool:
            if (waits or self.counts_assertions) and condition == UNAWAITED:
                return True
            needed = needs(condition)
            return all(premises.imply(each, lambda premise: others.issuperset(premise.conditions)) for each in needed)

        return [claim._replace(conditions=in_doubt(claim.conditions)) for claim in claims]

    def _counted(self) -> Iterator[Claim]:
        """In a test that counts its assertions, those in a handler must run."""
        for claim in self.claims:
            yield claim
            for condition in claim.conditions:
                if condition.is_a("raises"):
                    yield claim._replace(
                        subject=condition.parts[0],
                        relation=Relation.RAISES,
                        expected=UNDEFINED,
                        is_negated=False,
                        conditions=(),
                    )


def _changeable(value: Value) -> frozenset[object]:
    """A list or a map counts where it is the very thing that is used, and not where it only fills an argument."""
    return objects_in(value) | {value.root.identity} if value.root.kind in CONTAINERS else objects_in(value)
