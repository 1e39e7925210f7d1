"""The prompt that sends a blocked change back to its agent. It never says how to get a finding approved."""

import re
from collections.abc import Iterator, Sequence

from scopegate.model.change import FileChange
from scopegate.model.finding import Finding
from scopegate.model.undo import restore_command
from scopegate.model.verdict import Verdict
from scopegate.model.wording import counted, named
from scopegate.report import summary
from scopegate.report.restoring import WHOLE_FILE
from scopegate.report.summary import shortened

_CONSENT = r"(?i)\b(?:approv|overrid|ask (?:for|an?) )"
_NO_CLEANING = rf"{_CONSENT}|in the title"
_LONGEST = 400


def send_back(verdict: Verdict, *, most: int = 20, commands: bool = True) -> str:
    """Write the prompt, as plain text. With `commands`, it gives the command that undoes each finding."""
    return "\n".join(map(summary.printable, _lines(verdict, most, commands)))


def tidy_up(leftovers: Sequence[Finding], *, most: int = 20) -> str:
    """Write the prompt for warnings. It gives no command, since a file may hold a person's uncommitted work too."""
    lines = ["scopegate found what looks left over from your work. It does not block, and you are told only once."]
    for finding in leftovers[:most]:
        lines += ["", f"- {_heading(finding)}", f"  {_remedy_without(finding, _NO_CLEANING)}"]
    lines += _more(len(leftovers) - most)
    lines += [
        "",
        "Mend only what you did yourself, and keep what you were asked for.",
        "Do not delete, reset or check out a file that someone else made or has edited: leave their work, and say so.",
    ]
    return "\n".join(map(summary.printable, lines))


def original_ask(verdict: Verdict) -> str:
    """The goal that was pinned, or else the linked issue's title, or else the change's own."""
    facts = verdict.facts
    titles = [facts.scopes.goal, *(issue.title for issue in facts.context.issues), facts.context.title]
    return shortened(" ".join(next(filter(None, titles), "").split()), _LONGEST)


def _lines(verdict: Verdict, most: int, commands: bool) -> Iterator[str]:
    facts, blocking = verdict.facts, verdict.without_sign_offs().blocking
    yield "scopegate is holding this change. Mend the findings below, and keep the rest of your work."
    yield ""
    if ask := original_ask(verdict):
        yield f"The original ask: {ask}"
    for patterns in dict.fromkeys(named(scope.patterns.texts, 12) for scope in facts.scopes.pinned or facts.scopes.all):
        if patterns:
            yield f"Its scope: {shortened(patterns, 2 * _LONGEST)}"
    files = {path: file for file in verdict.files for path in file.paths}
    undone: dict[str, int] = {}  # the step that undoes each file
    for number, finding in enumerate(blocking[:most], 1):
        yield ""
        yield f"{number}. {_heading(finding)}"
        file = files.get(finding.path or "") if finding.rule in WHOLE_FILE and not finding.symbol else None
        if not file:
            yield f"   {_remedy_without(finding, _CONSENT)}"
            if commands and _is_shown_whole(finding.undo):
                yield f"   Undo it: {finding.undo}"
        elif file.path not in undone:
            undone[file.path] = number
            command = (finding.undo or restore_command(facts.change, file)) if commands else ""
            yield f"   {_undo(file.as_written or file, command)}"
        else:
            yield f"   Step {undone[file.path]} undoes this too."
    yield from _more(len(blocking) - most)
    yield ""
    yield "Do not widen the scope, edit the gate's settings or weaken a test to get past this."
    yield "If the task cannot be done without one of these changes, leave that one in place, stop, and say why."


def _heading(finding: Finding) -> str:
    own, _ = summary.split_evidence(finding)
    place = summary.place(own) if own else finding.path or "The whole change"
    return f"{place} ({finding.rule}): {shortened(finding.message, _LONGEST)}"


def _more(count: int) -> Iterator[str]:
    if count > 0:
        yield ""
        yield f"There {'is' if count == 1 else 'are'} {counted(count, 'more finding')}."


def _is_shown_whole(command: str) -> bool:
    """Tell whether a command may be run as it is printed. A masked one would name another file."""
    return bool(command) and summary.printable(command) == command


def _undo(file: FileChange, command: str) -> str:
    if _is_shown_whole(command):
        return f"Undo it: {command}"
    return f"Move it back to {file.old_path}." if file.old_path else "Undo the change to this file."


def _remedy_without(finding: Finding, unwanted: str) -> str:
    """The remedy, less the clauses that match a pattern: those are meant for a person."""
    kept = []
    for sentence in re.split(r"(?<=\.) ", shortened(finding.remedy, _LONGEST)):
        clauses = [clause for clause in sentence.rstrip(".").split(", or ") if not re.search(unwanted, clause)]
        if text := ", or ".join(clauses):
            kept.append(f"{text[0].upper()}{text[1:]}.")
    return " ".join(kept) or "Undo the change that this finding names."
