"""What a worker process hands to the ledger: JSON values, with no file's full text."""

import base64
from contextlib import suppress
from typing import Any

from scopegate.approvals import author_rule, barred_requesters
from scopegate.errors import GateError
from scopegate.facts.authorship import author_of
from scopegate.github.authority import Authority
from scopegate.model.author import Author
from scopegate.model.credentials.masking import masked
from scopegate.model.verdict import Verdict
from scopegate.policy.context import plain
from scopegate.receipt.statement import colliding, statement_of
from scopegate.record.result import RecordedVerdict, overridden_error, result_of
from scopegate.report.html.evidence import evidence_page_of
from scopegate.report.summary import printable

from .standing import Standing

PendingEntry = dict[str, Any]


def entry_of(verdict: Verdict, authority: Authority | None = None, held_by: int | None = None) -> PendingEntry:
    """Prepare a verdict's entry. `held_by` is the pull request whose verdict fails the check on this one's commit."""
    evidence, facts = evidence_page_of(verdict), verdict.facts
    context, source = facts.context, facts.policy.source
    author = author_of(context, ()) if verdict.failure else facts.author
    standing = Standing(
        title=printable(context.title)[:500],
        author=evidence.author,
        url=context.url,
        mark=evidence.mark,
        headline=evidence.headline,
        rules=tuple(dict.fromkeys(finding.rule for finding in verdict.blocking)),
        collides=tuple(other.number for other in colliding(verdict)),
        agent=author.agent.name if author.agent else None,
        barred=context.author.login if context.author and author_rule(verdict) == "never" else "",
        requesters=tuple(sorted(barred_requesters(facts))),
        held_by=None if verdict.exit_code else held_by,
    )
    if authority:
        with suppress(GateError):  # CODEOWNERS may have to be fetched, and a filter must not cost a check its verdict
            standing = standing._replace(
                approvers=authority.approvers(),
                overriders=authority.overriders(),
                needed=tuple(authority.still_needed()),
            )
    return {
        "statement": statement_of(verdict),
        "dossier": plain(evidence),
        "result": masked(plain(_result(verdict, author))),
        "policy": None if verdict.failure else base64.b64encode(source.content).decode(),
        "policy_path": None if source.repository_url else source.path,
        "waits": bool(verdict.exit_code or held_by),
        "standing": plain(standing),
    }


def _result(verdict: Verdict, author: Author) -> RecordedVerdict | None:
    """An error says nothing of the change, so it counts only once a person has let the change through."""
    if not verdict.failure:
        return result_of(verdict)
    if verdict.failure.override:
        return overridden_error(verdict.facts.change.head, verdict.facts.context, author)
    return None
