"""Look through a repository for what its first policy should say."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from scopegate import limits
from scopegate.checks.matching import chooses
from scopegate.facts.generated import generated_name
from scopegate.model.change import FileChange
from scopegate.model.kinds import Kind, is_markup, kind_of, suffix_of
from scopegate.model.patterns import Patterns, all_below, escape
from scopegate.model.policy import CODEOWNERS_PATHS
from scopegate.model.rule import Rule
from scopegate.model.survey import SensitivePath, Survey

# Other people's code, and names that a policy would take for a pasted list.
_PASSED_OVER = r"(?:^|/)(?:node_modules|vendor)/|[,;*]\s|\s-|^-\s|[{}`\u2018-\u2022]"
_TRANSLATION = r"((?:[^/]+/)*?(?:locales?|i18n|l10n|lang|translations))/.*\.(ya?ml|json|po|arb|xlf|ftl)"
_FEWEST_TRANSLATIONS = 10
_TEST_COMMANDS = {"Cargo.toml": "cargo test", "go.mod": "go test ./...", "test/test_helper.rb": "bundle exec rake test"}
_GENERATED_FOLDERS = ("generated", "__generated__")


def survey(paths: Sequence[str], read: Callable[[str], str], packs: Sequence[Rule]) -> Survey:
    """Suggest a first policy's entries. `read` gives a file's text."""
    paths = [path for path in paths if path.isprintable() and not re.search(_PASSED_OVER, path)]
    migrations = _places("migrations", paths, packs)
    taken = Patterns((place.pattern for place in migrations), allows=True)
    rest = [path for path in paths if path not in taken]
    areas = [_places("auth", rest, packs), _places("billing", rest, packs), migrations]
    infrastructure = [place.pattern for place in _places("infrastructure", rest, packs) if place.pattern.endswith("**")]
    protected = {place.pattern: place for places in areas for place in places[: limits.SUGGESTED_PATTERNS]}
    return Survey(
        protected=list(protected.values()),
        left_out=sum(len(places[limits.SUGGESTED_PATTERNS :]) for places in areas),
        infrastructure=infrastructure[: limits.SUGGESTED_PATTERNS],
        generated=_commonest(_generated(paths)) + _translations(paths),
        verify=_commands(set(paths), read),
        has_codeowners=any(path in paths for path in CODEOWNERS_PATHS),
    )


def _places(area: str, paths: Iterable[str], packs: Sequence[Rule]) -> list[SensitivePath]:
    """The outermost folders that make their files part of an area, then the code files that are so by name.

    Templates come last: the code behind them decides who gets in.
    """
    rules = [rule for rule in packs if rule.subject == area]

    def is_in_area(path: str) -> bool:
        return any(chooses(rule, FileChange(path, None, None, (), 0, 0, kind_of(path)), path) for rule in rules)

    files: Counter[str] = Counter()
    with_logic = set()
    for path in filter(is_in_area, paths):
        folders = [path[:end] for end, mark in enumerate(path) if mark == "/"]
        if folder := next((folder for folder in folders if is_in_area(f"{folder}/_.{suffix_of(path) or 'sh'}")), None):
            pattern = all_below(folder)
        elif kind_of(path) is Kind.SOURCE:
            pattern = escape(path)
        else:
            continue
        files[pattern] += 1
        if not is_markup(path):
            with_logic.add(pattern)
    places = [SensitivePath(pattern, area, count) for pattern, count in files.items()]
    return sorted(
        places,
        key=lambda each: (each.pattern not in with_logic, not each.pattern.endswith("**"), -each.files, each.pattern),
    )


def _commonest(patterns: Iterable[str]) -> list[str]:
    return sorted(pattern for pattern, _ in Counter(patterns).most_common(limits.SUGGESTED_PATTERNS))


def _generated(paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        folders = path.split("/")[:-1]
        depth = next((depth for depth, folder in enumerate(folders, 1) if folder in _GENERATED_FOLDERS), 0)
        if depth:
            yield all_below("/".join(folders[:depth]))
        elif pattern := generated_name(path):
            yield pattern


def _translations(paths: Iterable[str]) -> list[str]:
    """Suggest patterns for folders of translations. A new language can be a hundred files that nobody reads."""
    found = (re.fullmatch(_TRANSLATION, path) for path in paths)
    counts = Counter(f"{all_below(each[1])}/*.{each[2]}" for each in found if each)
    return [
        pattern for pattern, count in counts.most_common(limits.SUGGESTED_PATTERNS) if count >= _FEWEST_TRANSLATIONS
    ]


def _commands(paths: set[str], read: Callable[[str], str]) -> list[str]:
    for file, tool in (("Makefile", "make"), ("justfile", "just")):
        targets = re.findall(r"(?m)^(lint|typecheck|test):", read(file)) if file in paths else []
        if "test" in targets:
            return [f"{tool} {target}" for target in ("lint", "typecheck", "test") if target in targets]
    runner = next((tool for file, tool in (("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn")) if file in paths), "npm")
    scripts = _scripts(read("package.json")) if "package.json" in paths else ()
    commands = [f"{runner} run {script}" for script in ("lint", "typecheck", "test") if script in scripts]
    if "pyproject.toml" in paths and "pytest" in read("pyproject.toml"):
        commands.append("uv run pytest" if "uv.lock" in paths else "pytest")
    return commands + [command for file, command in _TEST_COMMANDS.items() if file in paths]


def _scripts(manifest: str) -> list[str]:
    try:
        return [name for name, command in json.loads(manifest)["scripts"].items() if "no test specified" not in command]
    except (ValueError, LookupError, TypeError, AttributeError):
        return []
