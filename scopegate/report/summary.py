"""What every report for people says first, and how it groups the findings."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from scopegate.approvals import common_overriders
from scopegate.levels import is_promotion
from scopegate.model.catalog import CATALOG
from scopegate.model.change import SUBMODULE_MODE, FileChange
from scopegate.model.credentials.masking import mask
from scopegate.model.finding import Evidence, Finding, Quorum
from scopegate.model.level import Level
from scopegate.model.patterns import Patterns, escape, escape_name
from scopegate.model.scope import Scope
from scopegate.model.verdict import Verdict
from scopegate.model.wording import counted, listed, named

MOST_CODES = 500  # in one command, which leaves most of a check run's room to the findings
_MOST_COMMANDS = 10  # each is for other approvers
_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_MOST_FILES_NAMED, _MOST_PATTERNS = 12, 40  # in a suggested scope: nobody would paste a longer one
_UNWANTED = ("stray-file", "stray-edit", "litter", "forbidden-path", "out-of-scope")
_LABELS = {
    Level.FORBID: "must be undone",
    Level.REVIEW: "needs approval",
    Level.WARN: "worth a look",
    Level.NOTE: "note",
}


class Group(NamedTuple):
    """The findings of one rule at one level."""

    rule: str
    level: Level
    approved: bool
    findings: tuple[Finding, ...]

    @property
    def title(self) -> str:
        if self.findings[0].is_failed_command:
            return "A command failed"
        return CATALOG[self.rule].title if self.rule in CATALOG else "Team rule"

    @property
    def name(self) -> str:
        """Its title, for a place where the rule's id is not shown beside it."""
        return self.title if self.findings[0].is_failed_command else title_of(self.rule)

    @property
    def where(self) -> str:
        """Its files in a few words. It is empty for a finding about the whole change."""
        return named(list(dict.fromkeys(finding.path for finding in self.findings if finding.path)), 1)

    @property
    def label(self) -> str:
        if self.findings[0].is_failed_command:
            return "must be mended"
        return "approved" if self.approved else _LABELS[self.level]

    @property
    def remedy(self) -> str | None:
        """The remedy, if all the findings share one."""
        remedies = {finding.remedy for finding in self.findings}
        return remedies.pop() if len(remedies) == 1 else None


class Command(NamedTuple):
    """A comment that lets findings through, and who may write it. `note` says if it leaves some out."""

    verb: str
    who: str
    text: str
    note: str

    @property
    def lead(self) -> str:
        return f"{self.who} can {self.verb} with this comment on the pull request:"


def groups(verdict: Verdict) -> list[Group]:
    """Group the findings, in the verdict's order."""
    runs = groupby(verdict.findings, lambda finding: (finding.rule, finding.level, bool(finding.approval)))
    return [Group(*key, tuple(findings)) for key, findings in runs]


def reasons(verdict: Verdict) -> list[Group]:
    """Pick the groups that account for the verdict."""
    return [group for group in groups(verdict) if group.level > Level.NOTE]


def title_of(rule: str) -> str:
    """Name a rule where its id is not shown beside it."""
    return CATALOG[rule].title if rule in CATALOG else f"Team rule `{rule}`"


def headline(verdict: Verdict) -> str:
    if verdict.failure:
        return "Could not evaluate this change"
    if verdict.blocking:
        standing = "Would be held" if verdict.advisory else "Not trusted yet"
        return f"{standing}: {_to_do(verdict.blocking)}"
    return _passed(verdict) + ("; not all was read" if any(gaps(verdict)) else "")


def _passed(verdict: Verdict) -> str:
    if warnings := sum(finding.level is Level.WARN for finding in verdict.findings):
        return f"Passed, with {counted(warnings, 'thing')} worth a look"
    if approved := sum(bool(finding.approval) for finding in verdict.findings):
        return f"Passed, with {counted(approved, 'finding')} approved"
    return "Passed" if verdict.files else "Passed: nothing changed"


def _to_do(blocking: tuple[Finding, ...]) -> str:
    forbidden = sum(finding.level is Level.FORBID for finding in blocking)
    failed = sum(finding.is_failed_command for finding in blocking)
    counts = {"mend": failed, "undo": forbidden, "approve": len(blocking) - forbidden - failed}
    return listed([f"{counted(count, 'finding')} to {verb}" for verb, count in counts.items() if count])


def gaps(verdict: Verdict) -> Iterator[str]:
    """Say what the gate would have read and could not, whatever level the policy gives that."""
    paths = [finding.path for finding in verdict.all_findings if finding.rule == "not-scanned" and finding.path]
    paths += [file.path for file in verdict.files if _has_unread_content(file)]
    submodules = {file.path for file in verdict.files if file.new and file.new.mode == SUBMODULE_MODE}
    if unread := sorted(set(paths) - submodules):
        yield f"Some or all of the content of {named(unread, 2)} could not be read."
    if submodules:
        yield f"The commits of a submodule are not read: {named(sorted(submodules), 2)}."
    issues = [issue for issue in verdict.facts.context.unread_issues if issue.reason != "confidential"]
    if issues and verdict.files:
        yield f"{counted(len(issues), 'linked issue')} could not be read, so any scope there was not applied."
    yield from verdict.remarks


