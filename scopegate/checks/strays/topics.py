"""Words that a file answers by what it is. A style sheet answers "UI polish" without holding either word."""

from collections.abc import Iterable, Sequence, Set
from functools import cache

from scopegate.checks.matching import chosen_path
from scopegate.checks.strays.ask import Ask
from scopegate.checks.strays.terms import Edit
from scopegate.model.change import FileChange
from scopegate.model.kinds import Kind, is_markup
from scopegate.model.rule import Rule
from scopegate.model.words import path_words, stems_of

_WORDS = {
    "looks": "polish css style styling restyle spacing padding margin colour color font typography theme cosmetic "
    "visual animation hover align alignment responsive layout redesign look dark contrast prettier nicer",
    "screens": "ui ux frontend button icon banner page screen modal dialog tooltip navbar sidebar footer menu logo",
    "docs": "docs document documentation readme typo guide changelog wording",
    "auth": "security token session access role user account permission scope",
    "billing": "price pricing subscription checkout charge plan tax cost credit currency discount",
}
_UI_PATH_WORDS = (
    "ui gui component components page pages template templates layout style styles theme screen screens widget widgets"
)


def area_of(file: FileChange, packs: Sequence[Rule]) -> Rule | None:
    """The rule that calls this file auth or billing code."""
    return next((rule for rule in packs if rule.subject in ("auth", "billing") and chosen_path(rule, file)), None)


def is_only_the_project_name(file: FileChange, area: Rule, repository_url: str | None) -> bool:
    """Whether a file is in an area only by a folder that is named after the project, such as easy-auth."""
    project = (repository_url or "").rpartition("/")[2]
    return all(area.words.isdisjoint(path_words(f"/{path}".replace(f"/{project}/", "/"))) for path in file.paths)


def is_interface(file: FileChange) -> bool:
    return is_markup(file.path) or not path_words(file.path).isdisjoint(_UI_PATH_WORDS.split())


def implied_by(file: FileChange, area: Rule | None) -> set[str]:
    """The stems that a file answers by its kind, its place and its sensitive area."""
    implied: set[str] = set()
    if is_interface(file):
        implied |= _topic_stems("looks") | _topic_stems("screens")
    if file.kind is Kind.DOCS:
        implied |= _topic_stems("docs")
    if area:
        implied |= _topic_stems(area.subject) | stems_of(" ".join(area.words))
    return implied


def is_cosmetic(ask: Ask, files: Iterable[FileChange]) -> bool:
    """Whether the ask is about looks, from its first clause on.

    One word such as "polish" may be about anything, unless a second one or a changed screen bears it out.
    """
    looks, screens = ask.stems & _topic_stems("looks"), ask.stems & _topic_stems("screens")
    if ask.opening.isdisjoint(looks | screens):
        return False
    return bool(looks) and (len(looks | screens) > 1 or any(is_markup(file.path) for file in files))


def is_editorial(ask: set[str], files: Iterable[FileChange]) -> bool:
    """Whether the ask is about docs and nothing else, and some docs change."""
    return bool(ask) and ask <= _topic_stems("docs") and any(file.kind is Kind.DOCS for file in files)


def speaks_of_docs(stems: Set[str]) -> bool:
    return not stems.isdisjoint(_topic_stems("docs"))


def speaks_of_area(stems: Set[str], area: Rule) -> bool:
    return not stems.isdisjoint(_topic_stems(area.subject))


def speaks_of_looks(edit: Edit) -> bool:
    return not edit.stems.isdisjoint(_topic_stems("looks") | _topic_stems("screens"))


@cache
def _topic_stems(topic: str) -> set[str]:
    return stems_of(_WORDS[topic])
