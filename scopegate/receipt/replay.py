"""Evaluate again what a receipt describes, and compare."""

import base64
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from scopegate import __version__
from scopegate.errors import GateError
from scopegate.gate import evaluate
from scopegate.git.repository import Repository
from scopegate.model.context import Context
from scopegate.model.credentials.masking import MASK
from scopegate.model.policy import PolicySource
from scopegate.model.request import Request
from scopegate.model.verdict import Verdict
from scopegate.receipt.statement import findings_of, layers_of, policy_digest


class Comparison(NamedTuple):
    """How today's verdict differs from a receipt's. `excuse` says why it may, even though the receipt is honest."""

    differences: list[str]
    excuse: str | None = None


def recompute(repository: Repository, claim: Mapping[str, Any], shared: bytes | None = None) -> Comparison:
    """Evaluate again what a receipt's predicate describes. `shared` is the owner's policy."""
    if claim["error"]:
        raise GateError("The receipt records an error, so there are no findings to recompute.")
    request = _request(claim, shared)
    verdict = evaluate(repository, request)
    if verdict.failure:
        number = request.context.number
        fetch = f" `git fetch origin pull/{number}/head` brings its commits." if number else ""
        raise GateError(f"Cannot recompute: {verdict.failure.message}{fetch}")
    differences = list(_differences(claim, verdict))
    if policy_digest(verdict.facts.policy.source) != claim["policy"]["sha256"]:
        return Comparison(["The policy is not the one that the receipt names.", *differences])
    if "layers" in claim and _digests(layers_of(verdict)) != _digests(claim["layers"]):
        return Comparison(["The policy's layers are not those that the receipt names.", *differences])
    return Comparison(differences, _excuse(claim))


def _digests(layers: Iterable[Mapping[str, Any]]) -> set[tuple[str, str]]:
    return {(layer["path"], layer["sha256"]) for layer in layers}


def _excuse(claim: Mapping[str, Any]) -> str | None:
    if MASK in json.dumps(claim["context"]):
        return "Some of the text that was judged is hidden in the receipt, because it was taken for a secret."
    if claim.get("omits_issue_text"):
        return "Some rules read a linked issue's text, and a receipt keeps only its title and scope."
    if (release := claim["scopegate"]) != __version__:
        return f"Rules change between releases, and this is {__version__}. Recompute it with scopegate {release}."
    return None


def _differences(claim: Mapping[str, Any], verdict: Verdict) -> Iterator[str]:
    if verdict.outcome != claim["verdict"]:
        yield f"The verdict was {claim['verdict']}, and is now {verdict.outcome}."
    if verdict.score.value != claim["score"]:
        yield f"The score was {claim['score']}, and is now {verdict.score.value}."
    then, now = (set(map(_described, findings)) for findings in (claim["findings"], findings_of(verdict)))
    yield from (f"Only in the receipt: {finding}" for finding in sorted(then - now))
    yield from (f"Only now: {finding}" for finding in sorted(now - then))


def _request(claim: Mapping[str, Any], shared: bytes | None) -> Request:
    commits, policy, layers = claim["commits"], claim["policy"], claim.get("layers", ())
    context = TypeAdapter(Context).validate_python({**claim["context"], "approvals": claim["approvals"]})
    base = commits.get("base_tip") or commits["base"]  # 0.1.0 judged against the merge base alone
    floor = next((_source(layer, shared) for layer in layers if layer["repository_url"]), None)
    request = Request(base, commits["head"], exact=commits["exact"], context=context, owner_policy=floor)
    if policy["content"] is None and not policy["repository_url"]:
        return request._replace(policy_refs=(policy["commit"],))
    given = (_source(layer, shared)._replace(role="given") for layer in layers if layer["role"] == "given")
    included = tuple(layer["commit"] for layer in layers if layer["role"] == "include" and layer["commit"])
    return request._replace(policy=_source(policy, shared).with_layers(*given), policy_refs=included[:1])


def _source(policy: Mapping[str, Any], shared: bytes | None) -> PolicySource:
    """Rebuild a policy that the receipt copies, or else the owner's."""
    content = shared if policy["content"] is None else base64.b64decode(policy["content"])
    if content is None:
        where = f"{policy['repository_url']}/blob/{policy['commit']}/{policy['path']}"
        raise GateError(f"The verdict used the owner's shared policy. Save {where} and pass it with --policy.")
    return PolicySource(content, policy["path"], policy["commit"], policy["repository_url"])


def _described(finding: Mapping[str, Any]) -> str:
    approval = f", approved by {finding['approved_by']}" if finding["approved_by"] else ""
    return f"{finding['rule']} ({finding['level']}{approval}) on {finding['path'] or 'the change'}, {finding['code']}"
