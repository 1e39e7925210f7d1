"""An explanation as text: a few opening lines, then sections that list places and what each says."""

from collections.abc import Iterable, Iterator, Mapping

from scopegate.model.finding import Evidence
from scopegate.model.level import Level
from scopegate.report.summary import place, printable

Sections = Mapping[str, Iterable[Evidence]]
_MEANING = {
    Level.OFF: "not reported unless the policy gives it a level",
    Level.NOTE: "for the reviewer's information",
    Level.WARN: "worth a look; does not block",
    Level.REVIEW: "waits for a person's approval",
    Level.FORBID: "must be undone, or overridden by an admin",
}


def with_meaning(level: Level) -> str:
    return f"{level} ({_MEANING[level]})"


def remark(text: str) -> Evidence:
    """Make an entry that points at no place."""
    return Evidence(None, None, None, text)


def laid_out(opening: Iterable[str], sections: Sections, closing: Iterable[str] = ()) -> str:
    """Write an explanation. Empty sections are left out."""
    parts = [list(opening), *(list(_section(*each)) for each in sections.items()), list(closing)]
    return "\n\n".join("\n".join(map(printable, part)) for part in parts if part)


def _section(title: str, entries: Iterable[Evidence]) -> Iterator[str]:
    for number, entry in enumerate(dict.fromkeys(entries)):
        if not number:
            yield title
        yield "  " + "  ".join(filter(None, [place(entry), entry.note, entry.url]))
