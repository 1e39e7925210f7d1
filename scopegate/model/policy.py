"""A validated policy. The defaults here are the product's defaults."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from scopegate.model.finding import Evidence, Finding, PolicyLine
from scopegate.model.level import Level
from scopegate.model.patterns import Patterns, is_within
from scopegate.model.rule import Rule

POLICY_FOLDER = ".github"
POLICY_PATH = ".github/scopegate.yml"
POLICY_PATHS = (POLICY_PATH, ".github/scopegate.yaml")
CODEOWNERS_PATHS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")  # GitHub reads the first that exists
AUTHOR_RULES = ("never", "button", "always")  # the values of `approvals.author`, the strictest first
Levels = Mapping[str, Level]
# How a policy came to apply: as the repository's own, by `include`, as a `floor`, or by a later `--policy`.
Role = Literal["own", "include", "floor", "given"]


def is_policy_path(path: str) -> bool:
    """Tell whether a path holds the policy, in any letter case, or stands where its folder should be."""
    return path.lower() in (*POLICY_PATHS, POLICY_FOLDER)


def is_yaml(path: str) -> bool:
    return path.lower().endswith((".yml", ".yaml"))


class PolicySource(NamedTuple):
    """A policy's text and where it stands.

    `repository_url` is set for one from another repository. `problem` says why there is no one text to read.
    `layers` are the files that tighten this one. Of one in the role of a floor, only the key `floor` applies.
    """

    content: bytes = b""
    path: str = POLICY_PATH
    commit: str | None = None
    repository_url: str | None = None
    problem: str = ""
    role: Role = "own"
    layers: tuple["PolicySource", ...] = ()

    @property
    def all(self) -> list["PolicySource"]:
        """This file and every one below it."""
        return [self, *(source for layer in self.layers for source in layer.all)]

    def with_layers(self, *layers: "PolicySource") -> "PolicySource":
        return self._replace(layers=(*self.layers, *layers))

    def evidence(self, line: int | None, note: str) -> Evidence:
        return PolicyLine(self.path, line, self.commit, note).linked(self.repository_url)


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
    """The settings in force. `lines` maps a dotted key, such as "size.review", to the line that sets it.

    Each of `layers` is a Policy too, with no layers of its own. It holds only in its `folder`, and only `for_agents`
    if so marked. A finding takes the highest level that the policy or any layer gives it, so a layer can only tighten.
    """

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
    rules: tuple[Rule, ...] = ()
    known: Known = Known()
    lanes: tuple[Lane, ...] = ()
    trust: tuple[Trust, ...] = ()
    approvals: Approvers = Approvers()
    scope_set_by: str = "anyone"
    promotions: tuple[Promotion, ...] = ()
    branches: tuple[str, ...] = ()
    verify: tuple[str, ...] = ()
    include: Patterns = Patterns()
    role: Role = "own"
    folder: str = ""
    for_agents: bool = False
    is_on_trial: bool = False  # a layer with an advise mode of its own, which only warns of what it would hold
    layers: tuple["Policy", ...] = ()

    @property
    def all(self) -> tuple["Policy", ...]:
        return (self, *self.layers)

    @property
    def name(self) -> str:
        """What a message calls it."""
        if self.role == "floor":
            return "the owner's floor" if self.source.repository_url else f"the floor in {self.source.path}"
        return "the policy" if self.role == "own" else f"the policy {self.source.path}"

    @property
    def is_independent(self) -> bool:
        """Whether it is a layer from outside the repository's policy, which takes no setting from that."""
        return self.role in ("floor", "given")

    @property
    def agents(self) -> "Policy":
        """The layer that this policy's own key `agents` makes."""
        return next((layer for layer in self.layers if layer.for_agents and layer.role == "own"), Policy())

    @property
    def has_hubs(self) -> bool:
        return bool(self.hubs.paths or self.hubs.top_percent)

    @property
    def named_rules(self) -> set[str]:
        """The rules whose level it sets, or for which it requires approvals."""
        return {*self.levels, *(rule for requirement in self.approvals.require for rule in requirement.rules)}

    def enforces(self, finding: Finding) -> bool:
        """Tell whether a finding fails the check. In advise mode, only one that an enforced layer holds does."""
        return finding.blocks and (self.mode != "advise" or bool(finding.held_by))

    def holds_on(self, paths: Iterable[str], is_agent: bool) -> bool:
        if self.for_agents and not is_agent:
            return False
        return not self.folder or any(is_within(path, self.folder) for path in paths)

    def applying(self, paths: Iterable[str], is_agent: bool) -> list["Policy"]:
        """List this policy, and then its layers that hold on any of these paths."""
        listed = list(paths)
        return [policy for policy in self.all if policy.holds_on(listed, is_agent)]

    def is_set_by(self, path: str) -> bool:
        """Tell whether a file of the repository is, or once it exists would be, the policy or one that it includes."""
        if is_policy_path(path):
            return True
        return is_yaml(path) and any(path in policy.include for policy in self.all)

    def evidence(self, key: str, note: str) -> tuple[Evidence, ...]:
        """The line that sets a key, if the policy sets it."""
        return (self.source.evidence(self.lines[key], note),) if key in self.lines else ()
