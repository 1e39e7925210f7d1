"""What a file is for, judged by its path alone."""

import re
from enum import StrEnum
from functools import lru_cache

from scopegate.languages import LOCKFILES, language_of, manifest_of
from scopegate.model.paths import name_of, parent


class Kind(StrEnum):
    SOURCE = "source"
    TEST = "test"
    DOCS = "docs"
    EXAMPLE = "example"
    CONFIG = "config"
    LOCKFILE = "lockfile"
    GENERATED = "generated"
    OTHER = "other"


def _set_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


_CONFIG_NAMES = _set_of(
    "makefile justfile dockerfile containerfile gemfile rakefile pipfile procfile jenkinsfile codeowners"
)
_DOCS_NAMES = _set_of("readme license licence copying notice authors contributors changelog changes news history")
_TEST_FOLDERS = _set_of(
    "test tests __tests__ __mocks__ __snapshots__ __fixtures__ spec e2e testdata test_data fixtures cypress"
)
_DATA_FOLDERS = _set_of("fixtures __fixtures__ testdata test_data __snapshots__ snapshots vendor")
_DOCS_FOLDERS = _set_of("doc docs documentation")
_EXAMPLE_FOLDERS = _set_of("example examples sample samples demo demos bench benches benchmark benchmarks")
_TEST_NAME = re.compile(
    r"^test_|^(?:tests?|conftest)\.|[._-](?:tests?|spec|Tests|e2e)\.|[a-z0-9](?:Tests?|IT)\.|\.(?:snap|bats)$"
)
_TEST_MARK = r"^tests?[_-]|[._-](?:tests?|spec|e2e)$|(?<=[a-z0-9])(?:Tests?|IT|Spec)$"
_TEST_FOLDER = re.compile(
    r"e2e[-_].*|tests?[-_](?:utils?|helpers?|fixtures)|.*[-_.](?:tests|e2e)|(?:android|integration)test"
)


def suffix_of(path: str) -> str:
    """The last suffix of a file's name, in lower case and without its dot."""
    _, dot, suffix = path.rpartition("/")[2].rpartition(".")
    return suffix.lower() if dot else ""


def kind_of(path: str) -> Kind:
    """Tell what a file is for. The answer is never GENERATED: only the base tree and the policy can say that."""
    folder, _, name = path.rpartition("/")
    own = _kind_of_name(name)
    if own in (Kind.LOCKFILE, Kind.DOCS):
        return own
    is_manifest = own is Kind.OTHER and manifest_of(path)
    return _kind_of_folder(folder) or (Kind.CONFIG if is_manifest else own)


def is_test_or_example(path: str) -> bool:
    """Whether a file is a test or an example. Its folder counts, so that a README among fixtures is one too."""
    return any(kind_of(name) in (Kind.TEST, Kind.EXAMPLE) for name in (path, f"{parent(path)}/_"))


def subject_of(path: str) -> str:
    """What other code calls a file, or the file that it tests, in lower case and as one word."""
    return module_name(path).lower().replace("_", "").replace("-", "")


def module_name(path: str) -> str:
    """A file's name without its suffixes and its mark of a test. An `index.ts` goes by the name of its folder."""
    *folders, name = path.split("/")
    stem = without_test_mark(name.partition(".")[0] or name)
    return folders[-1] if folders and stem in language_of(path).entry_stems else stem


def is_entry(path: str) -> bool:
    """Whether a file stands for its folder, as `index.ts` and `__init__.py` do."""
    return name_of(path).partition(".")[0] in language_of(path).entry_stems


def without_test_mark(stem: str) -> str:
    return re.sub(_TEST_MARK, "", stem)


def is_markup(path: str) -> bool:
    """Whether a file is mostly what a screen shows."""
    language = language_of(path)
    return language.role == "markup" or language.has_screens


def is_test_data(path: str) -> bool:
    """Whether the file is a sample that tests read, which no runner runs."""
    return not _DATA_FOLDERS.isdisjoint(path.split("/")[:-1])


@lru_cache(maxsize=4096)
def _kind_of_name(name: str) -> Kind:
    if name in LOCKFILES:
        return Kind.LOCKFILE
    suffix, stem = suffix_of(name), name.partition(".")[0].lower()
    role = language_of(name).role
    if role == "prose" or (stem in _DOCS_NAMES and suffix in ("", "txt")):
        return Kind.DOCS
    if role in ("program", "markup") or suffix == "snap":
        return Kind.TEST if _TEST_NAME.search(name) else Kind.SOURCE
    if role == "data" or stem in _CONFIG_NAMES or name[:1] == ".":
        return Kind.CONFIG
    return Kind.OTHER


@lru_cache(maxsize=4096)
def _kind_of_folder(folder: str) -> Kind | None:
    # Below a JVM source root, folders are package names such as com/example.
    parts = f"/{folder.lower()}/".partition("/src/main/")[0].split("/")
    if any(part in _TEST_FOLDERS or _TEST_FOLDER.fullmatch(part) for part in parts):
        return Kind.TEST
    if not _EXAMPLE_FOLDERS.isdisjoint(parts):
        return Kind.EXAMPLE
    return None if _DOCS_FOLDERS.isdisjoint(parts) else Kind.DOCS
