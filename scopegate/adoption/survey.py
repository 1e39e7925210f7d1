"""Look through a repository for what its first policy should say."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from scopegate import limits
from scopegate.adoption.access import AccessCode, access_code, can_be_read
from scopegate.checks.matching import chooses
from scopegate.facts.generated import generated_name
from scopegate.model.change import FileChange
from scopegate.model.kinds import Kind, is_markup, is_test_or_example, kind_of, suffix_of
from scopegate.model.paths import folders_above
from scopegate.model.patterns import Patterns, all_below, escape
from scopegate.model.policy import CODEOWNERS_PATHS, PolicySource
from scopegate.model.rule import Rule
from scopegate.model.survey import SensitivePath, Survey
from scopegate.policy.load import load_sound_layers

# Other people's code, and names that a policy would take for a pasted list.
_PASSED_OVER = r"(?:^|/)(?:node_modules|vendor)/|[,;*]\s|\s-|^-\s|[{}`\u2018-\u2022]"
_TRANSLATION = r"((?:[^/]+/)*?(?:locales?|i18n|l10n|lang|translations))/.*\.(ya?ml|json|po|arb|xlf|ftl)"
_FEWEST_TRANSLATIONS = 10
_FEWEST_FOR_A_FOLDER = 4
_MOST_NAMES, _MOST_OF_A_FILE = 4, 0.5
_TEST_COMMANDS = {"Cargo.toml": "cargo test", "go.mod": "go test ./...", "test/test_helper.rb": "bundle exec rake test"}
_GENERATED_FOLDERS = ("generated", "__generated__")


def survey(paths: Sequence[str], read: Callable[[str], str], packs: Sequence[Rule]) -> Survey:
    """Suggest a first policy's entries. `read` gives a file's text."""
    paths = [path for path in paths if path.isprintable() and not re.search(_PASSED_OVER, path)]
    migrations = _places("migrations", _patterns_by_name("migrations", paths, packs))
    taken = Patterns((place.pattern for place in migrations), allows=True)
    rest = [path for path in paths if path not in taken]
    billing, machines = (_places(area, _patterns_by_name(area, rest, packs)) for area in ("billing", "infrastructure"))
    areas = [(_auth_places(rest, read, packs), limits.SUGGESTED_AUTH_PATTERNS)]
    areas += [(places, limits.SUGGESTED_PATTERNS) for places in (billing, migrations)]
    infrastructure = [place.pattern for place in machines if place.pattern.endswith("**")]
    protected = {place.pattern: place for places, most in areas for place in places[:most]}
    return Survey(
        protected=list(protected.values()),
        left_out=sum(len(places[most:]) for places, most in areas),
        infrastructure=infrastructure[: limits.SUGGESTED_PATTERNS],
        generated=_commonest(_generated(paths)) + _translations(paths),
        verify=_commands(set(paths), read),
        has_codeowners=any(path in paths for path in CODEOWNERS_PATHS),
        teams=_teams(paths, read),
    )


def _teams(paths: Iterable[str], read: Callable[[str], str]) -> list[str]:
    """Find the policies in folders that could be included as they are. A test's or an example's is not a team's."""
    found = (path for path in paths if path.endswith(("/scopegate.yml", "/scopegate.yaml")))
    own = (path for path in found if ".github/" not in path and not is_test_or_example(path))
    layers = tuple(PolicySource(read(path).encode(), path, role="include") for path in own)
    sound = load_sound_layers(PolicySource(layers=layers)).layers
    return list(dict.fromkeys(escape(layer.source.path) for layer in sound if layer.lines))


def _auth_places(paths: Sequence[str], read: Callable[[str], str], packs: Sequence[Rule]) -> list[SensitivePath]:
    """Rank the places whose code decides who gets in. Those that only have the name for it follow."""
    named = _patterns_by_name("auth", paths, packs)
    by_place = defaultdict(list)
    found = access_code(paths, read, named)
    mostly = [path for path, code in found.items() if code.share >= _MOST_OF_A_FILE and path not in named]
    named |= _in_folders_of(mostly, paths)
    for path, code in found.items():
        if path in named or 0 < len(code.names) <= _MOST_NAMES or code.share >= _MOST_OF_A_FILE:
            by_place[named.get(path) or _narrowest(path, code)].append(code)
    sizes = Counter(named.values())

    def rank(pattern: str) -> tuple[bool, float, str]:
        weight = sum(code.weight for code in by_place[pattern])
        return not (weight and pattern.endswith("**")), -weight - (pattern in sizes) / 2, pattern

    places = [
        SensitivePath(pattern, "auth", sizes[pattern] or 1, max(by_place[pattern], key=lambda code: code.weight).does)
        for pattern in sorted(by_place, key=rank)
    ]
    # A name is all there is to go by only where reading can show nothing.
    unread = {pattern for path, pattern in named.items() if not (places and can_be_read(path))}
    with_screens = {pattern for path, pattern in named.items() if is_markup(path)}
    return places + [
        place
        for place in _places("auth", named)
        if place.pattern not in by_place
        and (place.pattern.endswith("**") or place.pattern in unread)
        and not (places and place.pattern in with_screens)
    ]


def _in_folders_of(files: Iterable[str], paths: Iterable[str]) -> dict[str, str]:
    """Map the paths of each folder that is mostly such files, as one of policies is, to that folder."""
    counts, inside = Counter(folder for path in files for folder in folders_above(path)), defaultdict(list)
    for path in paths:
        for folder in folders_above(path):
            if counts[folder] >= _FEWEST_FOR_A_FOLDER:
                inside[folder].append(path)
    mostly = [folder for folder in sorted(inside, reverse=True) if 2 * counts[folder] >= len(inside[folder])]
    return {path: all_below(folder) for folder in mostly for path in inside[folder]}


def _narrowest(path: str, code: AccessCode) -> str:
    """Name only the definitions, in a file that is mostly about other things. Work on those then waits for nobody."""
    names = sorted(code.names)
    if code.share >= _MOST_OF_A_FILE or not all(re.fullmatch(r"[\w.?!]+", name) for name in names):
        return escape(path)
    return f"{escape(path)}::{names[0]}" if len(names) == 1 else f"{escape(path)}::{{{','.join(names)}}}"


def _patterns_by_name(area: str, paths: Iterable[str], packs: Sequence[Rule]) -> dict[str, str]:
    """Map each path that is named for an area to the outermost folder that makes it so, or else to itself."""
    rules = [rule for rule in packs if rule.subject == area]

    def is_in_area(path: str) -> bool:
        return any(chooses(rule, FileChange(path, None, None, (), 0, 0, kind_of(path)), path) for rule in rules)

    patterns = {}
    for path in filter(is_in_area, paths):
        folders = [path[:end] for end, mark in enumerate(path) if mark == "/"]
        if folder := next((folder for folder in folders if is_in_area(f"{folder}/_.{suffix_of(path) or 'sh'}")), None):
            patterns[path] = all_below(folder)
        elif kind_of(path) is Kind.SOURCE and not generated_name(path):
            patterns[path] = escape(path)
    return patterns


def _places(area: str, patterns: Mapping[str, str]) -> list[SensitivePath]:
    """List folders first, the largest first. A place that holds only screens and templates decides nothing."""
    with_logic = {pattern for path, pattern in patterns.items() if not is_markup(path)}
    files = Counter(pattern for pattern in patterns.values() if pattern in with_logic)
    places = [SensitivePath(pattern, area, count) for pattern, count in files.items()]
    return sorted(places, key=lambda each: (not each.pattern.endswith("**"), -each.files, each.pattern))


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
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []
