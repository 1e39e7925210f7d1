"""From facts to a verdict, with no I/O."""

from collections.abc import Callable, Iterable

from scopegate.approvals import Approvals
from scopegate.checks import (
    byproducts,
    callers,
    ci,
    collision,
    contracts,
    dependencies,
    dependency_risk,
    false_claim,
    gate_config,
    guards,
    hiding,
    hubs,
    imports,
    lost,
    migrations,
    paths,
    rules,
    scope,
    score,
    secrets,
    size,
    strays,
    tests_missing,
    unread,
    weakening,
)
from scopegate.codes import Codes
from scopegate.layers import judged_by, merged, raised_by_layers, settled
from scopegate.model.catalog import CATALOG
from scopegate.model.context import Context
from scopegate.model.definitions import ChangedDefinition
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.patterns import is_within
from scopegate.model.verdict import Verdict
from scopegate.quorum import with_quorums

CHECKS: tuple[Callable[[Facts], Iterable[Finding]], ...] = (
    byproducts.check,
    callers.check,
    collision.check,
    contracts.check,
    dependencies.check,
    dependency_risk.check,
    false_claim.check,
    gate_config.check,
    guards.check,
    hiding.check,
    hubs.check,
    imports.check,
    lost.check,
    migrations.check,
    paths.check,
    rules.check,
    scope.check,
    secrets.check,
    size.check,
    strays.check,
    tests_missing.check,
    unread.check,
    weakening.check,
    ci.check,
)
# The checks that read a policy's own entries, and so run again under each layer.
POLICY_CHECKS = (paths.check, rules.check, scope.check, size.check, hubs.check)
_ORDER = {rule: rank for rank, rule in enumerate(CATALOG)}


def judge(facts: Facts) -> Verdict:
    found = merged(finding for check in CHECKS for finding in check(facts))
    layered = list(raised_by_layers(facts, lambda view: _under_a_layer(view, facts, found)))
    blast = score.blast_score(facts, [*found, *(each.finding for each in layered if not each.by.is_on_trial)])
    found += score.check_bounds(facts, blast)
    standing = settled(facts, found, layered)
    speakers = [finding for as_found, finding in standing if finding.level >= as_found.level]
    codes, findings = Codes(facts.change), []
    for finding in with_quorums(facts, found, [each.finding for each in layered], [each for _, each in standing]):
        evidence = tuple(item.linked(facts.context.repository_url) for item in finding.evidence)
        findings.append(finding._replace(evidence=evidence, code=codes.of(finding)))
    findings = _with_approvals(facts, findings)
    shown, covered = _most_specific(facts, findings, speakers)
    remarks = (*facts.impact.remarks, *strays.remarks(facts), *lost.remarks(facts))
    return Verdict(
        facts,
        tuple(shown),
        blast,
        remarks=remarks,
        covered=tuple(covered),
        definitions=tuple(ChangedDefinition.of(each, facts.impact) for each in facts.code.definitions),
        outside=frozenset(scope.refusals(facts.scopes.all, facts)),
    )


def judged_with(verdict: Verdict, context: Context) -> Verdict:
    """Count a verdict's approvals again, under a context that knows more about the people."""
    facts = verdict.facts._replace(context=context)
    return verdict._replace(facts=facts, findings=tuple(_with_approvals(facts, verdict.findings)))


def _with_approvals(facts: Facts, findings: Iterable[Finding]) -> list[Finding]:
    """Apply the approvals, and put the findings in the order of a report."""
    return sorted(
        map(Approvals(facts).applied_to, findings),
        key=lambda f: (bool(f.approval), -f.level, _ORDER.get(f.rule, len(_ORDER)), f.rule, f.path or ""),
    )


def _most_specific(
    facts: Facts, findings: list[Finding], speakers: list[Finding]
) -> tuple[list[Finding], list[Finding]]:
    """Part the findings to show from those that a more specific one covers."""
    if len({finding.path for finding in findings}) == len(findings):
        return findings, []
    from scopegate.precedence import Precedence  # few changes have two findings on one file

    precedence = Precedence(facts, speakers)
    shown: list[Finding] = []
    covered: list[Finding] = []
    for finding in findings:
        (covered if precedence.is_covered(finding) else shown).append(finding)
    return shown, covered


def _under_a_layer(view: Facts, facts: Facts, found: list[Finding]) -> list[Finding]:
    """Run again the checks whose answers a layer's settings can change. `found` is what the policy's own gave."""
    layer, judged = view.policy, judged_by(view.policy)
    if any(view is each for each in facts.independent):
        own, found = [finding for check in CHECKS for finding in check(view)], []
    else:
        own = [finding for check in POLICY_CHECKS for finding in check(view)]
        whole = view._replace(change=facts.change)  # a guard may have moved to another folder
        if "guard-removed" in judged or ("blast-score" in judged and layer.is_independent):  # the score counts it
            own += guards.check(whole)
        if "risky-migration" in judged:
            own += migrations.check(whole)
    if "blast-score" in judged:
        within = [finding for finding in found if is_within(finding.path or "", layer.folder)]
        own += score.check_bounds(view, score.blast_score(view, [*own, *within]))
    return own
