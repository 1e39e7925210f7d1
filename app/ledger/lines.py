"""The ledger's entries, as they are exported. Later releases must read them: docs/receipts.md gives the format."""

import base64
import hashlib
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from scopegate.receipt.envelope import sign

VERSION = 1


class Occasion(NamedTuple):
    """Where and when an entry is made."""

    repository_id: int
    repository: str
    number: int | None
    at: float
    merge_group: bool = False

    @property
    def time(self) -> str:
        return f"{datetime.fromtimestamp(self.at, UTC):%Y-%m-%dT%H:%M:%SZ}"

    def row(self, id: str, kind: str, **details: Any) -> dict[str, Any]:
        where = {"repository": self.repository, "repository_id": self.repository_id, "pull": self.number}
        line = {"version": VERSION, "id": id, "kind": kind, "at": self.time, **where, **details}
        columns = {"repository_id": self.repository_id, "number": self.number, "at": self.at}
        return {"id": id, "outcome": details.get("verdict"), "line": json.dumps(line), **columns}


def fingerprint(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:24]


def repeat_key(statement: dict[str, Any]) -> str:
    """A key that verdicts share if they differ only in the description's prose or in the policy's commit."""
    claim = statement["predicate"]
    digests = {"policy": claim["policy"]["sha256"], "layers": [each["sha256"] for each in claim.get("layers", ())]}
    return fingerprint(claim | {"context": claim["context"] | {"body": ""}} | digests)


def verdict_row(occasion: Occasion, statement: dict[str, Any], key: Ed25519PrivateKey) -> dict[str, Any]:
    id, claim = fingerprint(occasion, statement), statement["predicate"]
    stamp = {"id": id, "issued_at": occasion.time, "repository_id": occasion.repository_id}
    return occasion.row(
        id,
        "verdict",
        head=claim["commits"]["head"],
        merge_group=occasion.merge_group,
        verdict=claim["verdict"],
        error=claim["error"] and claim["error"]["message"][:500],
        receipt=sign({**statement, "predicate": {**claim, **stamp, "merge_group": occasion.merge_group}}, key),
    )


def claim_of(line: dict[str, Any]) -> dict[str, Any]:
    """What the receipt in a verdict's entry says."""
    claim: dict[str, Any] = json.loads(base64.b64decode(line["receipt"]["payload"]))["predicate"]
    return claim


def blocks(finding: dict[str, Any]) -> bool:
    """Whether a finding of a claim holds its change."""
    return finding["level"] in ("review", "forbid") and not finding["approved_by"]


def approval_rows(occasion: Occasion, claim: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The rows for a verdict's approvals, overrides, allowances and pins.

    Every later verdict carries them too. Their ids do not depend on the time, so each is entered once.
    """
    pull = occasion.repository_id, occasion.number
    found = {finding["code"]: finding for finding in claim["findings"]}
    for approval in claim["approvals"]:
        finding = found.get(approval["code"], {})
        given = {name: value for name, value in approval.items() if name != "teams"}  # those can change
        yield occasion.row(
            fingerprint(pull, given),
            "override" if approval["override"] else "approval",
            **{name: approval[name] for name in ("by", "code", "reason", "url")},
            rule=finding.get("rule") or approval["rule"] or None,
            path=finding.get("path"),
        )
    for allowance in claim["context"]["allowances"]:
        yield occasion.row(fingerprint(pull, allowance), "allowance", **allowance)
    for pin in claim["context"].get("pinned_files", ()):
        if pin["paths"]:
            details = {name: pin[name] for name in ("by", "head", "paths", "url")}
            yield occasion.row(fingerprint(pull, details), "pin", **details)
