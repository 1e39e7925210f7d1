"""collision: another open pull request changes the same lines or hub, or needs a name that this removes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from scopegate.codes import digest
from scopegate.model.change import FileChange
from scopegate.model.context import Touch
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.wording import named

MOST_LINES = 5_000  # remembered of one change; past them, a file counts as changed throughout
_WHOLE_FILE = "*"


def check(facts: Facts) -> Iterator[Finding]:
    if not facts.context.others:
        return
    mine = touches_of(facts)
    files = {file.old_path or file.path: file for file in facts.change.files}
    for other in facts.context.others:
        for path, how in clashes(mine, other.touches):
            file = files[path]
            there = Evidence(None, None, None, f"pull request {other.number}: {other.title[:200]}", other.url)
            message = f"Pull request {other.number} {how}."
            yield Finding.of("collision", file.path, message, Evidence.first_change(facts.change, file), there)


def touches_of(facts: Facts) -> tuple[Touch, ...]:
    """What to remember of a change, so that later ones can be held against it. Paths are as the base has them."""
    impact, touches, room = facts.impact, [], MOST_LINES
    hubs = {hub.path for of_one_layer in (impact.hubs, *impact.layers_hubs.values()) for hub in of_one_layer}
    removed: dict[str, list[str]] = {}
    imports: dict[str, list[str]] = {}
    for path, name in impact.removed_names:
        removed.setdefault(path, []).append(name)
    for new in impact.new_imports:
        imports.setdefault(new.path, []).extend(f"{new.target}:{name}" for name in (_WHOLE_FILE, *new.names))
    files = sorted((file for file in facts.change.files if file.is_handwritten), key=lambda f: hubs.isdisjoint(f.paths))
    for file in files:
        lines = tuple(islice(_changed_lines(file), room + 1))
        if len(lines) > room:
            lines = (_WHOLE_FILE,)
        else:
            room -= len(lines)
        gone = [_WHOLE_FILE] if file.status in ("deleted", "renamed") else removed.get(file.path, [])
        is_hub = not hubs.isdisjoint(file.paths)
        touches.append(Touch(file.old_path or file.path, is_hub, lines, tuple(gone), tuple(imports.get(file.path, ()))))
    return tuple(touches)


def clashes(mine: Sequence[Touch], theirs: Sequence[Touch]) -> Iterator[tuple[str, str]]:
    """Each of my paths that collides, and what the other pull request does."""
    by_path = {touch.path: touch for touch in theirs}
    they_import = {name for touch in theirs for name in touch.imports}
    they_remove = {f"{touch.path}:{name}" for touch in theirs for name in touch.removed_names}
    for touch in mine:
        other = by_path.get(touch.path)
        if needed := [key for name in touch.removed_names if (key := f"{touch.path}:{name}") in they_import]:
            yield touch.path, f"starts to import {_names(needed)}, which this removes"
        elif lost := [key for key in touch.imports if key in they_remove]:
            yield touch.path, f"removes {_names(lost)}, which this starts to import"
        elif other and not set(other.lines).isdisjoint(touch.lines):
            yield touch.path, "changes the same lines"
        elif other and other.lines and touch.lines and _WHOLE_FILE in other.lines + touch.lines:
            yield touch.path, "changes the same file"
        elif other and (touch.hub or other.hub):
            yield touch.path, "changes the same hub"


def _names(keys: Sequence[str]) -> str:
    return named([path if name == _WHOLE_FILE else name for path, _, name in (key.rpartition(":") for key in keys)])


def _changed_lines(file: FileChange) -> Iterator[str]:
    """A digest of each changed line with its neighbours. Numbers would not do: two changes may have different bases."""
    if not file.old or file.old.text is None:
        yield _WHOLE_FILE
        return
    lines, changed = ["", *file.before.split("\n"), ""], {number for number, _ in file.removed_lines()}
    seen = Counter[tuple[str, ...]]()
    for number in range(1, max(changed, default=0) + 1):
        around = tuple(lines[number - 1 : number + 2])
        seen[around] += 1
        if number in changed:
            yield digest(around, seen[around])[:10]
