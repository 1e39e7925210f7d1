"""Say why a rule exists and what to do about its findings."""

import argparse
import difflib

from scopegate.cli import options
from scopegate.errors import GateError
from scopegate.git import history
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.model.catalog import CATALOG, RuleInfo
from scopegate.model.level import Level
from scopegate.policy.load import load_policy
from scopegate.policy.source import policy_at

_MEANING = {
    Level.OFF: "not reported unless the policy gives it a level",
    Level.NOTE: "for the reviewer's information",
    Level.WARN: "worth a look; does not block",
    Level.REVIEW: "waits for a person's approval",
    Level.FORBID: "must be undone, or overridden by an admin",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", metavar="RULE", help="a rule's id, such as out-of-scope")
    options.add_repo(parser)


def run(arguments: argparse.Namespace) -> int:
    rule = arguments.rule.lower().replace("_", "-")
    known = CATALOG if rule in CATALOG else CATALOG | _own_rules(arguments.repo)
    if rule not in known:
        close = difflib.get_close_matches(rule, known, n=1)
        hint = f"Did you mean `{close[0]}`?" if close else "`scopegate rules` lists them."
        raise GateError(f"There is no rule `{arguments.rule}`. {hint}")
    info = known[rule]
    print(f"{rule}: {info.title}\n\n{info.reason}\n")
    print(f"Level:      {info.level} ({_MEANING[info.level]})\nWhat to do: {info.remedy}")
    print(f"To change its level, put `levels: {{{rule}: LEVEL}}` in .github/scopegate.yml.")
    return 0


def _own_rules(path: str) -> dict[str, RuleInfo]:
    """The rules that the repository's policy adds."""
    try:
        with Repository(path) as repository, Objects(repository) as objects:
            source = policy_at(objects, history.resolve(repository, "HEAD"))
    except GateError:  # outside a repository there are only the built-in rules
        return {}
    rules = load_policy(source).rules if source else ()
    return {rule.id: RuleInfo(rule.level, "a rule of this team's", rule.message, rule.remedy) for rule in rules}
