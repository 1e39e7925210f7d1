"""Try a rule on its own examples."""

import difflib
import random
import re
import string
from collections.abc import Iterator

from scopegate.checks import rules
from scopegate.code.changed import ChangedCode
from scopegate.model.change import Change, FileChange, Hunk, Side
from scopegate.model.facts import Facts
from scopegate.model.impact import Impact, NewImport
from scopegate.model.kinds import kind_of
from scopegate.model.paths import name_of
from scopegate.model.patterns import Patterns, split_name
from scopegate.model.policy import Policy
from scopegate.model.rule import Example, Rule

_ALPHABETS = {
    None: string.ascii_letters + string.digits,
    "upper": string.ascii_uppercase + "234567",
    "hex": "0123456789abcdef",
    "digits": string.digits,
}


def holds(rule: Rule, example: Example) -> bool:
    """Tell whether a rule matches or ignores its example, as the example says it should."""
    before, after = filled(example.before or example.removed), filled(example.after or example.added)
    file = _file(path_of(rule, example), before, after, is_whole=bool(example.before and example.after))
    files = (file, *(_file(_from_root(path), "", "x", is_whole=False) for path in example.also))
    imports = (NewImport(file.path, 1, example.imports),) if example.imports else ()
    # An included policy's examples start at its folder, as its patterns do.
    rule = rule._replace(paths=Patterns(rule.paths.entries), imports=Patterns(rule.imports.entries))
    rule = rule._replace(requires=_whole_files(rule.requires))
    change, impact = Change("", "", None, files), Impact(new_imports=imports)
    facts = Facts(change, Policy(rules=(rule,)), impact=impact, code=ChangedCode(files))
    return any(finding.rule == rule.id for finding in rules.check(facts)) == example.must_match


def filled(text: str) -> str:
    """Replace `<<20>>` with 20 random letters and digits, the same on every run, so that no example holds a token."""
    chance = random.Random(text)

    def noise(found: re.Match[str]) -> str:
        return "".join(chance.choices(_ALPHABETS[found[2]], k=int(found[1])))

    return re.sub(r"<<(\d{1,4})(?: (upper|hex|digits))?>>", noise, text)


def path_of(rule: Rule, example: Example) -> str:
    """Return an example's path. One that names no file is put in one that fits the rule's first pattern."""
    if example.path:
        return _from_root(example.path)
    pattern = re.sub(r"\{([^{},]*)[^{}]*\}", r"\1", rule.paths.texts[0] if rule.paths else "**")
    path = re.sub(r"\*+|\?", "x", pattern.replace("**/", "")).removeprefix("./").strip("/")
    is_folder = pattern.endswith(("/", "*")) or "." not in name_of(path)
    return f"{path}/{min(rule.words, default='x')}.py" if is_folder else path


def _from_root(path: str) -> str:
    return split_name(path)[0].removeprefix("./").lstrip("/")


def _whole_files(patterns: Patterns) -> Patterns:
    """Drop the names from patterns. An example's other files have no text, so each stands for all that is in it."""
    kept = [entry.text for entry in patterns.entries if not (entry.name and entry.negated)]
    return Patterns((split_name(text)[0] for text in kept), allows=patterns.allows)


def _file(path: str, before: str, after: str, is_whole: bool) -> FileChange:
    """Make an example's change. With lines on one side only, the file is added or deleted."""
    removed, added = (tuple(text.split("\n")) if text else () for text in (before, after))
    old = Side(path, "100644", "old", before) if before or not after else None
    new = Side(path, "100644", "new", after) if after or not before else None
    hunks = tuple(_hunks(removed, added)) if is_whole else (Hunk(1, 1, removed, added),)
    return FileChange(path, old, new, hunks, len(added), len(removed), kind_of(path))


def _hunks(old: tuple[str, ...], new: tuple[str, ...]) -> Iterator[Hunk]:
    for tag, old_start, old_end, new_start, new_end in difflib.SequenceMatcher(None, old, new, False).get_opcodes():
        if tag != "equal":
            removed, added = old[old_start:old_end], new[new_start:new_end]
            yield Hunk(old_start + bool(removed), new_start + bool(added), removed, added)
