"""The short, commented policy that `scopegate init` writes."""

from collections.abc import Iterable, Iterator

from scopegate.model.survey import Survey
from scopegate.model.wording import counted


def render(survey: Survey) -> str:
    return "\n".join(_lines(survey)) + "\n"


def _lines(survey: Survey) -> Iterator[str]:
    yield "# The policy of scopegate. Every key is optional, and the built-in rules apply without any."
    yield "# To try a change on past pull requests, run `scopegate backtest`."
    yield ""
    yield "mode: enforce  # `advise` reports the same findings and never blocks"
    yield ""
    yield "# A change to these paths waits for a person's approval."
    if survey.protected:
        yield "protected:"
        for place in survey.protected:
            size = f", {counted(place.files, 'file')}" if place.pattern.endswith("**") else ""
            yield f"  - {_quoted(place.pattern)}  # {place.does or place.area}{size}"
        if survey.left_out:
            yield f"  # To keep this list short, it leaves out {counted(survey.left_out, 'more place')} of these kinds."
    else:
        yield "# protected: ['src/auth/**', 'db/migrations/**']"
    yield ""
    yield "# Paths that no pull request may change, and those that no agent's may."
    yield "# forbidden: ['/LICENSE']"
    yield f"# agents: {{forbidden: {_listed(survey.infrastructure or ['.github/workflows/**'])}}}"
    if survey.teams:
        yield from ("", "# Each of these tightens this policy in its own folder.", f"include: {_listed(survey.teams)}")
    if survey.generated:
        yield from ("", "# These do not count towards a change's size.", f"generated: {_listed(survey.generated)}")
    if survey.has_codeowners:
        yield from (
            "",
            "# Anyone with write access may approve, unless this says who.",
            "# approvals: {who: [codeowners]}",
        )
    if survey.verify:
        yield ""
        yield "# `scopegate finish` runs these on the developer's machine. The check on GitHub never does."
        yield f"verify: {_listed(survey.verify)}"


def _listed(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(_quoted, texts))}]"


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
