"""What a worker process hands to the ledger: JSON values, with no file's full text."""

import base64
from typing import Any

from scopegate.model.credentials.masking import masked
from scopegate.model.verdict import Verdict
from scopegate.policy.context import plain
from scopegate.receipt.statement import colliding, statement_of
from scopegate.record.result import result_of
from scopegate.report.html.evidence import evidence_page_of
from scopegate.report.summary import printable

PendingEntry = dict[str, Any]


def entry_of(verdict: Verdict) -> PendingEntry:
    evidence, context = evidence_page_of(verdict), verdict.facts.context
    return {
        "statement": statement_of(verdict),
        "dossier": plain(evidence),
        "result": None if verdict.failure else masked(plain(result_of(verdict))),
        "policy": None if verdict.failure else base64.b64encode(verdict.facts.policy.source.content).decode(),
        "waits": bool(verdict.exit_code),
        "standing": {
            "title": printable(context.title)[:500],
            "author": evidence.author,
            "url": context.url,
            "mark": evidence.mark,
            "headline": evidence.headline,
            "rules": list(dict.fromkeys(finding.rule for finding in verdict.blocking)),
            "collides": [other.number for other in colliding(verdict)],
        },
    }
