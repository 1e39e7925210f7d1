"""The policy that applies where no run has pinned one."""

from scopegate.git import forks
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.model.policy import PolicySource
from scopegate.policy.source import policy_at


def policy_in_force(repository: Repository) -> PolicySource:
    tip = forks.commit_of(repository, forks.trunk_of(repository) or "HEAD")
    with Objects(repository) as objects:
        return (policy_at(objects, tip) if tip else None) or PolicySource()
