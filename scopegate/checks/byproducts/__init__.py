"""litter, leftover-code and churn: what working leaves behind, and what it stirs up.

Each part is imported only for a change that may concern it, since most concern none.
"""

from collections.abc import Iterator
from itertools import pairwise

from scopegate.languages import language_of, manifest_of
from scopegate.model.change import LINK_MODE, FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.kinds import Kind, suffix_of
from scopegate.model.memo import Memo
from scopegate.model.paths import name_of, parent
from scopegate.model.similarity import identifiers_in
from scopegate.model.words import words_of

# Words that say, wherever a file lies, that it is not meant to stay, or that it is a copy of another.
SCRATCH_WORDS = frozenset(("scratch", "scratchpad", "tmp", "temp", "repro", "untitled", "wip", "deleteme"))
COPY_WORDS = frozenset(("bak", "backup", "copy", "old", "orig", "original", "fixed", "broken"))
SCRIPTS = "scripts"  # the folder in which a one-off script passes for a lasting one
MOST_APART = 3  # more files with one fault are one finding
REFORMATTED_LINES = 10  # fewer, beside a real edit, cost a reviewer little
BINDERS = ("=", ":=", "in", "of")  # what follows a variable where it gets its value
# The files that pin a toolchain, each with the words by which an ask may speak of it.
TOOLCHAINS = {
    ".nvmrc": "node nodejs nvm",
    ".node-version": "node nodejs",
    "package.json": "npm pnpm yarn bun corepack",
    ".python-version": "python",
    ".ruby-version": "ruby",
    "Gemfile": "ruby",
    ".java-version": "java jdk",
    ".sdkmanrc": "java jdk sdk",
    "gradle-wrapper.properties": "gradle",
    "maven-wrapper.properties": "maven",
    "global.json": "net dotnet sdk",
    "rust-toolchain": "rust",
    "rust-toolchain.toml": "rust",
    "go.mod": "go golang",
    ".go-version": "go golang",
    ".swift-version": "swift",
    ".bazelversion": "bazel",
    ".terraform-version": "terraform",
    ".tool-versions": "asdf mise",
}
_PINNING_LINES = {"package.json": ('"packageManager"',), "Gemfile": ("ruby ",), "go.mod": ("go ", "toolchain ")}
_RECORDINGS = frozenset(("cassettes", "vcr_cassettes", "recordings", "sessionrecords"))
_TRANSLATIONS = frozenset(("locale", "locales", "localize", "localization", "translations", "i18n", "l10n", "xlf"))
# How the statements of leftovers.toml start. Its examples are tested through these.
_DEBUGGING = (
    *("print", "pprint", "eprintln", "puts", "p ", "p(", "pp ", "pp(", "console.", "Console.", "System.", "fmt.Print"),
    *("breakpoint(", "debug", "Debugger.", "import pdb", "import ipdb", "import pudb", "pdb.", "ipdb.", "pudb."),
    *("binding.", "byebug", "dd(", "dump(", "var_dump(", "xdebug_", "runtime.Break", "spew.", "dbg!"),
    *("ray(", "ic(", "ap ", "ap(", "Debug.Write"),
)
_REMINDERS = ("remove", "delete", "revert", "merge", "commit", "debug")
_LAYOUT = b" \t\r\n,;()'\""


def check(facts: Facts) -> Iterator[Finding]:
    if facts.ignored or _may_hold_litter(facts):
        from scopegate.checks.byproducts import litter

        yield from litter.check(facts)
    if files := [file for file in facts.change.files if _may_hold_leftovers(file)]:
        from scopegate.checks.byproducts import leftovers

        yield from leftovers.check(facts, files)
    if any(_may_change_form(facts, file) for file in facts.change.files):
        from scopegate.checks.byproducts import churn, form

        yield from churn.findings(facts, form.find(facts))
    if any(is_derived(file) or any(pinned_lines(file)) for file in facts.change.files):
        from scopegate.checks.byproducts import churn, derived

        yield from churn.findings(facts, derived.find(facts))


def _may_hold_litter(facts: Facts) -> bool:
    """Tell whether the change adds anything but plainly named code among more of its type."""
    usual_suffixes: Memo[str, set[str]] = Memo(lambda folder: _usual_suffixes(facts, folder))

    def is_plain(file: FileChange) -> bool:
        stem = name_of(file.path).rpartition(".")[0]
        words = words_of(stem)
        if words == ["test"] or not (SCRATCH_WORDS.isdisjoint(words) and COPY_WORDS.isdisjoint(words)):
            return False
        if stem.startswith(".") or stem.endswith(".d") or " " in stem or "(" in stem:
            return False
        return file.kind in (Kind.SOURCE, Kind.TEST) and suffix_of(file.path) in usual_suffixes[parent(file.path)]

    files = [file for file in facts.change.files if file.new]
    has_link = any(file.new and file.new.mode == LINK_MODE for file in files)
    return has_link or not all(is_plain(file) for file in files if not file.old)


