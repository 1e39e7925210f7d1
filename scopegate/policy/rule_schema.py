"""The format of a rule, in a policy or a built-in pack."""

from typing import Annotated

from pydantic import Field

from scopegate.policy.fields import LevelName, PatternList, Section


class RuleSection(Section):
    id: Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)]
    level: LevelName = "warn"
    message: str
    remedy: str = "Undo this, or ask for an approval."
    paths: PatternList = []
    added: str | None = None
    removed: str | None = None
    imports: PatternList = []
