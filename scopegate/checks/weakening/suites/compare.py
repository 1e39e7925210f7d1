"""Pair the tests of a change, and ask each rule what was lost."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from scopegate.checks.losses import Loss
from scopegate.checks.weakening import triage
from scopegate.checks.weakening.languages import dialect_of
from scopegate.checks.weakening.suites import assertions, removed, skipped
from scopegate.checks.weakening.suites.gains import Gains
from scopegate.checks.weakening.suites.pairing import Pairing, Revision
from scopegate.checks.weakening.suites.product import Product
from scopegate.model.change import Change, FileChange


def losses(change: Change, files: Sequence[FileChange]) -> Iterator[Loss]:
    suspects = {file.path: Revision(file) for file in files if triage.may_weaken_tests(file)}
    pairing = Pairing(list(suspects.values()))
    if _lacks_something(pairing):  # only then do the files that merely grew matter
        pairing = Pairing([suspects.get(file.path) or Revision(file) for file in files])
    product = Product(change.files, {file.path for file in files if _is_collected(file)})
    gains = Gains(pairing)
    return chain(
        skipped.losses(pairing),
        removed.losses(pairing, gains, product),
        assertions.losses(pairing, gains, product),
    )


def _lacks_something(pairing: Pairing) -> bool:
    return bool(pairing.lost) or any(
        len(new.block.assertions) < len(old.block.assertions) or len(new.block.cases) < len(old.block.cases)
        for old, new in pairing.edited
    )


def _is_collected(file: FileChange) -> bool:
    """Other files among the tests, such as a harness, may be what is tested."""
    side = file.old or file.new
    dialect = side and dialect_of(side)
    return bool(dialect and re.search(dialect.collected, file.paths[-1]))
