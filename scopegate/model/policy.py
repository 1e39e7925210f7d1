"""A validated policy. The defaults here are the product's defaults."""

from collections.abc import Mapping
from typing import NamedTuple

from scopegate.model.finding import Evidence
from scopegate.model.level import Level
from scopegate.model.patterns import Patterns
from scopegate.model.rule import Rule

POLICY_FOLDER = ".github"
POLICY_PATH = ".github/scopegate.yml"
POLICY_PATHS = (POLICY_PATH, ".github/scopegate.yaml")
CODEOWNERS_PATHS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")  # GitHub reads the first that exists
Levels = Mapping[str, Level]


def is_policy_path(path: str) -> bool:
    """Tell whether a path holds the policy, in any letter case, or stands where its folder should be."""
    return path.lower() in (*POLICY_PATHS, POLICY_FOLDER)


class PolicySource(NamedTuple):
    """A policy's text and where it stands.

    `repository_url` is set for one from another repository. `problem` says why there is no one text to read.
    """

    content: bytes = b""
    path: str = POLICY_PATH
    commit: str | None = None
    repository_url: str | None = None
    problem: str = ""

    def evidence(self, line: int | None, note: str) -> Evidence:
        return Evidence(self.path, line, self.commit, note).linked(self.repository_url)


class Hubs(NamedTuple):
    paths: Patterns = Patterns()
    top_percent: float = 2
    min_importers: int = 10


class ScoreBounds(NamedTuple):
    warn: int = 60
    review: int | None = None


class Size(NamedTuple):
    files: int
    lines: int


class SizeBounds(NamedTuple):
    warn: Size = Size(15, 800)
    review: Size = Size(60, 4000)


class Agents(NamedTuple):
    forbidden: Patterns = Patterns()
    levels: Levels = {}


class Lane(NamedTuple):
    who: tuple[str, ...]
    allow: Patterns


class Trust(NamedTuple):
    who: tuple[str, ...]
    paths: Patterns
    levels: Levels


class Requirement(NamedTuple):
    """One entry of `approvals.require`. `paths` and `rules` each narrow it; `evidence` is the line that sets it."""

    paths: Patterns
    rules: tuple[str, ...]
    who: tuple[str, ...]
    people: int  # the policy's `count`
    evidence: Evidence


class Approvers(NamedTuple):
    who: tuple[str, ...] = ()
    override: tuple[str, ...] = ()
    author: str = "button"
    requester: str = "always"
    require: tuple[Requirement, ...] = ()


class Promotion(NamedTuple):
    source: str
    target: str


class Known(NamedTuple):
    """The team's own names, which rules know besides those of the frameworks."""

    guards: tuple[str, ...] = ()
    exemptions: tuple[str, ...] = ()
    owner_keys: tuple[str, ...] = ()
    destructive_calls: tuple[str, ...] = ()
    migrations: Patterns = Patterns()


class Policy(NamedTuple):
    """The settings in force. `lines` maps a dotted key, such as "size.review", to the line that sets it."""

    source: PolicySource = PolicySource()
    lines: Mapping[str, int] = {}
    mode: str = "enforce"
    forbidden: Patterns = Patterns()
    protected: Patterns = Patterns()
    generated: Patterns = Patterns(allows=True)
    hubs: Hubs = Hubs()
    score: ScoreBounds = ScoreBounds()
    size: SizeBounds = SizeBounds()
    levels: Levels = {}
    agents: Agents = Agents()
    rules: tuple[Rule, ...] = ()
    known: Known = Known()
    lanes: tuple[Lane, ...] = ()
    trust: tuple[Trust, ...] = ()
    approvals: Approvers = Approvers()
    scope_set_by: str = "anyone"
    promotions: tuple[Promotion, ...] = ()
    branches: tuple[str, ...] = ()
    verify: tuple[str, ...] = ()

    def evidence(self, key: str, note: str) -> tuple[Evidence, ...]:
        """The line that sets a key, if the policy sets it."""
        return (self.source.evidence(self.lines[key], note),) if key in self.lines else ()