def _has_unread_content(file: FileChange) -> bool:
    """Whether a file gains content that is not text. One that only moves, or changes its mode, gains none."""
    if not file.new or file.new.text is not None:
        return False
    return not file.old or file.old.id != file.new.id


def next_step(verdict: Verdict) -> str:
    """Say in a sentence or two what the reader should do now."""
    if verdict.failure:
        if verdict.failure.override:
            return f"`{verdict.failure.override.by}` overrode this error."
        if verdict.advisory:
            return "The policy is in advise mode, so this does not block."
        return "Mend the cause and run the check again."
    if not verdict.blocking:
        return _after_a_pass(verdict)
    if verdict.advisory:
        return "The policy is in advise mode, so nothing blocks the merge."
    return " ".join([*_despite_advise(verdict), *problems(verdict), _after_a_block(verdict.blocking)])


def _despite_advise(verdict: Verdict) -> Iterator[str]:
    if verdict.facts.policy.mode == "advise":
        layers = list(dict.fromkeys(name for finding in verdict.blocking for name in finding.held_by))
        held = f"{counted(len(verdict.blocking), 'finding')} under {listed(layers[:3])}"
        yield f"The policy is in advise mode, which does not lift {held}."


def _after_a_pass(verdict: Verdict) -> str:
    if not verdict.files and (base := verdict.facts.context.base_branch):
        return f"Nothing is new since `{base}`."
    if is_promotion(verdict.facts):
        return "This promotes changes that were already gated, so every finding is a note."
    if verdict.outcome == "warn":
        return "Nothing blocks the merge. Look at these as you review."
    return "Nothing blocks the merge."


def _after_a_block(blocking: tuple[Finding, ...]) -> str:
    worst, *rest = blocking
    if not rest:
        return f"`{worst.path}`: {worst.remedy}" if worst.path else worst.remedy
    if worst.level is Level.REVIEW:
        return "Undo what the task does not need, and ask a person to approve the rest."
    first = f"Start with `{worst.path}`: {worst.remedy}" if worst.path else worst.remedy
    if rest[0].level is Level.FORBID:
        return f"{first} Then go on down the list."
    return f"{first} Then undo the rest, or ask a person to approve it."


