"""Say why a rule exists, what applies to a path, or why a finding has its level, with each line of the policy.

A finding's code is looked for in the change that `scopegate check` would judge with the same options.
"""

import argparse
import difflib
import re
from collections.abc import Iterator

from scopegate.cli import check
from scopegate.cli.draft import draft_policy
from scopegate.cli.paths import TypedPaths, unquoted
from scopegate.errors import GateError
from scopegate.explain.finding import explain_code
from scopegate.explain.path import Subject, explain_path
from scopegate.explain.rule import explain_rule, rules_of
from scopegate.explain.subject import name_hint, subject_at
from scopegate.git import forks
from scopegate.git.objects import Objects, list_tree
from scopegate.git.repository import Repository
from scopegate.model.catalog import CATALOG
from scopegate.model.kinds import kind_of
from scopegate.model.policy import Policy, PolicySource
from scopegate.model.scope import Scopes
from scopegate.model.verdict import Verdict
from scopegate.policy.declaration import scopes_of
from scopegate.policy.load import load_policy
from scopegate.policy.source import policy_in_force
from scopegate.report.summary import printable
from scopegate.run import judging, state

_CODE = r"[0-9a-f]{6,16}"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "subject", metavar="RULE|PATH|CODE", help="a rule's id, a path with or without ::NAME, or a finding's code"
    )
    check.add_change(parser)


def run(arguments: argparse.Namespace) -> int:
    word = unquoted(arguments.subject).strip("[]").lower().replace("_", "-")
    try:
        repository = Repository(arguments.repo)
    except GateError:
        if arguments.repo != "." or check.names_a_change(arguments):
            raise
        print(_rule(arguments.subject, word, Policy()))  # outside a repository there are only the built-in rules
        return 0
    with repository:
        print(_explanation(repository, arguments, word))
    return 0


def _explanation(repository: Repository, arguments: argparse.Namespace, word: str) -> str:
    commit = forks.commit_of(repository, arguments.base or forks.trunk_of(repository) or "HEAD")
    paths = TypedPaths(repository.path, arguments.repo, list_tree(repository, commit) if commit else ())
    if re.fullmatch(_CODE, word) and not paths.exists(paths.read(word)[0]):
        return _code(repository, arguments, word)
    try:
        policy, scopes = _in_force(repository, arguments)
    except GateError as error:
        if word not in CATALOG or check.names_a_change(arguments):
            raise
        return f"{explain_rule(word, Policy())}\n\nThe policy could not be read. {error}"
    if word in rules_of(policy):
        return explain_rule(word, policy) + _about_the_draft(repository, arguments, policy)
    path, name = paths.read(arguments.subject)
    if not paths.exists(path) and re.fullmatch(r"[\w -]+", word):
        return _rule(arguments.subject, word, load_policy(draft_policy(repository)), paths.hint(path))
    if not paths.exists(path) and (mistake := paths.mistake_in(path)):
        raise GateError(f"There is no file `{path}`. {mistake}")
    if not path:
        raise GateError("That is the whole repository. Name a file or a folder in it.")
    is_folder = paths.is_folder(path) or arguments.subject.endswith("/")
    subject = Subject(f"{path}/" if is_folder else path, name, kind_of(path), paths.exists(path))
    subject = subject._replace(files=paths.files_in(path))
    with Objects(repository) as objects:
        explanation = explain_path(subject_at(objects, commit, subject, policy), policy, scopes)
        if name and (hint := name_hint(objects, commit, path, name)):
            explanation += f"\n\n{printable(hint)}"
    if not subject.exists and (hint := paths.hint(path)):
        explanation += f"\n\n{printable(hint.strip())}"
    return explanation + _about_the_draft(repository, arguments, policy)


def _rule(typed: str, word: str, policy: Policy, other_hint: str = "") -> str:
    known = rules_of(policy)
    if word in known:
        return explain_rule(word, policy)
    close = difflib.get_close_matches(word, known, n=1)
    hint = f" Did you mean `{close[0]}`?" if close else other_hint
    raise GateError(
        f"There is no rule or file `{typed}`.{hint or ' `scopegate rules` lists the rules.'} "
        f"For a file that is not there yet, write `./{typed}`."
    )


def _in_force(repository: Repository, arguments: argparse.Namespace) -> tuple[Policy, Scopes]:
    """The policy and the scopes of the change that the options name, or else of the open run, or else the trunk's."""
    if check.names_a_change(arguments):
        verdict = check.verdict_for(arguments)
        if verdict.failure:
            raise GateError(verdict.failure.message)
        return verdict.facts.policy, verdict.facts.scopes
    if open_run := state.open_run(repository.git_dir):
        return load_policy(open_run.policy), scopes_of(open_run.context, open_run.scopes)
    return load_policy(policy_in_force(repository)), Scopes()


def _about_the_draft(repository: Repository, arguments: argparse.Namespace, policy: Policy) -> str:
    """Say so if the work tree has another policy. Someone who has just edited it would expect to see the edit."""
    if check.names_a_change(arguments) or not repository.work_tree:
        return ""
    draft = draft_policy(repository)
    if _texts(draft) == _texts(policy.source):
        return ""
    return f"\n\nThe policy in your work tree is not in force yet. To use it here, add `--policy {draft.path}`."


def _texts(source: PolicySource) -> list[list[bytes]]:
    return [each.content.splitlines() for each in source.all]


def _code(repository: Repository, arguments: argparse.Namespace, code: str) -> str:
    failure = None
    for verdict in _verdicts(repository, arguments):
        if explanation := explain_code(code, verdict):
            return explanation
        failure = verdict.failure
    if failure:
        raise GateError(failure.message)
    raise GateError(
        f"This change has no finding `{code}`. A code changes when its file's edit does. "
        "Give the options of the check that showed it, or `--pr NUMBER` for one from GitHub."
    )


def _verdicts(repository: Repository, arguments: argparse.Namespace) -> Iterator[Verdict]:
    if not check.names_a_change(arguments) and (open_run := state.open_run(repository.git_dir)):
        yield judging.since_start(repository, open_run)
    yield check.verdict_for(arguments)
