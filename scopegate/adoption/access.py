"""Find the code that decides who gets in: it handles credentials, or it is a check that other code calls."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from scopegate import limits
from scopegate.checks.guards import DENIAL_CUES, GUARD_CUES, has_flow
from scopegate.checks.guards.guard import Evidently, FileSide
from scopegate.checks.guards.refusals import Refusals, decides_on_access
from scopegate.checks.guards.vocabulary import GuardWords, built_in, stems
from scopegate.code.definition import FUNCTIONS, TYPES, Definition
from scopegate.code.parsed import ParsedFile
from scopegate.facts.generated import generated_name, has_banner
from scopegate.languages import language_of
from scopegate.languages.language import Grammar
from scopegate.model.kinds import Kind, is_markup, kind_of
from scopegate.model.policy import Known

_FOR_BROWSERS = re.compile(r"""\bfrom ['"](?:@angular/\w+|react|preact|vue|pinia|svelte(?:/store)?)['"]""")


class AccessCode(NamedTuple):
    """The names of a file's definitions that handle `credentials`, and of those that are `checks`.

    It `takes_part` if it calls such code, or turns some requests away in the course of other work.
    """

    credentials: frozenset[str]
    checks: frozenset[str]
    takes_part: bool
    functions: int

    @property
    def names(self) -> frozenset[str]:
        return self.credentials | self.checks

    @property
    def share(self) -> float:
        return len(self.names) / max(self.functions, len(self.names), 1)

    @property
    def weight(self) -> float:
        """Such definitions count for more, the more of the file they are."""
        return len(self.names) * self.share

    @property
    def does(self) -> str:
        acts = {"handles credentials": self.credentials, "checks access": self.checks}
        return " and ".join(act for act, names in acts.items() if names) or "auth"


def can_be_read(path: str) -> bool:
    return isinstance(language_of(path).syntax, Grammar) and has_flow(path)


def access_code(paths: Sequence[str], read: Callable[[str], str], named: Container[str]) -> dict[str, AccessCode]:
    """Read the likeliest files, so that the time stays bounded. Those `named` for the subject are likelier."""
    vocabulary = GuardWords(Known())
    files = dict(_likeliest(paths, read, named, vocabulary))
    calls = {path: list(_credential_calls(file, vocabulary)) for path, file in files.items()}
    # A call of the project's own wrapper leaves the handling to that wrapper.
    wrappers = {holder.own_name for found in calls.values() for holder, _ in found}
    found = {}
    for path, file in files.items():
        direct = {holder for holder, name in calls[path] if name not in wrappers or name == holder.own_name}
        checks, refuses = _checks(FileSide(path, file, vocabulary)) if has_flow(path) else (set(), False)
        functions = sum(each.kind in FUNCTIONS and bool(each.body) for each in file.definitions)
        code = AccessCode(_names(direct), _names(checks), refuses or bool(calls[path]), functions)
        if code.names or code.takes_part:
            found[path] = code
    return found


def _likeliest(
    paths: Sequence[str], read: Callable[[str], str], named: Container[str], vocabulary: GuardWords
) -> Iterator[tuple[str, ParsedFile]]:
    cues = {*GUARD_CUES, *(max(phrase.split(), key=len) for phrase in built_in()["words"]["credentials"])}
    ranked = []
    screens = {path.rpartition(".")[0] for path in paths if is_markup(path)}
    for path in paths:
        if not _is_logic(path) or path.rpartition(".")[0] in screens:  # a component's code lies beside its template
            continue
        text = read(path)
        lower = text.lower()
        count = sum(cue in lower for cue in cues)
        if not count or has_banner(path, text) or _FOR_BROWSERS.search(text):  # a browser's check decides nothing
            continue
        is_named = path in named or vocabulary.has("topics", stems(path.rpartition("/")[2]))
        count += 2 * any(cue in lower for cue in DENIAL_CUES) + 4 * is_named
        ranked.append((-count / len(text) ** 0.25, path, len(text)))  # a long file has more words of any kind
    left = limits.SURVEYED_BYTES
    for _, path, size in sorted(ranked):
        if size <= left:
            left -= size
            yield path, ParsedFile(language_of(path), read(path))


def _is_logic(path: str) -> bool:
    """A screen only shows what the code behind it has decided."""
    is_source = kind_of(path) is Kind.SOURCE and not is_markup(path) and not generated_name(path)
    return is_source and isinstance(language_of(path).syntax, Grammar)


def _credential_calls(file: ParsedFile, vocabulary: GuardWords) -> Iterator[tuple[Definition, str]]:
    """Yield each call that hashes or compares a password, or signs or verifies a token: its holder and its name."""
    for call in file.module.references:
        receiver = re.split(r"\W+", call.receiver)[-1]
        if call.positional is not None and vocabulary.has("credentials", stems(f"{receiver} {call.name}")):
            yield file.definition_at(call.span.start), call.name


def _checks(source: FileSide) -> tuple[set[Definition], bool]:
    """Find the definitions whose whole job is a check, and tell whether any code of the file refuses a request."""
    file, vocabulary = source.file, source.vocabulary

    def is_about_access(name: str) -> bool:
        topics, vague = (vocabulary.words[key].found_in(stems(name)) for key in ("topics", "vague_topics"))
        return vocabulary.is_on_topic(name) and bool(topics - vague)

    def is_decider(each: Definition) -> bool:
        """Its name or its class's must say so. Much other code asks about rights on its way."""
        is_named = vocabulary.is_on_topic(each.name) or vocabulary.has("deciders", stems(each.own_name))
        return is_named and decides_on_access(each, source) and asks_who(each)

    def asks_who(each: Definition) -> bool:
        """A `can_delete` that looks only at the thing itself is no check of access."""
        words = stems(file.code_in(each.span).replace(each.own_name, ""))
        return any(vocabulary.has(key, words) for key in ("identities", "owners", "topics"))

    refusals = (guard for guard in Refusals(source).all() if guard.evidently > Evidently.NOT)
    refusing = {file.definition_at(guard.span.start) for guard in refusals}
    checks = {each for each in refusing if is_about_access(_job_of(each)) or is_decider(each)}
    functions = (each for each in file.definitions if each.kind in FUNCTIONS and each.body)
    return checks | {each for each in functions if vocabulary.is_guard(each.own_name) and asks_who(each)}, bool(
        refusing
    )


def _job_of(function: Definition) -> str:
    """Name what a function is for. A class with one method, as a middleware is, says so in its own name."""
    holder = function.parent
    is_only = holder and holder.kind in TYPES and sum(each.kind == "method" for each in holder.children) == 1
    return function.name if is_only else function.own_name


def _names(definitions: Iterable[Definition]) -> frozenset[str]:
    return frozenset(each.name for each in definitions if each.kind not in TYPES)
