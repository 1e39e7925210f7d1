"""The policy that someone is working on, which need not be committed yet."""

import argparse

from scopegate.adoption.files import policy_on_disk
from scopegate.cli import options
from scopegate.git import forks
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.git.uncommitted import tree_of_work
from scopegate.model.policy import PolicySource
from scopegate.policy.source import may_include, policy_at, uncommitted, with_includes


def add_policy(parser: argparse.ArgumentParser) -> None:
    options.add_policy(parser, "the one in the work tree")


def draft_policy(repository: Repository, named: PolicySource | None = None) -> PolicySource:
    """Take the policy that was named, or else the work tree's, or else the last commit's, with all that it includes."""
    draft = named or (policy_on_disk(repository.work_tree) if repository.work_tree else None)
    if draft and not any(map(may_include, draft.all)):
        return draft
    if draft and repository.work_tree:
        repository.use_scratch()
        tree = tree_of_work(repository)
        with Objects(repository) as objects:
            return uncommitted(with_includes(objects, draft, tree))
    if not (head := forks.commit_of(repository, "HEAD")):
        return draft or PolicySource()
    with Objects(repository) as objects:
        return with_includes(objects, draft, head) if draft else policy_at(objects, head) or PolicySource()
