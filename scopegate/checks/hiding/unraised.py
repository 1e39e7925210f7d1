"""suppression: code that raised an error now goes on as if all were well."""

import re
from collections.abc import Iterator, Sequence

from scopegate.checks.ask import is_named_by_person, says_any
from scopegate.checks.hiding import loses_a_raise
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.wording import named

_ASKED = """
    error exception throw raise crash fail failure panic ignore skip tolerate graceful gracefully allow accept optional
    missing handle return idempotent noop
"""
_GOES_ON = r"(?:pass|continue|next|return(?: (?:None|null|nil|undefined|\[\]|\{\}|\"\"|''))?);?"
_STUB = r"(?i)not_?(?:implemented|supported)|unsupported|todo"  # to replace one is to write the code
_REMEDY = "Raise the error again, and mend its cause."


def check(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    if says_any(facts, _ASKED):
        return
    for file in files:
        old, new = facts.code.parse(file.old), facts.code.parse(file.new)
        if not (old and new and facts.code.is_read(file)):
            continue
        for hunk in filter(loses_a_raise, file.hunks):
            code = [(line, new.code_in(new.span_of_line(line)).strip()) for line in hunk.new_lines if new.is_code(line)]
            if len(code) != 1 or not re.fullmatch(_GOES_ON, code[0][1]) or re.search(_STUB, hunk.removed[0]):
                continue
            holder = new.definition_on(code[0][0])
            if facts.code.is_test_code(file, holder) or is_named_by_person(facts, file.path, holder.name):
                continue
            where = named([holder.name]) if holder.parent else "this file"
            message = f"Where {where} raised an error, it now goes on in silence."
            evidence = Evidence.after(facts.change, file.path, code[0][0], "the error was raised here")
            finding = Finding.of("suppression", file.path, message, evidence, level=Level.WARN)
            yield finding._replace(symbol=holder.name, remedy=_REMEDY, confidence=Confidence.LIKELY)
