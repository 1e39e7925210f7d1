"""false-claim: the description says that a file or tests were changed or added, and they were not."""

from collections.abc import Iterator

from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.wording import named


def check(facts: Facts) -> Iterator[Finding]:
    if not (missing := facts.missing_work):
        return
    paths = list(dict.fromkeys(path for _, path in missing if path))
    sentences = []
    if paths:
        ending = "but it is not" if len(paths) == 1 else "but they are not"
        sentences.append(f"The description tells of work on {named(paths)}, {ending} in the change.")
    if any(path is None for _, path in missing):
        sentences.append("The description says that tests were added or changed, but the change holds none.")
    notes = ((line, f"the description: claims {path or 'tests'}") for line, path in missing)
    evidence = (Evidence(None, line, None, note, facts.context.url) for line, note in notes)
    yield Finding.of("false-claim", None, " ".join(sentences), *evidence)._replace(subject=" ".join(paths))
