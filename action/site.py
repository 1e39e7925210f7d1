"""What a run works with."""

from typing import NamedTuple

from scopegate.git.repository import Repository
from scopegate.github.client import Client

from .job import Job


class Site(NamedTuple):
    """`mirror` is a bare copy of the run's own. The workspace is never read."""

    job: Job
    github: Client
    mirror: Repository
