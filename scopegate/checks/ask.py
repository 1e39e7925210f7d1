"""What a change was asked to do. Many rules are quiet about what the ask calls for."""

import re

from scopegate import limits
from scopegate.checks.clauses import asks_for_nothing, without_clauses
from scopegate.model.facts import Facts
from scopegate.model.patterns import Patterns, escape, expand, split_name
from scopegate.model.words import stem, words_of


def sentences_of(facts: Facts) -> list[str]:
    """The ask, without the later clauses that would excuse anything and ask for nothing."""
    return _plain(stated_sentences_of(facts))


def stated_sentences_of(facts: Facts) -> list[str]:
    """The title, the scope's goal and the linked issues' titles, or else the commits' subjects."""
    context = facts.context
    stated = [context.title, facts.scopes.goal, *(issue.title for issue in context.issues)]
    sentences = [text for text in stated if text.strip()]
    if not sentences:
        sentences = _subjects(facts)
    return _within_limits(sentences)


def all_sentences_of(facts: Facts) -> list[str]:
    """The ask with its details, which a title has no room for: the commits' subjects and the linked issues' text."""
    text = "\n".join(issue.body for issue in facts.context.issues)
    patterns = {pattern.removeprefix("!") for scope in facts.scopes.all for pattern in scope.patterns.texts}
    for pattern in sorted(patterns, key=lambda pattern: (-len(pattern), pattern)):
        text = text.replace(pattern, " ")  # a scope says what may change, and asks for nothing
    details = (sentence for sentence in re.split(r"\n|(?<=[.?!])\s", text) if len(sentence.split()) > 1)
    return _plain(_within_limits([*stated_sentences_of(facts), *_subjects(facts), *details]))


def _plain(sentences: list[str]) -> list[str]:
    return list(dict.fromkeys(without_clauses(text, asks_for_nothing) for text in sentences))


def _subjects(facts: Facts) -> list[str]:
    subjects = (commit.message.partition("\n")[0] for commit in facts.change.commits)
    return [text for text in subjects if not text.startswith("Merge ")]


def _within_limits(sentences: list[str]) -> list[str]:
    return [text[: limits.ASK_SENTENCE_CHARACTERS] for text in dict.fromkeys(sentences)][: limits.ASK_SENTENCES]


def says_any(facts: Facts, words: str) -> bool:
    """Tell whether the ask holds one of these words, in any of its forms."""
    said = {stem(word) for sentence in sentences_of(facts) for word in words_of(sentence)}
    return not said.isdisjoint(map(stem, words.split()))


def is_named_by_person(facts: Facts, path: str, name: str | None = None) -> bool:
    """Tell whether a person's scope names this very file or definition. A wildcard for files does not say so much."""
    written = (scope.patterns for scope in facts.scopes.all if scope.by_person and not scope.is_snapshot)
    lists = [facts.scopes.widened, *written]
    return any(_is_named_in(patterns, path, name) for patterns in lists)


def _is_named_in(patterns: Patterns, path: str, name: str | None) -> bool:
    if not (deciding := patterns.match(path, name)):
        return False
    entries = (entry for entry in patterns.entries if entry.covers(name or ""))
    paths = (each for entry in entries for each in expand(split_name(entry.text)[0]))
    spelled = {each.removeprefix("./").removeprefix("/") for each in paths}
    return bool(deciding.name) or path in spelled or escape(path) in spelled
