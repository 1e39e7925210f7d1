"""The helpers and set-up that changed tests share with other files, and the tests that use a changed helper."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from scopegate import limits
from scopegate.code.changed import ChangedCode
from scopegate.code.definition import Definition
from scopegate.code.reach import reached_by
from scopegate.code.tests import Role
from scopegate.graph.graph import Graph
from scopegate.languages import language_of
from scopegate.model.change import FILE_MODE, FileChange, Side
from scopegate.model.impact import Support
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import ancestors, join, name_of, parent
from scopegate.model.similarity import identifiers_in

_NAMED_AS_SUPPORT = r"(?i)test[-_.]?(?:util|helper|support|setup)|setup[-_.]?test"


def support_of(base: Graph, head: Graph, files: Sequence[FileChange], code: ChangedCode) -> Support:
    tests = [file for file in files if file.is_handwritten and _is_for_tests(file.path)]
    altered = [file for file in tests if _alters_tests(file, code)]
    if not altered:
        return Support()
    changed = {path for file in files for path in file.paths}
    users = dict.fromkeys(user for file in altered for user in _users(base, file, changed, code))
    imports: dict[str, tuple[str, ...]] = {}
    pending = [*(path for file in tests for path in file.paths), *users]
    ends = {path: file.paths for file in tests for path in file.paths}
    for path in pending:
        if path not in imports:
            trees = zip((head, base), (ends.get(path, [path])[at] for at in (0, -1)), strict=True)
            used = (target for tree in trees for target in _shared(*tree))
            imports[path] = tuple(dict.fromkeys(each for target in used for each in ends.get(target, [target])))
            pending += imports[path]
    unchanged = [path for path in imports if path not in changed][: limits.SUPPORT_FILES]
    texts = base.tree.texts(unchanged)
    sides = {path: Side(path, FILE_MODE, base.tree.ids[path], text, len(text)) for path, text in texts.items()}
    return Support(imports, sides, tuple(user for user in users if user in sides))


def _is_for_tests(path: str) -> bool:
    if not language_of(path).resolver:
        return False
    return kind_of(path) is Kind.TEST or bool(re.match(_NAMED_AS_SUPPORT, name_of(path)))


def _alters_tests(file: FileChange, code: ChangedCode) -> bool:
    """Whether it does more than add tests. A new helper or hook may take the place of something that tests used."""
    if not file.old:
        return name_of(file.path) in language_of(file.path).folder_files
    changes = (each for each in code.definitions_in(file) if each.change != "cosmetic")
    return any(each.old or not _holds_test(each.definition) for each in changes)


def _holds_test(definition: Definition) -> bool:
    blocks = map(definition.file.tests.block_of, definition.walk())
    return any(block.role is Role.TEST for block in blocks)


def _shared(graph: Graph, path: str) -> Iterator[str]:
    """The test code that a file imports, and that which its runner loads for it, nearest first."""
    if path in graph.tree:
        yield from (each.target for each in graph.imports(path) if _is_for_tests(each.target))
        loaded = (join(folder, name) for folder in ancestors(parent(path)) for name in language_of(path).folder_files)
        yield from (each for each in loaded if each != path and each in graph.tree and _is_for_tests(each))


def _users(graph: Graph, file: FileChange, changed: set[str], code: ChangedCode) -> list[str]:
    """Some of the unchanged tests that may use what changed in a file, directly or through another helper."""
    path, old, effect = file.paths[-1], code.parse(file.old), code.effect_in(file)
    is_loaded = name_of(path) in language_of(path).folder_files
    reaching = graph.tree.under(parent(path)) if is_loaded else list(graph.tests_reaching(path))
    tests = (each for each in reaching if each not in changed and re.search(language_of(path).collected, each))
    texts = graph.tree.texts(list(islice(tests, limits.SUPPORT_FILES)))
    if texts and old and effect and not effect.changes_statements:
        names = {each.own_name for each in reached_by(effect, old)}
        if is_loaded and any("autouse" in line for hunk in file.hunks for line in hunk.added + hunk.removed):
            return list(texts)[: limits.SUPPORT_USERS]
        helpers = graph.tree.texts(
            [each.path for each in graph.importers(path, everywhere=True)][: limits.SUPPORT_FILES]
        )
        for helper, text in helpers.items():
            if helper not in texts and not names.isdisjoint(identifiers_in(text)):
                names |= graph.imported_names(helper)
        texts = {test: text for test, text in texts.items() if not names.isdisjoint(identifiers_in(text))}
    return list(texts)[: limits.SUPPORT_USERS]
