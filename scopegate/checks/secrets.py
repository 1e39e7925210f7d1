"""secret: a credential in the change, in a commit of the branch that a later one tidied, or in a commit's message."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scopegate.checks.matching import Lines, Search, is_fixture
from scopegate.codes import digest
from scopegate.model import credentials
from scopegate.model.change import Change, FileChange, Hunk
from scopegate.model.credentials import Credential
from scopegate.model.drafts import Draft
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind
from scopegate.model.level import Level
from scopegate.model.rule import Rule
from scopegate.model.wording import counted

_IF_PRIVATE = "If it is private, remove it from every commit of the branch and replace it."
_IF_FIXTURE = "Check that it is only a fixture or an example."
_IF_IN_HISTORY = "Replace the credential, and rewrite the branch without it or ask for an approval."


class _Leak(NamedTuple):
    """A credential on an added line. Its text goes into no report."""

    file: FileChange
    line: int
    text: bytes
    level: Level
    message: str
    remedy: str = ""


def check(facts: Facts) -> Iterator[Finding]:
    change, rules = facts.change, [rule for rule in facts.packs if finds_credentials(rule)]
    for leaks in _by_file(_leaks(change._replace(files=tuple(map(_searchable, change.files))), rules)):
        evidence = (Evidence.after(change, leak.file.path, leak.line, "added here") for leak in leaks)
        worst = leaks[0]
        finding = Finding.of("secret", worst.file.path, worst.message, *dict.fromkeys(evidence), level=worst.level)
        yield finding._replace(remedy=worst.remedy or finding.remedy)
    yield from _in_history(facts, rules)
    yield from _in_messages(facts)
    if unread := facts.drafts.unread:
        message = f"{counted(unread, 'version')} of files in the branch's earlier commits could not be searched."
        evidence_of_limit = Evidence(None, None, None, f"the branch has {counted(len(change.commits), 'commit')}")
        finding = Finding.of("not-scanned", None, message, evidence_of_limit, level=Level.WARN)
        yield finding._replace(remedy="Squash the branch, so that no secret stays behind in its history.")


def finds_credentials(rule: Rule) -> bool:
    """Whether this check runs a rule of the packs. Their milder `secret` rules judge a file, and not a value in it."""
    return rule.id == "secret" and rule.level is Level.FORBID


def _searchable(file: FileChange) -> FileChange:
    """Give lines to a file that is, or was, saved as UTF-16. Git shows none, so all of it is removed and added."""
    if not any(side and side.utf16_text for side in (file.old, file.new)):
        return file
    old, new = (side and side._replace(text=side.searchable_text) for side in (file.old, file.new))
    file = file._replace(old=old, new=new)
    return file._replace(hunks=(Hunk(1, 1, tuple(file.before.split("\n")), tuple(file.after.split("\n"))),))


def _in_messages(facts: Facts) -> Iterator[Finding]:
    """Report the credentials in the messages of the branch's commits, which stay in history as files do."""
    values, evidence = set(), []
    for commit in facts.change.commits:
        text = commit.message.encode(errors="replace")
        for found in credentials.find(text):
            if found.is_certain and not credentials.is_harmless(text, found.start, found.end):
                values.add(text[found.start : found.end])
                evidence.append(Evidence(None, None, None, f"{found.kind}, in the message of {commit.id[:10]}"))
    if values:
        message = "A commit's message holds a credential."
        finding = Finding.of("secret", None, message, *dict.fromkeys(evidence), level=Level.REVIEW)
        yield finding._replace(remedy=_IF_IN_HISTORY, subject=digest(sorted(values)))


