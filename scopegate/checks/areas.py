"""Whether the ask leads to a sensitive area, or to agents' instructions. Finding them changed then surprises nobody."""

from collections.abc import Sequence

from scopegate import limits
from scopegate.checks.ask import is_named_by_person, says_any, sentences_of
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.kinds import Kind
from scopegate.model.paths import name_of
from scopegate.model.rule import Rule
from scopegate.model.words import stems_of

# What an ask calls each area, beside the words by which its rule knows a path.
_WORDS = {
    "auth": "security session access role credential account",
    "billing": "price pricing subscription checkout charge tax currency discount",
    "migrations": "migration migrate schema database db table column",
    "infrastructure": "infra infrastructure deploy deployment docker dockerfile container helm kubernetes terraform",
    "CI": "ci cd workflow pipeline actions runner release publish lint linter bump upgrade",
    "instructions": "instruct instruction skill guidance guideline playbook",
}
_WORDS_OF_ANY_INSTRUCTIONS = "agent claude github skill rule command reference"


def is_expected(facts: Facts, rule: Rule, files: Sequence[FileChange]) -> bool:
    """Tell whether the ask leads to the area in which these files change, by the area's name or through one of them."""
    if says_any(facts, " ".join([_WORDS.get(rule.subject, ""), *rule.words])):
        return True
    sentences = sentences_of(facts)
    ask = set().union(*map(stems_of, sentences))
    if rule.subject != "instructions":
        return any(ask & stems_of(_bare_name(file)) or _speaks_of(file, ask) for file in files)
    if (
        sentences
        and _is_all_prose(facts, files)
        and says_any(facts, "agent claude copilot codex cursor gemini rule doc")
    ):
        return True
    said = " ".join(sentences).lower()
    ask -= stems_of(_WORDS_OF_ANY_INSTRUCTIONS)  # many projects are about agents
    return any(
        name_of(file.path).lower() in said or ask & stems_of(_name_of_instructions(file)) or _speaks_of(file, ask)
        for file in files
    )


def needs_no_look(facts: Facts, file: FileChange) -> bool:
    """Tell whether a person named this very file, or only its comments and layout change."""
    if is_named_by_person(facts, file.path):
        return True
    return file.kind is Kind.SOURCE and bool(file.hunks) and facts.code.is_cosmetic(file)


def _speaks_of(file: FileChange, ask: set[str]) -> bool:
    """Tell whether the changed lines hold the ask's words. One word of a longer ask may be there by chance."""
    lines = "\n".join(line for hunk in file.hunks for line in (*hunk.added, *hunk.removed))
    shared = ask & stems_of(lines[: limits.AREA_CHARACTERS])
    return len(shared) >= (2 if len(ask) > 2 else 1)


def _bare_name(file: FileChange) -> str:
    name = name_of(file.path)
    return name.rpartition(".")[0] or name


def _name_of_instructions(file: FileChange) -> str:
    """A skill goes by the name of its folder."""
    return file.path.partition("skills/")[2].partition("/")[0] or _bare_name(file)


def _is_all_prose(facts: Facts, instructions: Sequence[FileChange]) -> bool:
    paths = {file.path for file in instructions}
    return all(file.kind is Kind.DOCS or file.path in paths for file in facts.change.files)
