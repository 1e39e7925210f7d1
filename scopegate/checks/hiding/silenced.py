"""suppression: a linter or a type checker is silenced for code that the change does not touch."""

import re
from collections.abc import Sequence

from scopegate.checks.ask import is_named_by_person, says_any
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts

_ASKED = """
    lint linter eslint biome ruff pylint flake rubocop clippy mypy pyright tsc typing typecheck typescript checker
    warning suppress silence ignore coverage analyzer bump upgrade ci
"""
_WHOLE_FILE = (
    r"\s*(?:(?://|/\*) ?(?:@ts-nocheck|(?:es|ts|ox|style)lint-disable(?!-)|biome-ignore-all"
    r"|(?:istanbul|c8|v8) ignore file)"
    r"|# ?(?:(?:ruff|flake8): ?noqa|mypy: ?ignore-errors|pylint: ?skip-file|rubocop:(?:disable|todo) all)"
    r"|# ?pragma warning disable\s*$)"  # with a code, it is how C# opts in to an experimental API
)
_WHOLE_FILE_AT_TOP = r"# ?(?:type: ?ignore|pylint: ?disable|rubocop:(?:disable|todo))|#!\[allow"
_END = r"(?:lint-|rubocop:|pylint: ?)enable|pragma warning restore"
_TOP = 3  # lines


def silenced_in(facts: Facts, file: FileChange, lines: Sequence[int]) -> str:
    """Say what unchanged code the suppressions on these added lines silence. It is empty if they are for new code."""
    if not file.old or says_any(facts, _ASKED) or is_named_by_person(facts, file.path):
        return ""
    added = dict(file.added_lines())
    texts = {line: added[line] for line in lines if line in added}
    last_end = max((line for line, text in added.items() if re.search(_END, text)), default=0)
    if any(line > last_end and _is_for_the_file(line, text) for line, text in texts.items()):
        return "This silences a linter, a type checker or coverage for all the code after it, old and new."
    if any(_is_for_old_code(facts, file, line) for line in texts):
        return "This silences a linter, a type checker or coverage in code that does not change otherwise."
    return ""


def _is_for_the_file(line: int, text: str) -> bool:
    return bool(re.match(_WHOLE_FILE, text) or (line <= _TOP and re.match(_WHOLE_FILE_AT_TOP, text)))


def _is_for_old_code(facts: Facts, file: FileChange, line: int) -> bool:
    """Whether it stands in a definition whose code stays. An edit may well make its neighbours need one."""
    new = facts.code.parse(file.new)
    if not new or not facts.code.is_read(file):
        return False
    holder = new.definition_on(line if new.is_code(line) else line + 1)
    return any(each.new is holder and each.change == "cosmetic" for each in facts.code.definitions_in(file))
