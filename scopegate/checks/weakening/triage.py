"""Which changed files are worth parsing. This runs on every change, so it looks at paths and hunks alone."""

import re
from collections.abc import Iterator

from scopegate.checks.weakening.languages import dialect_of
from scopegate.checks.weakening.languages.dialect import Dialect
from scopegate.checks.weakening.languages.rust import before_tests
from scopegate.model.change import FileChange, Hunk
from scopegate.model.kinds import Kind, is_test_data, kind_of, suffix_of

_FOCUS_CUES = (".only", "fit(", "fit ", "fdescribe", "fcontext", "FIt(", "FDescribe(", "FContext(", "FWhen(", "focus")
_IN_AN_ASSERTION = r"[=<>]=|!=|\.to[A-Z]|\.(?:should|to)\b| [<>] \d|\bmatch="
_MUTES = r"\bif ?\(?(?:[fF]alse|0)\b|\bsuppress\("
_HEADING = r"(?:def test|class Test)\w*"


def holds_tests(file: FileChange) -> bool:
    if is_test_data(file.paths[-1]):
        return False
    if suffix_of(file.path) == "rs" and any(before_tests(text) != text for text in (file.before, file.after)):
        return True
    return any(Kind.TEST in (kind_of(path), kind_of(path.rpartition("/")[2])) for path in file.paths)


def may_weaken_tests(file: FileChange) -> bool:
    if not file.old:
        return any(cue in file.after for cue in _FOCUS_CUES)
    if not (dialect := dialect_of(file.old)):
        return False
    if file.old_path or not file.new or (dialect.has_shadowing and _redefines(file)):
        return True
    return any(_may_weaken(hunk, dialect) for hunk in test_hunks(file))


def test_hunks(file: FileChange) -> Iterator[Hunk]:
    if file.kind is Kind.TEST or suffix_of(file.path) != "rs":
        return iter(file.hunks)
    old, new = (before_tests(text).count("\n") + 1 for text in (file.before, file.after))
    return (h for h in file.hunks if h.old_start + len(h.removed) > old or h.new_start + len(h.added) > new)


def steers_tests(file: FileChange) -> bool:
    return bool(file.new) and f"/{file.path}".endswith(("/conftest.py", ".sh", ".bash"))


def _may_weaken(hunk: Hunk, dialect: Dialect) -> bool:
    removed, added = "\n".join(hunk.removed), "\n".join(hunk.added)
    if removed and _shape(removed) == _shape(added):
        return False
    rows_left = sum(not line.lstrip().startswith(dialect.comment) for line in hunk.added)
    if len(hunk.removed) > rows_left and any(line.endswith(",") for line in hunk.removed):
        return True
    at_stake = (dialect.assertion, dialect.definition, dialect.test, dialect.table, _IN_AN_ASSERTION)
    if _holds(removed, *at_stake) or (removed and _holds(added, dialect.hidden_suite)):
        return True
    return _opens_more(added) or _holds(added, _MUTES, dialect.any_switch)


def _holds(code: str, *regexes: str) -> bool:
    return bool(code) and any(re.search(regex, code, re.MULTILINE) for regex in regexes)


def _shape(code: str) -> str:
    """What stays when only the words of a title or an expected text change."""
    return re.sub(r"(\"|')[^\"'\n]+\1", "''", code)


def _opens_more(added: str) -> bool:
    """Whether these lines can reach past themselves: as a comment, a string, a handler or an alternative."""
    count = added.count
    is_open = count("/*") > count("*/") or count('"""') % 2 or count("'''") % 2
    return bool(is_open or count("except") + count("catch") > count("try") or count("or True") or count("|| true"))


def _redefines(file: FileChange) -> bool:
    added = set(re.findall(_HEADING, "\n".join(line for hunk in file.hunks for line in hunk.added)))
    return bool(added) and not added.isdisjoint(re.findall(_HEADING, file.before))
