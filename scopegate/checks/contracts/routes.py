"""Routes and procedures that no longer answer."""

from collections.abc import Iterator, Mapping

from scopegate.checks.contracts.losses import ContractLoss, findings_of
from scopegate.code.routes.table import Route
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.wording import named


def check(facts: Facts) -> Iterator[Finding]:
    changes = facts.code.routes
    # The route may still be in lines that the grammar could not read. A remark names those files.
    misread = {file.paths[-1] for file in facts.change.files if changes.lost and facts.code.misread_lines(file)}
    successors = {sign: route for route in reversed(changes.gained) for sign in _signs(route)}
    losses = (_loss(route, successors) for route in changes.lost if route.path not in misread)
    return findings_of(facts.change, losses, "Clients that still use the old address will fail.")


def _signs(route: Route) -> list[tuple[object, ...]]:
    """What a route may have in common with the one that took its place, the surest first."""
    handler = route.handler.name if route.handler else route.target
    by_handler = [(route.path, handler, route.method, route.shape[-1:]), (route.path, handler, route.method)]
    return [*(by_handler if handler else []), (route.path, route.shape)]


def _loss(route: Route, successors: Mapping[tuple[object, ...], Route]) -> ContractLoss:
    successor = next((successors[sign] for sign in _signs(route) if sign in successors), None)
    if successor:
        fate = f"becomes {named([str(successor)])}"
    else:
        fate = f"no longer leads to {named([route.target])}" if route.is_mount else "is gone"
    return ContractLoss(route.path, route.line, str(route), fate, route.handler.name if route.handler else None)
