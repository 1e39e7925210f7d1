"""Check a signed receipt offline and, with --repo, recompute its findings.

Exits 0 if it holds, 1 if it does not, and 2 if it could not be checked.
"""

import argparse
from collections.abc import Iterator, Mapping
from typing import Any

from scopegate import __version__, limits
from scopegate.cli import options
from scopegate.errors import GateError
from scopegate.git.repository import Repository
from scopegate.model.wording import counted
from scopegate.receipt import envelope
from scopegate.receipt.replay import recompute
from scopegate.receipt.statement import PREDICATE_TYPE
from scopegate.report.summary import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("receipt", metavar="RECEIPT", help="the receipt's file; - is standard input")
    parser.add_argument("--key", metavar="FILE", required=True, help="public keys, as the App's /keys.pem gives them")
    parser.add_argument("--repo", metavar="DIR", help="a clone in which to recompute the findings")
    parser.add_argument("--policy", metavar="FILE", help="the owner's policy, if the verdict used it or its floor")


def run(arguments: argparse.Namespace) -> int:
    keys = envelope.read_keys(options.read_text(arguments.key))
    try:
        statement, signer = envelope.opened(options.read_bytes(arguments.receipt, 2 * limits.CONTEXT_BYTES), keys)
    except envelope.Untrusted as problem:
        print(f"Not verified. {problem}")
        return 1
    if not isinstance(statement, dict) or statement.get("predicateType") != PREDICATE_TYPE:
        raise GateError(f"The signature holds, but scopegate {__version__} cannot read this kind of receipt. Upgrade.")
    print(f"The signature holds. Key: {signer}")
    for label, value in _facts(statement):
        print(f"  {label:10}{printable(value)}")
    return _recompute(arguments, statement["predicate"]) if arguments.repo else 0


def _facts(statement: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    claim = statement["predicate"]
    yield "Subject", statement["subject"][0]["name"]
    yield "Head", claim["commits"]["head"]
    yield "Verdict", f"{claim['verdict']}, with {counted(len(claim['findings']), 'finding')}"
    if approvers := sorted({finding["approved_by"] for finding in claim["findings"]} - {None}):
        yield "Approved", f"by {', '.join(approvers)}"
    for layer in claim.get("layers", ()):
        where = f" in {layer['repository_url']}" if layer["repository_url"] else ""
        yield "Layer", f"{layer['role']}: {layer['path']}{where}, sha256 {layer['sha256'][:12]}"
    yield "Issued", f"{claim['issued_at']} by scopegate {claim['scopegate']}"


def _recompute(arguments: argparse.Namespace, claim: Mapping[str, Any]) -> int:
    shared = options.read_policy([arguments.policy] if arguments.policy else None)
    with Repository(arguments.repo) as repository:
        differences, excuse = recompute(repository, claim, shared.content if shared else None)
    if not differences:
        print(f"Recomputed: the same verdict and the same {counted(len(claim['findings']), 'finding')}.")
        return 0
    if excuse:
        print(f"This receipt cannot be recomputed here. {printable(excuse)} What differs:")
    else:
        print("Not verified. Recomputing gives another result:")
    for difference in differences:
        print(f"  {printable(difference)}")
    return 2 if excuse else 1
