"""The settings that decide how strict each tool is, and which way is weaker."""

from enum import Enum
from typing import NamedTuple


class Way(Enum):
    FLOOR = "a number that must not fall"
    CEILING = "a number that must not rise"
    STRICT = "a flag that must stay on"
    LAX = "a flag that must stay off"
    SEVERITY = "error, warning or off"
    LEAVES_OUT = "a list of rules or tests that must not grow"
    PASSES_OVER = "a list of files that should not grow"
    TAKES_IN = "a list that must not shrink"


class Tool(NamedTuple):
    """`home` is searched in `FILE:dotted.key`, and each of `keys` must match that text's end. All in lower case."""

    name: str
    home: str
    keys: dict[Way, str]


_METRICS = "(?:lines|branches|functions|statements)"

TOOLS = (
    Tool(
        "cov",
        r"coveragerc:|[:.]coverage[.:]",
        {
            Way.FLOOR: rf"fail.under|thresholds?\.(?:.*\.)?{_METRICS}|coverage\.{_METRICS}|status\..*\.target",
            Way.CEILING: r"status\..*\.threshold",
            Way.STRICT: r"run\.branch",
            Way.LAX: r"informational",
            Way.PASSES_OVER: r"omit|coverage\.exclude",
        },
    ),
    Tool("codecov", r"codecov\.ya?ml:", {Way.PASSES_OVER: r"ignore"}),
    Tool(
        "", r"nycrc|c8rc|:(?:nyc|c8)\.", {Way.FLOOR: _METRICS, Way.STRICT: "check-coverage", Way.PASSES_OVER: "exclude"}
    ),
    Tool(
        "pytest",
        r"[:.]pytest\.",
        {Way.LEAVES_OUT: "norecursedirs", Way.TAKES_IN: "testpaths|python_files", Way.STRICT: "xfail_strict|strict"},
    ),
    Tool(
        "jest",
        r"^jest[\w.-]*:|:jest\.",
        {
            Way.FLOOR: rf"coveragethreshold\..*{_METRICS}",
            Way.LEAVES_OUT: "(?:test|module)pathignorepatterns",
            Way.PASSES_OVER: "coveragepathignorepatterns",
            Way.TAKES_IN: "testmatch|roots",
            Way.LAX: "passwithnotests",
        },
    ),
    Tool(
        "",
        r"^vite(?:st)?\.[\w.-]*:",
        {
            Way.LEAVES_OUT: r"test\.exclude",
            Way.TAKES_IN: r"test\.include",
            Way.LAX: "passwithnotests|dangerouslyignoreunhandlederrors|allowonly",
        },
    ),
    Tool(
        "",
        r"^(?:playwright|cypress)[\w.-]*:|^\.mocharc",
        {Way.LEAVES_OUT: "testignore|grepinvert|excludespecpattern|ignore|exclude", Way.STRICT: "forbid-?only"},
    ),
    Tool(
        "ruff",
        r"ruff\.toml:|:tool\.ruff\.",
        {
            Way.PASSES_OVER: r"(?:extend-)?(?:per-file-ignores\..*|exclude)",
            Way.LEAVES_OUT: "(?:extend-)?ignore",
            Way.TAKES_IN: "(?:extend-)?select",
            Way.CEILING: "max-complexity",
        },
    ),
    Tool(
        "flake8",
        r"[:.]flake8\.",
        {Way.PASSES_OVER: "per-file-ignores|(?:extend.)?exclude", Way.LEAVES_OUT: "(?:extend.)?ignore"},
    ),
    Tool("pylint", r"pylintrc:|[:.]pylint\.", {Way.FLOOR: "fail.under", Way.LEAVES_OUT: "disable"}),
    Tool("bandit", r"[:.]bandit\.", {Way.LEAVES_OUT: "skips"}),
    Tool(
        "mypy",
        r"[:.]mypy[.-]",
        {
            Way.STRICT: r"strict\w*|disallow_\w+|check_untyped_defs|warn_\w+|no_implicit_\w+",
            Way.LAX: r"ignore_errors|allow_\w+",
            Way.LEAVES_OUT: "disable_error_code",
            Way.PASSES_OVER: "exclude",
            Way.TAKES_IN: r"enable_error_code|mypy\.(?:files|packages)",
        },
    ),
    Tool(
        "pyright",
        r"pyrightconfig|:tool\.(?:based)?pyright\.",
        {
            Way.SEVERITY: r"report\w+|typecheckingmode",
            Way.PASSES_OVER: "exclude|ignore",
            Way.TAKES_IN: "include|strict",
        },
    ),
    Tool(
        "ty",
        r"^ty\.toml:|:tool\.ty\.",
        {
            Way.SEVERITY: r"rules\..*",
            Way.PASSES_OVER: "exclude",
            Way.TAKES_IN: r"src\.include",
            Way.STRICT: "error-on-warning",
        },
    ),
    Tool(
        "",
        r"^[tj]sconfig[\w.-]*:|^deno\.json",
        {
            Way.STRICT: r"(?:always)?strict\w*|no(?:implicit|unused|unchecked|fallthrough)\w+|exactopt\w+|checkjs",
            Way.LAX: r"nocheck|suppress\w+|allowun\w+",
            Way.PASSES_OVER: "exclude",
        },
    ),
    Tool("", r"^next\.config", {Way.LAX: "ignorebuilderrors|ignoreduringbuilds"}),
    Tool(
        "",
        r"^\.?(?:es|ox|style)lint|:eslintconfig\.",
        {Way.SEVERITY: r"rules\.[^.]*", Way.PASSES_OVER: "ignores?|ignorepatterns"},
    ),
    Tool(
        "",
        r"^biome\.json",
        {
            Way.SEVERITY: r"rules\.\w+\.\w+(?:\.level)?",
            Way.STRICT: r"linter\.enabled|recommended",
            Way.PASSES_OVER: "ignore",
        },
    ),
    Tool(
        "",
        r"^\.golangci",
        {
            Way.TAKES_IN: r"(?:linters|formatters)\.enable",
            Way.LEAVES_OUT: r"linters\.disable|gosec\.excludes",
            Way.PASSES_OVER: r"(?:skip|exclude)-(?:dirs|files)|exclusions\.paths"
            r"|(?:exclude-)?rules(?:\[.*\])?\.(?:linters|text|path)"
            r"|settings\.(?!depguard|gosec)\w+\.(?:allow|(?:ignore|exclude|disabled)[\w-]*)",
            Way.CEILING: r"(?:min|max)-complexity|funlen\.(?:lines|statements)|dupl\.threshold",
            Way.STRICT: r"run\.tests",
        },
    ),
    Tool("", r"^\.?knip\.|:knip\.", {Way.SEVERITY: r"rules\.\w+", Way.PASSES_OVER: "ignore(?:files|workspaces)?"}),
    Tool("", r"^cargo\.toml:", {Way.SEVERITY: r"lints\.\w+\.[\w-]+(?:\.level)?"}),
    Tool("", r"^\.?clippy\.toml:", {Way.CEILING: r"[\w-]+-threshold"}),
    Tool("", r"^(?:deny|audit)\.toml:", {Way.PASSES_OVER: r"advisories\.ignore(?:\.id)?"}),
    Tool("", r"^\.markdownlint", {Way.PASSES_OVER: "ignores?", Way.SEVERITY: r"(?<=:)(?:config\.)?[\w-]+"}),
    Tool("", r"^\.rubocop", {Way.SEVERITY: "enabled", Way.PASSES_OVER: "exclude"}),
    Tool("", r"^\.pre-commit-config", {Way.PASSES_OVER: "exclude"}),
)

# Where a tool has its own words, they are ranked with the usual ones.
SEVERITIES = {
    **dict.fromkeys(("off", "0", "ignore", "none", "allow", "false"), 0),
    **dict.fromkeys(("warn", "warning", "1", "info", "information", "basic"), 1),
    **dict.fromkeys(("error", "2", "deny", "forbid", "true", "standard"), 2),
    "strict": 3,
}
