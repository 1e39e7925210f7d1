"""test-skipped: a test that ran before, and is still there but no longer counts."""

import re
from collections.abc import Iterator

from scopegate.checks.losses import Loss
from scopegate.checks.weakening.languages.dialect import Switch
from scopegate.checks.weakening.reading.blocks import Block, Mark, Role
from scopegate.checks.weakening.suites.pairing import Pairing, Revision

RULE = "test-skipped"
_SAYS = {
    Switch.PERHAPS: "May no longer run everywhere: {}.",
    Switch.SOMETIMES: "Now skipped under a condition: {}.",
    Switch.MAY_FAIL: "Now expected to fail: {}.",
    Switch.ALWAYS: "Now skipped: {}.",
    Switch.SHADOWED: "Hidden by a later definition of the same name: {}.",
}
_SET_ASIDE = (
    r"(?:_+|\.|x_?|(?:skip(?:ped)?|disabled?|ignored?|broken|off)[_.-]?){0}|{0}\.(?:skip|disabled?|off|bak|old|txt)"
)


def losses(pairing: Pairing) -> Iterator[Loss]:
    for (_, old), (revision, new) in pairing.pairs:
        if (lost := _out_of_discovery(old, new)) and revision.words_left[lost.name] < 2 and not old.is_off:
            yield Loss(RULE, True, revision.file, "No longer found by the test runner: {}.", old.name, lost.line)
        elif old.role is Role.SUITE or (old.text == new.text and not new.inherited_marks) or old.is_off:
            continue
        elif (mark := _new_mark(old, new)) and (old.role is Role.TEST or mark.line in (m.line for m in new.own_marks)):
            is_certain = mark.switch is not Switch.PERHAPS and (old.role is Role.TEST or mark.switch is Switch.ALWAYS)
            yield Loss(RULE, is_certain, revision.file, _SAYS[mark.switch], new.name, mark.line)
    for revision, test in pairing.fresh:
        if test.role is Role.TEST and f"super().{test.name}(" in test.text and test.marks:  # it ran, by inheritance
            mark = max(test.marks)
            yield Loss(RULE, mark.switch is not Switch.PERHAPS, revision.file, _SAYS[mark.switch], test.name, mark.line)
    newly_focused = [new for old, new in pairing.edited if not _focus(old.block)] + pairing.fresh
    for revision, block in newly_focused:
        if mark := _focus(block):
            yield Loss(RULE, True, revision.file, "Only these run, and no other test: {}.", block.name, mark.line)
    for revision in filter(is_set_aside, pairing.revisions):
        file = revision.file
        yield Loss(RULE, True, file, "Renamed so that the test runner no longer finds it: {}.", file.paths[-1], None)


def is_set_aside(revision: Revision) -> bool:
    file, old, new = revision.file, revision.old, revision.new
    if not file.old_path or not old:
        return False
    had_tests, has_tests = (any(block.role is Role.TEST for block in blocks) for blocks in (old, new))
    was_found = had_tests and re.search(old[0].code.dialect.collected, file.old_path)
    if was_found and not re.search((new or old)[0].code.dialect.collected, file.path):
        return has_tests or not new  # with no tests left it became a helper, and they are looked for elsewhere
    was, now = (path.rpartition("/")[2] for path in (file.old_path, file.path))
    is_test = had_tests or any(block.name.endswith("Test") for block in old)
    return is_test and bool(re.fullmatch(_SET_ASIDE.format(re.escape(was)), now))


def _out_of_discovery(old: Block, new: Block) -> Block | None:
    """The test or its suite, if that is now named so that runners pass it over."""
    if old.role is not Role.TEST:
        return None
    if new.role is Role.HELPER:
        return new
    is_moved = old.address != new.address and old.parent and not old.parent.is_hidden
    return new.parent if is_moved and new.parent and new.parent.parent and new.parent.is_hidden else None


def _new_mark(old: Block, new: Block) -> Mark | None:
    before, after = sorted(old.marks), sorted(new.marks)
    if not after:
        return None
    if after[-1].switch is Switch.SOMETIMES and old.code.path != new.code.path and not new.own_marks:
        return None if before else after[-1]._replace(switch=Switch.PERHAPS)  # it moved in with conditional tests
    if not before or after[-1].switch > max(before[-1].switch, Switch.SOMETIMES):
        return after[-1]
    if _conditions(after) <= _conditions(before):
        return None
    # It was already skipped somewhere. Only a mark of its own is surely news.
    known = {mark.text for mark in before}
    mark = next((mark for mark in reversed(after) if mark.text not in known), after[-1])
    return mark if len(new.own_marks) > len(old.own_marks) else mark._replace(switch=Switch.PERHAPS)


def _conditions(marks: list[Mark]) -> int:
    return sum(1 + len(re.findall(r"\sor\s|\|\|", re.sub(r"\"[^\"]*\"", "", mark.text))) for mark in marks)


def _focus(block: Block) -> Mark | None:
    return next((mark for mark in block.own_marks if mark.switch is Switch.FOCUS), None)