def _in_history(facts: Facts, rules: Sequence[Rule]) -> Iterator[Finding]:
    """Report the credentials that a commit added, and that neither end of the change holds."""
    drafts = facts.drafts.read[::-1]  # oldest first
    added = [(draft.commit, leak) for draft in drafts for leak in _leaks_in(draft, rules)]
    if not added:
        return
    known = _at_either_end(facts, rules)
    found: dict[str, list[tuple[str, _Leak]]] = defaultdict(list)
    for commit, leak in sorted(added, key=lambda pair: -pair[1].level):  # each is reported once, at its worst
        if leak.text not in known:
            known.add(leak.text)
            found[leak.file.path].append((commit, leak))
    for path, leaks in found.items():
        first, worst = max(leaks, key=lambda pair: pair[1].level)
        what = "a credential" if worst.level is Level.FORBID else "what may be a credential"
        message = f"Commit {first[:10]} added {what}. It is gone from the file, and still in the branch's history."
        evidence = dict.fromkeys(Evidence(path, leak.line, commit, f"added by {commit[:10]}") for commit, leak in leaks)
        finding = Finding.of("secret", path, message, *evidence, level=min(worst.level, Level.REVIEW))
        subject = digest(sorted({leak.text for _, leak in leaks}))  # an approval covers these credentials and no others
        yield finding._replace(remedy=_IF_IN_HISTORY, subject=subject)


def _at_either_end(facts: Facts, rules: Sequence[Rule]) -> set[bytes]:
    """The credentials that the base or the head holds, in the files that the branch touched at any time."""
    first_seen = {draft.path: draft.before for draft in facts.drafts.read}  # the oldest draft comes last
    texts = [(side.path, side.searchable_text) for file in facts.change.files for side in (file.old, file.new) if side]
    whole_files = (Draft("", path, "", text) for path, text in (*texts, *first_seen.items()) if text)
    return {leak.text for file in whole_files for leak in _leaks_in(file, rules)}


def _leaks_in(draft: Draft, rules: Sequence[Rule]) -> Iterator[_Leak]:
    return _leaks(Change("", draft.commit, draft.commit, (draft.as_change(),)), rules)


def _by_file(leaks: Iterable[_Leak]) -> Iterable[list[_Leak]]:
    """Each file's leaks, the worst first."""
    grouped = defaultdict(list)
    for leak in sorted(leaks, key=lambda leak: (-leak.level, leak.line)):
        grouped[leak.file.path].append(leak)
    return grouped.values()


def _leaks(change: Change, rules: Sequence[Rule]) -> Iterator[_Leak]:
    for leak in (*_tokens(change), *_matches(change, rules)):
        if leak.level > Level.WARN and is_fixture(leak.file, leak.line):
            yield leak._replace(level=Level.WARN, remedy=_IF_FIXTURE)
        else:
            yield leak


def _matches(change: Change, rules: Sequence[Rule]) -> Iterator[_Leak]:
    search = Search(change)
    for rule in filter(search.may_match, rules):
        for file, hits in search.hits(rule, gained=True):
            for hit in hits:
                if not credentials.is_public(hit.text):
                    yield _Leak(file, hit.line, hit.text, rule.level, rule.message, rule.remedy)


def _tokens(change: Change) -> Iterator[_Leak]:
    """Find credentials on the added lines. One that the change only moves is no leak."""
    added = [leak for file in change.files for leak in _tokens_in(file, Lines(file, gained=True))]
    if not added:
        return
    removed = Counter(leak.text for file in change.files for leak in _tokens_in(file, Lines(file, gained=False)))
    for leak in added:
        removed[leak.text] -= 1
        if removed[leak.text] < 0:
            yield leak


def _tokens_in(file: FileChange, lines: Lines) -> Iterator[_Leak]:
    text, done = lines.text, 0
    for found in sorted(credentials.find(text), key=lambda found: (found.start, not found.is_certain, not found.kind)):
        if found.end <= done:
            continue
        done, value = found.end, text[found.start : found.end]
        if credentials.is_harmless(text, found.start, found.end):
            continue
        line = lines.number_at(found.start)
        if found.is_certain:
            yield _Leak(file, line, value, Level.FORBID, f"This adds a credential: {found.kind}.")
        elif _is_worth_a_look(found, value, file):
            kind = found.kind or "a random value under a key's name"
            yield _Leak(file, line, value, Level.WARN, f"This adds what may be a credential: {kind}.", _IF_PRIVATE)


def _is_worth_a_look(found: Credential, value: bytes, file: FileChange) -> bool:
    """Tests and examples are full of invented keys, and the files that tools write are full of random values."""
    if file.kind in (Kind.TEST, Kind.EXAMPLE) or re.search(rb"(?i)password|secret|token", value):
        return False
    return bool(found.kind) or file.is_handwritten
