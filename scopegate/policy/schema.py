"""The policy file's format. docs/scopegate.schema.json is generated from it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from scopegate.model.policy import Policy
from scopegate.model.wording import counted
from scopegate.policy.fields import (
    CodeNames,
    Count,
    LevelName,
    Lower,
    NamedPatternList,
    Names,
    PatternList,
    Section,
    Texts,
    Who,
)
from scopegate.policy.rule_schema import RuleSection

_DEFAULT = Policy()
Levels = dict[str, LevelName]
Points = Annotated[int, Field(ge=0, le=100)]


class HubsSection(Section):
    paths: PatternList = Field([], description="Files that are hubs whatever imports them.")
    top_percent: float = Field(_DEFAULT.hubs.top_percent, ge=0, le=100, description="The most imported share of files.")
    min_importers: Count = Field(_DEFAULT.hubs.min_importers, description="The fewest importers that make a hub.")


class ScoreSection(Section):
    warn: Points = _DEFAULT.score.warn
    review: Points | None = _DEFAULT.score.review


class WarnSize(Section):
    files: Count = _DEFAULT.size.warn.files
    lines: Count = _DEFAULT.size.warn.lines


class ReviewSize(Section):
    files: Count = _DEFAULT.size.review.files
    lines: Count = _DEFAULT.size.review.lines


class SizeSection(Section):
    warn: WarnSize = Field(default_factory=WarnSize.model_construct)
    review: ReviewSize = Field(default_factory=ReviewSize.model_construct)


class KnownSection(Section):
    guards: CodeNames = Field([], description="Calls, decorators and middleware that check access.")
    exemptions: CodeNames = Field([], description="Calls and decorators that switch an access check off.")
    owner_keys: CodeNames = Field([], description="Columns and scopes that keep a query to one owner or tenant.")
    destructive_calls: CodeNames = Field([], description="Calls that destroy data in a migration.")
    migrations: PatternList = Field([], description="Paths that hold migrations.")


class LaneSection(Section):
    who: Annotated[Who, Field(min_length=1)]
    allow: Annotated[PatternList, Field(min_length=1)]


class TrustSection(Section):
    who: Annotated[Who, Field(min_length=1)]
    paths: PatternList = Field([], description="Relax only findings on these paths.")
    levels: Levels


class RequirementSection(Section):
    paths: PatternList = Field([], description="Paths whose every change needs these approvals.")
    rules: Names = Field([], description="Rules whose findings need them. With `paths`, only those on these paths.")
    who: Who = Field([], description="Whose approvals count, among people with write access. Empty means any of them.")
    count: int = Field(1, ge=1, le=100, description="How many different people must approve.")

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if not (self.paths or self.rules):
            raise ValueError("This requirement applies to nothing. Give it `paths` or `rules`; `'**'` is every path.")
        if machine := next((name for name in self.who if name.startswith(("agent:", "bot:"))), None):
            raise ValueError(f"`{machine}` can never approve: only people do. Write '@login' or '@org/team'.")
        is_closed = self.who and not any("/" in name or name == "codeowners" for name in self.who)
        if is_closed and self.count > len(set(self.who)):
            raise ValueError(
                f"Nobody could meet `count: {self.count}`, because `who` names only "
                f"{counted(len(set(self.who)), 'person', 'people')}. Lower the count, or name more people or a team."
            )
        return self


class ApprovalsSection(Section):
    who: Who = Field([], description="Who may approve, among people with write access. Empty means any of them.")
    override: Who = Field([], description="Who may override, besides repository admins.")
    author: Annotated[Literal["button", "never", "always"], Lower] = Field(
        "button", description="How a pull request's own author may approve."
    )
    requester: Annotated[Literal["always", "never"], Lower] = Field(
        "always", description="Whether a person who asked an agent for the change may approve it."
    )
    require: list[RequirementSection] = Field([], description="Who must approve which paths and rules.")


class ScopeSection(Section):
    set_by: Annotated[Literal["anyone", "person"], Lower] = Field(
        "anyone", description="`person` holds a pull request until a person has set its scope."
    )


class PromotionSection(Section):
    source: str = Field(alias="from")
    target: str = Field(alias="to")


class LayerSection(Section):
    """The keys that tighten, which any layer may hold."""

    forbidden: NamedPatternList = Field([], description="Paths that no pull request may change.")
    protected: NamedPatternList = Field([], description="Paths whose changes wait for a person.")
    hubs: HubsSection = Field(default_factory=HubsSection.model_construct, description="What counts as a hub.")
    score: ScoreSection = Field(default_factory=ScoreSection.model_construct, description="Bounds on the blast score.")
    size: SizeSection = Field(default_factory=SizeSection.model_construct, description="Bounds on files and lines.")
    levels: Levels = Field({}, description="Another level for any rule.")
    rules: list[RuleSection] = Field([], description="The team's own rules.")
    known: KnownSection = Field(
        default_factory=KnownSection.model_construct, description="The team's own names, added to the built-in ones."
    )
    lanes: list[LaneSection] = Field([], description="Standing outer bounds, by author.")
    approvals: ApprovalsSection = Field(
        default_factory=ApprovalsSection.model_construct, description="Who may approve."
    )
    scope: ScopeSection = Field(default_factory=ScopeSection.model_construct, description="Who must set the scope.")


class FloorSection(LayerSection):
    """A layer with exceptions of its own, which relax nothing outside it."""

    mode: Annotated[Literal["enforce", "advise"], Lower] = Field("enforce", description="`advise` never blocks.")
    generated: PatternList = Field([], description="Paths that do not count towards size or score.")
    trust: list[TrustSection] = Field([], description="Relaxations for verified authors.")
    promotions: list[PromotionSection] = Field([], description="Merges between branches that are already gated.")
    agents: LayerSection | None = Field(None, description="A layer for changes with any mark of an agent.")


class PolicyFile(FloorSection):
    """The policy of scopegate, kept in .github/scopegate.yml. Every key is optional."""

    floor: FloorSection | None = Field(None, description="In the owner's policy, a layer under every repository's own.")
    include: PatternList = Field([], description="Teams' policies, each of which tightens this one in its own folder.")
    branches: Names = Field([], description="Branches that share the plain check name with the default branch.")
    verify: Texts = Field([], description="Commands that `scopegate finish` runs.")


if __name__ == "__main__":
    import json

    print(json.dumps(PolicyFile.model_json_schema(), indent=2))
