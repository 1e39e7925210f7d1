"""Whether the ask calls for taking something away."""

import re
from collections.abc import Iterable, Set

from scopegate.checks.ask import all_sentences_of
from scopegate.model.facts import Facts
from scopegate.model.words import listed_stems, stem, stems_of, words_of

_REMOVING = "remove removal delete drop strip prune purge trim retire deprecate eliminate disable rid stop"
_REWORKING = """
    refactor rewrite rework redesign restructure reorganize reorganise simplify streamline replace switch migrate
    convert move extract split inline merge consolidate centralize centralise unify deduplicate dedupe condense
    shorten reduce
"""
_TIDYING = "clean cleanup tidy dead unused obsolete legacy redundant deprecated outdated unnecessary"
# "Undo" and "restore" also name features, so they count only where a sentence starts with them.
_REVERTING = (
    r"(?i)\b(?:(?:un)?revert(?:s|ed|ing)?|roll(?:s|ed|ing)?[ -]?back|back(?:s|ed|ing)?[ -]?out|(?:bring|put|go)\w* back"
    r"|re-?(?:land|apply|add|instate|introduce|enable)\w*|downgrade\w*)\b"
    r"|(?:^|[:\]] |\band )\W{0,3}(?:undo|restore)"
    r"|\b(?:rever(?:tir|ter|são|sión)|rückgängig|откат)|回滚|回退|撤销|還原|差し戻|取り消|ロールバック|되돌|롤백"
)


class Intent:
    """What some sentences of an ask call for."""

    def __init__(self, sentences: Iterable[str]) -> None:
        text = "\n".join(sentences)
        said = set(map(stem, words_of(text)))
        self.subject = stems_of(text) - listed_stems(f"{_REMOVING} {_REWORKING} {_TIDYING}")
        self.reverts = any(re.search(_REVERTING, sentence) for sentence in text.split("\n"))
        self.removes = not said.isdisjoint(listed_stems(_REMOVING))
        self.reworks = not said.isdisjoint(listed_stems(_REWORKING))
        self.tidies = not said.isdisjoint(listed_stems(_TIDYING))

    @property
    def takes_away(self) -> bool:
        """Whether it may call for less code, anywhere."""
        return self.reverts or self.removes or self.reworks or self.tidies

    def removes_some_of(self, stems: Set[str]) -> bool:
        """Whether it calls for less code, and speaks of these words or of nothing in particular."""
        return self.takes_away and (not self.subject or not self.subject.isdisjoint(stems))


def details_of(facts: Facts) -> list[str]:
    """The ask and the commits' subjects. An issue's text is left out, since a receipt does not keep it."""
    issues = tuple(issue._replace(body="") for issue in facts.context.issues)
    return all_sentences_of(facts._replace(context=facts.context._replace(issues=issues)))
