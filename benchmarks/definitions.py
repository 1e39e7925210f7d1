"""How far the definitions that the gate reads agree with another reader's, by file, line and name.

`python -m benchmarks.definitions LANGUAGE REPOSITORY [READER COMMAND]` compares the files of a git repository's HEAD,
or those of a plain folder. The reader is Universal Ctags, unless a command is given. That runs among copies of the
files, reads their paths on its input, and prints for each definition its path, line, name and kind, with tabs between.
A row of the kind `unread` leaves out a line that the reader never saw, such as one that C's preprocessor drops.

Left out on both sides is what only groups definitions (packages, namespaces, Rust's `impl`) or has no name of its own
(anonymous types, tests that a call declares).
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from scopegate.code.definition import VALUES
from scopegate.code.parsed import ParsedFile
from scopegate.languages import language_of

CTAGS = (
    *("ctags", "--quiet", "--options=NONE", "-L", "-", "--extras=-{anonymous}", "--kinds-C=+px", "--kinds-C++=+px"),
    *("-x", "--_xformat=%F\t%n\t%N\t%K"),
)
LEFT_OUT = {"extension", "implementation", "namespace", "package", "packageName", "module", "suite", "test"}
VALUE_KINDS = {
    *VALUES,
    *("accessor", "anonMember", "const", "constant", "define", "enumConstant", "enumerator", "event", "externvar"),
    *("property", "var"),
}
SAMPLES = 25

Found = dict[tuple[str, int, str], str]  # the kind, by path, line and name


def sources(repository: Path, language: str) -> dict[str, bytes]:
    if not (repository / ".git").exists() and not (repository / "HEAD").exists():
        paths = (path.relative_to(repository).as_posix() for path in repository.rglob("*") if path.is_file())
        return {path: (repository / path).read_bytes() for path in paths if language_of(path).name == language}

    def git(*arguments: str) -> bytes:
        return subprocess.check_output(["git", "-C", repository, *arguments])

    listed = git("ls-tree", "-r", "-z", "--name-only", "HEAD").decode().split("\0")
    return {path: git("cat-file", "blob", f"HEAD:{path}") for path in listed if language_of(path).name == language}


def by_reader(command: list[str], files: dict[str, bytes]) -> Found:
    with tempfile.TemporaryDirectory() as folder:
        for path, source in files.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_bytes(source)
        output = subprocess.check_output(command, cwd=folder, input="\n".join(files) + "\n", text=True)
    rows = (row.split("\t") for row in output.splitlines())
    return {(path, int(line), _plain(name)): kind for path, line, name, kind in rows if kind not in LEFT_OUT}


def by_gate(files: dict[str, ParsedFile]) -> Found:
    definitions = ((path, each) for path, file in files.items() for each in file.definitions)
    return {
        (path, each.line, _plain(each.own_name)): each.kind for path, each in definitions if each.kind not in LEFT_OUT
    }


def _plain(name: str) -> str:
    """Readers differ on the spaces in a name such as `operator ==`."""
    return "".join(name.split())


def report(title: str, ours: Found, theirs: Found) -> None:
    shared = len(ours.keys() & theirs.keys())
    precision, recall = shared / max(len(ours), 1), shared / max(len(theirs), 1)
    print(f"\n{title}: gate {len(ours)}, reader {len(theirs)}, precision {precision:.2%}, recall {recall:.2%}")
    if generated := sum(theirs[key].startswith("generated ") for key in theirs.keys() - ours.keys()):
        rest = shared / (len(theirs) - generated)
        print(f"  Macros generate {generated} of the reader's that the gate lacks. Recall of the rest is {rest:.2%}")
    for label, one, other in (("gate only", ours, theirs), ("reader only", theirs, ours)):
        alone = sorted(key for key in one.keys() - other.keys() if not one[key].startswith("generated "))
        for path, line, name in sorted(random.Random(0).sample(alone, min(SAMPLES, len(alone)))):
            print(f"  {label} (of {len(alone)}): {path}:{line} {one[path, line, name]} {name}")


def main(language: str, repository: str, *command: str) -> None:
    files = sources(Path(repository), language)
    parsed = {path: ParsedFile(language_of(path), source.decode(errors="replace")) for path, source in files.items()}
    ours, theirs = by_gate(parsed), by_reader(list(command or CTAGS), files)
    unread = {(path, line) for (path, line, _), kind in theirs.items() if kind == "unread"}
    listed = len(ours)
    ours, theirs = ({key: kind for key, kind in side.items() if key[:2] not in unread} for side in (ours, theirs))
    misread = sum(file.has_errors for file in parsed.values())
    print(f"{language}: {len(files)} files, {misread} with parse errors ({misread / len(files):.1%})")
    if unread:
        print(f"Left out: {listed - len(ours)} of the gate's {listed} definitions, on lines that the reader never saw")
    values = {key for key, kind in (theirs | ours).items() if kind.removeprefix("generated ") in VALUE_KINDS}
    for title, are_values in (("Functions, methods and types", False), ("Fields, constants and members", True)):
        sides = ({key: kind for key, kind in side.items() if (key in values) == are_values} for side in (ours, theirs))
        report(title, *sides)


if __name__ == "__main__":
    main(*sys.argv[1:])
