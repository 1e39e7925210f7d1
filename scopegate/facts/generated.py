"""Which changed files are generated. The base tree and the policy say so, never the change itself."""

import re
from collections.abc import Iterator
from contextlib import suppress

from scopegate.git.objects import Objects
from scopegate.model.change import Change, FileChange
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import ancestors, parent
from scopegate.model.patterns import PatternError, Patterns, translate
from scopegate.model.policy import Policy

_BANNER = (
    r"(?im)^[^\w\n]+(?:@generated\b"
    r"|.{0,60}\b(?:auto-?)?generated\b.{0,160}\bdo not (?:edit|modify)"
    r"|.{0,30}\bgenerated (?:by|with)\b.{0,60}`"  # one that names its command
    r"|.{0,30}\bdo not (?:edit|modify)\b.{0,100}generated\b)"
)


def mark_generated(objects: Objects, change: Change, policy: Policy) -> Change:
    attributes: dict[str, Patterns] = {}

    def is_listed(path: str) -> bool:
        if path in policy.generated:
            return True
        for folder in ancestors(parent(path)):
            if folder not in attributes:
                attributes[folder] = Patterns(_attribute_patterns(objects, change.base, folder), allows=True)
            if last := attributes[folder].last(path.removeprefix(f"{folder}/")):
                return not last.negated
        return False

    def classified(file: FileChange) -> FileChange:
        if all(map(is_listed, file.paths)) or (not file.old_path and _has_banner(file.before[:1000])):
            return file._replace(kind=Kind.GENERATED)
        if file.kind is Kind.LOCKFILE and file.old_path:
            return file._replace(kind=kind_of(file.old_path))
        return file

    return change._replace(files=tuple(map(classified, change.files)))


def _has_banner(top: str) -> bool:
    return "generated" in top.lower() and bool(re.search(_BANNER, top))


def _attribute_patterns(objects: Objects, base: str, folder: str) -> Iterator[str]:
    content = objects.file(base, f"{folder}/.gitattributes".lstrip("/")) or b""
    for line in content.decode("utf-8-sig", "replace").splitlines():
        if found := re.match(r"\s*([^#!\s]\S*)\s(?:.*\s)?([-!]?)linguist-generated(=false)?", line):
            pattern = found[1] if "/" in found[1] else f"**/{found[1]}"
            with suppress(PatternError):  # git, too, passes over such a line
                translate(pattern, widely=False)
                yield f"!{pattern}" if found[2] or found[3] else pattern
