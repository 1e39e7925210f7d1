"""What a change does to the import graph."""

from scopegate.git.objects import Objects
from scopegate.model.change import Change
from scopegate.model.impact import Impact
from scopegate.model.policy import Policy


def impact_of(objects: Objects, change: Change, policy: Policy) -> Impact:
    return Impact()
