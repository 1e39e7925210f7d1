"""test-skipped: a test that ran before, and is still there but no longer counts."""

import re
from collections.abc import Iterator, Sequence

from scopegate.checks.weakening.languages.dialect import Switch
from scopegate.checks.weakening.losses import Loss
from scopegate.checks.weakening.reading.blocks import Block, Mark, Role, Source
from scopegate.checks.weakening.suites.pairing import Pairing, Revision
from scopegate.model.kinds import Kind

RULE = "test-skipped"
_SAYS = {
    Switch.PERHAPS: "May no longer run everywhere: {}.",
    Switch.SOMETIMES: "Now skipped under a condition: {}.",
    Switch.MAY_FAIL: "Now expected to fail: {}.",
    Switch.ALWAYS: "Now skipped: {}.",
}
_SET_ASIDE = (
    r"(?:_+|\.|x_?|(?:skip(?:ped)?|disabled?|ignored?|broken|off)[_.-]?){0}|{0}\.(?:skip|disabled?|off|bak|old|txt)"
)


def losses(pairing: Pairing, revisions: Sequence[Revision]) -> Iterator[Loss]:
    for (_, old), (revision, new) in pairing.pairs:
        if old.is_off or old.role is Role.SUITE:
            continue
        if old.role is Role.TEST and new.role is Role.HELPER and _is_never_called(new):
            yield Loss(RULE, True, revision.file, "No longer found by the test runner: {}.", old.name, new.line)
        elif mark := _new_mark(old, new):
            is_certain = mark.switch is not Switch.PERHAPS and (old.role is Role.TEST or mark.switch is Switch.ALWAYS)
            yield Loss(RULE, is_certain, revision.file, _SAYS[mark.switch], new.name, mark.line)
    for revision in revisions:
        file, focused = revision.file, _focused(revision.new)
        if len(focused) > len(_focused(revision.old)):
            yield from (Loss(RULE, True, file, "Only these run, and no other test: {}.", *each) for each in focused)
        if is_set_aside(revision):
            yield Loss(
                RULE, True, file, "Renamed so that the test runner no longer finds it: {}.", file.paths[-1], None
            )


def is_set_aside(revision: Revision) -> bool:
    file, old, new = revision.file, revision.old, revision.new
    if not file.old_path or not old:
        return False
    dialect = (new or old).dialect
    if old.tests and re.search(old.dialect.collected, file.old_path) and not re.search(dialect.collected, file.path):
        return not new or bool(new.tests)  # without tests, it became a helper, and they are looked for elsewhere
    was, now = (path.rpartition("/")[2] for path in (file.old_path, file.path))
    is_test = old.tests or re.search(r"class \w+Test\b|\(\w+Test\)", old.text)
    return bool(is_test and file.kind is Kind.TEST and re.fullmatch(_SET_ASIDE.format(re.escape(was)), now))


def _new_mark(old: Block, new: Block) -> Mark | None:
    before, after = (sorted(mark for mark in block.marks if mark.switch is not Switch.FOCUS) for block in (old, new))
    if not after:
        return None
    if not before or after[-1].switch > max(before[-1].switch, Switch.PERHAPS):
        was_perhaps = bool(before) and after[-1].switch is Switch.SOMETIMES
        return after[-1]._replace(switch=Switch.PERHAPS) if was_perhaps else after[-1]
    # It was already skipped somewhere, and now has more conditions or wider ones.
    if _conditions(after) > _conditions(before):
        known = {mark.text for mark in before}
        return next((mark for mark in after if mark.text not in known), after[-1])._replace(switch=Switch.PERHAPS)
    return None


def _conditions(marks: list[Mark]) -> int:
    return sum(1 + len(re.findall(r"\sor\s|\|\|", re.sub(r"\"[^\"]*\"", "", mark.text))) for mark in marks)


def _is_never_called(helper: Block) -> bool:
    return helper.name not in helper.source.repeated_words


def _focused(source: Source | None) -> list[tuple[str, int]]:
    blocks = source.blocks if source else []
    return [(block.name, mark.line) for block in blocks for mark in block.own_marks if mark.switch is Switch.FOCUS]