def _may_hold_leftovers(file: FileChange) -> bool:
    """Tell whether code gains what may be debugging, or a comment that looks like code or speaks of its removal."""
    if file.kind not in (Kind.SOURCE, Kind.TEST):
        return False
    for line in (line.strip() for hunk in file.hunks for line in hunk.added):
        if line.startswith(_DEBUGGING) or "DEBUG" in line or "[debug]" in line:
            return True
        if "//" in line or "#" in line:
            is_like_code = line.startswith(("//", "#")) and (line.endswith(tuple(");{")) or " = " in line)
            if is_like_code or any(word in line.lower() for word in _REMINDERS):
                return True
    return False


def _usual_suffixes(facts: Facts, folder: str) -> set[str]:
    """At the top of a project and among its scripts, no type of file is above suspicion."""
    if is_project_root(facts, folder) or name_of(folder) == SCRIPTS:
        return set()
    return set(map(suffix_of, facts.base_folders.get(folder, ()))) - {""}


def is_project_root(facts: Facts, folder: str) -> bool:
    return not folder or any(map(manifest_of, facts.base_folders.get(folder, ())))


def is_edited_text(file: FileChange) -> bool:
    if not (file.old and file.new and file.is_handwritten):
        return False
    return all(side.mode.startswith("100") and side.searchable_text is not None for side in (file.old, file.new))


def _may_change_form(facts: Facts, file: FileChange) -> bool:
    """Tell whether the mode or the storage changes, or the lines that go hold much the same as those that come."""
    if not (file.old and file.new) or not is_edited_text(file):
        return False
    if file.old.mode != file.new.mode or file.new in facts.storage:
        return True
    removed, added = ("\n".join(line for _, line in lines) for lines in (file.removed_lines(), file.added_lines()))
    if not removed.isascii() or (len(bare(removed)) == len(bare(added)) and bare(file.before) == bare(file.after)):
        return True
    if not removed:
        return False
    kept = set(map(bare, removed.split("\n"))) - {""}
    alike = sum(bare(line) in kept for line in added.split("\n"))
    alike += sum(len(hunk.added) for hunk in file.hunks if bare("".join(hunk.removed)) == bare("".join(hunk.added)))
    return alike >= REFORMATTED_LINES or may_rename(file)


def bare(text: str) -> str:
    """Take from a text all that a formatter may change."""
    # `str.translate` is very slow from the first character beyond ASCII.
    return text.encode(errors="surrogatepass").translate(None, _LAYOUT).decode(errors="surrogatepass")


def may_rename(file: FileChange) -> bool:
    """Tell whether a word goes from several lines, one of which seems to bind it."""
    hunks = (hunk for hunk in file.hunks if len(hunk.removed) == len(hunk.added))
    lines = (pair for hunk in hunks for pair in zip(hunk.removed, hunk.added, strict=True))
    gone: set[str] = set()
    repeated: set[str] = set()
    bound: set[str] = set()
    for old, new in lines:
        words = identifiers_in(old) - identifiers_in(new)
        repeated |= gone & words
        gone |= words
        bound |= {word.lstrip("($") for word, after in pairwise(old.split()) if after in BINDERS}
    return not repeated.isdisjoint(bound)


def is_derived(file: FileChange) -> bool:
    """Tell whether a file follows from others."""
    return not file.is_handwritten or name_of(file.path) == "go.mod" or is_recording(file) or is_translation(file)


def is_recording(file: FileChange) -> bool:
    return file.kind is Kind.TEST and _lies_in(file, _RECORDINGS)


def is_translation(file: FileChange) -> bool:
    return _lies_in(file, _TRANSLATIONS)


def _lies_in(file: FileChange, folders: frozenset[str]) -> bool:
    is_data = language_of(file.path).role in ("data", "")
    return is_data and not folders.isdisjoint(parent(file.path).lower().split("/"))


def pinned_lines(file: FileChange) -> tuple[list[str], list[str]]:
    """The removed and the added lines that pin a toolchain."""
    name = name_of(file.path)
    if name not in TOOLCHAINS:
        return [], []
    starts = _PINNING_LINES.get(name, ("",))
    removed, added = (
        [line for _, line in lines if line.lstrip().startswith(starts) and not line.lstrip().startswith("#")]
        for lines in (file.removed_lines(), file.added_lines())
    )
    return removed, added
