"""Try a rule on its own examples."""

import random
import re
import string

from scopegate.checks import rules
from scopegate.model.change import Change, FileChange, Hunk, Side
from scopegate.model.facts import Facts
from scopegate.model.impact import Impact, NewImport
from scopegate.model.kinds import kind_of
from scopegate.model.paths import name_of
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
    file = _file(path_of(rule, example), filled(example.removed), filled(example.added))
    imports = (NewImport(file.path, 1, example.imports),) if example.imports else ()
    facts = Facts(Change("", "", None, (file,)), Policy(rules=(rule,)), impact=Impact(new_imports=imports))
    return any(rules.check(facts)) == example.must_match


def filled(text: str) -> str:
    """Replace `<<20>>` with 20 random letters and digits, the same on every run, so that no example holds a token."""
    chance = random.Random(text)

    def noise(found: re.Match[str]) -> str:
        return "".join(chance.choices(_ALPHABETS[found[2]], k=int(found[1])))

    return re.sub(r"<<(\d{1,4})(?: (upper|hex|digits))?>>", noise, text)


def path_of(rule: Rule, example: Example) -> str:
    """Return an example's path. One that names no file is put in one that fits the rule's first pattern."""
    if example.path:
        return example.path.removeprefix("./").lstrip("/")
    pattern = re.sub(r"\{([^{},]*)[^{}]*\}", r"\1", rule.paths.texts[0] if rule.paths else "**")
    path = re.sub(r"\*+|\?", "x", pattern.replace("**/", "")).removeprefix("./").strip("/")
    is_folder = pattern.endswith(("/", "*")) or "." not in name_of(path)
    return f"{path}/{min(rule.words, default='x')}.py" if is_folder else path


def _file(path: str, before: str, after: str) -> FileChange:
    """Make an example's change. With lines on one side only, the file is added or deleted."""
    removed, added = (tuple(text.split("\n")) if text else () for text in (before, after))
    old = Side(path, "100644", "old", before) if before or not after else None
    new = Side(path, "100644", "new", after) if after or not before else None
    return FileChange(path, old, new, (Hunk(1, 1, removed, added),), len(added), len(removed), kind_of(path))