def commands(verdict: Verdict, most: int = MOST_CODES) -> Iterator[Command]:
    """Give the comments that would let a held change through, each with at most so many codes."""
    if not verdict.exit_code:
        return
    rules = verdict.facts.policy.approvals
    waiting: dict[str, list[Finding]] = {}  # by who may approve them
    for finding in verdict.blocking:
        if finding.level is Level.REVIEW and not finding.is_failed_command:
            for who in _approvers(finding, rules.who):
                waiting.setdefault(who, []).append(finding)
    forbidden = _codes(finding for finding in verdict.blocking if finding.level is Level.FORBID)
    for who, findings in list(waiting.items())[:_MOST_COMMANDS]:
        codes = _codes(findings)
        share = max(most // min(len(waiting), _MOST_COMMANDS), 1)
        yield Command("approve", who, f"/scopegate approve {' '.join(codes[:share])}", _left_out(codes, share))
    if codes := [verdict.failure.code] if verdict.failure else forbidden:
        names = common_overriders(verdict)
        who = f"A repository admin or {named(names, 6)}" if names else "A repository admin"
        yield Command("override", who, f"/scopegate override {' '.join(codes[:most])} REASON", _left_out(codes, most))


def _codes(findings: Iterable[Finding]) -> list[str]:
    """List each code once. The findings of one rule in one file may share theirs."""
    return list(dict.fromkeys(finding.code for finding in findings))


def _approvers(finding: Finding, usual: tuple[str, ...]) -> Iterator[str]:
    """Say who can still approve a finding, once for each quorum that it waits for."""
    if not finding.quorums:
        yield f"{named(usual, 6)}, with write access," if usual else "Anyone with write access"
    yield from dict.fromkeys(_still_needed(quorum) for quorum in finding.quorums if quorum.missing)


def _still_needed(quorum: Quorum) -> str:
    """Count those who must yet approve, as in "1 more person from `@acme/data`"."""
    more = "more " if quorum.approved else ""
    people = counted(quorum.missing, f"{more}person", f"{more}people")
    return f"{people} from {named(quorum.who, 6)}" if quorum.who else f"{people} with write access"


def problems(verdict: Verdict) -> list[str]:
    """Say why the approvals that the policy requires may never come."""
    found = (quorum.problem for finding in verdict.blocking for quorum in finding.quorums)
    return list(dict.fromkeys(filter(None, found)))[:_MOST_COMMANDS]


def _left_out(codes: list[str], most: int) -> str:
    return f"That names the first {most} of {len(codes):,}. The next check names more." if len(codes) > most else ""


def error_message(verdict: Verdict) -> str:
    """Why the gate could not evaluate, short enough for a page or a check run. It is empty if the gate could."""
    return shortened(verdict.failure.message, 20_000) if verdict.failure else ""


def totals(verdict: Verdict) -> str:
    added, removed = sum(file.added for file in verdict.files), sum(file.removed for file in verdict.files)
    parts = [f"{counted(len(verdict.files), 'file')}, +{added:,} -{removed:,}"]
    if agent := verdict.facts.author.agent:
        parts.append(f"{'by' if agent.verified else 'marked by'} {agent.name}")
    return "; ".join([*parts, f"blast score {verdict.score.value} of 100"])


def split_evidence(finding: Finding) -> tuple[Evidence | None, tuple[Evidence, ...]]:
    """Split off the line in the finding's own file, which can head it, from the rest of its evidence."""
    if finding.path and finding.evidence and finding.evidence[0].path == finding.path:
        return finding.evidence[0], finding.evidence[1:]
    return None, finding.evidence


def place(evidence: Evidence) -> str:
    """Name the place of some evidence, as in "a.py:12". Outside a file it has no name."""
    return f"{evidence.path}:{evidence.line}" if evidence.path and evidence.line else evidence.path or ""


def undo_command(finding: Finding) -> str:
    """Give the command that mends a finding, safe to show. An approved finding needs none."""
    return "" if finding.approval else printable(finding.undo)


def in_full(finding: Finding) -> str:
    """Say what is wrong and what to do, for a report that has one text for each finding."""
    text = f"{finding.message} {finding.remedy} {consent(finding) if finding.blocks else ''}".rstrip()
    command = undo_command(finding)
    return f"{text} To undo it: {command}" if command else text


def consent(finding: Finding) -> str:
    """Say who has let a finding through or approved it so far, and who is still needed."""
    approval = finding.approval
    if approval and (approval.override or not finding.quorums):
        who = f"{'Overridden' if approval.override else 'Approved'} by `{approval.by}`"
        return f"{who}: {approval.reason}" if approval.reason else f"{who}."
    sentences = [f"Approved by {named(finding.approvers, 10)}."] if finding.approvers else []
    if needed := [_still_needed(quorum) for quorum in finding.quorums if quorum.missing]:
        sentences.append(f"Still needed: {listed(needed, 6)}.")
    return " ".join(sentences)


def suggested_scope(verdict: Verdict) -> str | None:
    """Propose a scope block of the files that belong, where none is declared and that matters."""
    if verdict.facts.scopes.limiting or not any(
        f.rule in ("stray-file", "stray-edit", "scope-missing") for f in verdict.findings
    ):
        return None
    strays = [finding for finding in verdict.all_findings if finding.rule in _UNWANTED]
    unwanted = {finding.path for finding in strays if not finding.symbol}
    paths = sorted({path for file in verdict.files if unwanted.isdisjoint(file.paths) for path in file.paths})
    patterns = [escape(path) for path in paths] if len(paths) <= _MOST_FILES_NAMED else _by_folder(paths, unwanted)
    patterns += sorted({f"!{escape(f.path)}::{escape_name(f.symbol)}" for f in strays if f.symbol and f.path in paths})
    if not 0 < len(patterns) <= _MOST_PATTERNS:
        return None
    return Scope("", Patterns(map(printable, patterns)), printable(verdict.facts.context.title)).block()


def _by_folder(paths: list[str], unwanted: set[str | None]) -> list[str]:
    """Name a file's folder instead, unless that would admit an unwanted file."""
    mixed = {""} | {path[:end] for path in filter(None, unwanted) for end, mark in enumerate(path) if mark == "/"}
    folders = {path: path.rpartition("/")[0] for path in paths}
    return sorted(
        {escape(path) if folder in mixed else f"{escape(folder).lstrip('/')}/**" for path, folder in folders.items()}
    )


def shortened(text: str, most: int) -> str:
    """Cut a text to about this length, and show that it was cut. Masking comes first: half a token is not known."""
    text = mask(text)
    return text if len(text) <= most else f"{text[:most]} …"


def is_linkable(url: str) -> bool:
    """Whether an address is a web page's, and holds no credential."""
    return url.startswith(("https://", "http://")) and mask(url) == url


def printable(text: str) -> str:
    """Make users' text safe to show: hide credentials, and spell out what could rewrite a terminal or start a line."""
    text = mask(text)
    return text if text.isprintable() else re.sub(_UNPRINTABLE, lambda found: ascii(found[0])[1:-1], text)
