"""Find the files that a policy's `include` names."""

from typing import Any

from scopegate import cache, limits
from scopegate.errors import GateError, RepositoryError
from scopegate.git.objects import Entry, Objects, list_tree
from scopegate.model.paths import parent
from scopegate.model.patterns import Pattern, Patterns
from scopegate.model.policy import PolicySource, is_policy_path, is_yaml
from scopegate.model.wording import named
from scopegate.policy.context import invalid_policy
from scopegate.policy.source import layout_problem, may_include
from scopegate.policy.validated import code_stamp, validated

# A file as the cache holds it: its `path`, and either a `problem`, or its blob's `id` and its own `layers`.
_Found = dict[str, Any]


def included_by(objects: Objects, source: PolicySource, revision: str) -> tuple[PolicySource, ...]:
    """Read the policies that one includes. What is wrong with an `include` comes back as a layer with a problem."""
    name = "includes-" + cache.key(revision, source.path, source.content, source.repository_url or "", code_stamp())
    found = cache.remember(name, lambda: _Search(objects, revision).below([source]))
    contents = _read(objects, _ids(found))

    def source_of(file: _Found) -> PolicySource:
        if "problem" in file:
            return PolicySource(b"", file["path"], revision, problem=file["problem"], role="include")
        layers = tuple(map(source_of, file["layers"]))
        return PolicySource(contents[file["id"]], file["path"], revision, role="include", layers=layers)

    return tuple(map(source_of, found))


def _ids(found: list[_Found]) -> list[str]:
    return [id for file in found if "id" in file for id in (file["id"], *_ids(file["layers"]))]


def _read(objects: Objects, ids: list[str]) -> dict[str, bytes]:
    contents = list(objects.read(ids, limits.INCLUDED_BYTES))
    if None in contents:
        raise RepositoryError("Cannot read an included policy: it is missing from this clone.")
    return {id: content or b"" for id, content in zip(ids, contents, strict=True)}


class _Search:
    """Follows `include` through one commit or tree. A file that several patterns match is included once."""

    def __init__(self, objects: Objects, revision: str) -> None:
        self._objects, self._revision = objects, revision
        self._seen: set[str] = set()
        self._bytes = 0
        self._files: dict[str, Entry] | None = None

    def below(self, chain: list[PolicySource]) -> list[_Found]:
        """Find what the last of a chain of policies includes. Each in the chain includes the next."""
        source = chain[-1]
        if not (patterns := _patterns(source)):
            return []
        if self._files is None:
            tree = list_tree(self._objects.repository, self._revision)
            self._files = {path: entry for path, entry in tree.items() if is_yaml(path)}
        matched = [path for path in self._files if path in patterns]
        above = {each.path for each in chain}
        others = [path for path in matched if path not in above and not is_policy_path(path)]
        try:
            if problems := _problems(chain, patterns, list(self._files), others):
                raise GateError(invalid_policy(source, problems))
            entries = {path: self._files[path] for path in others if path not in self._seen}
            contents = self._take(entries, source)
        except RepositoryError:
            raise
        except GateError as error:
            return [{"path": source.path, "problem": str(error)}]
        return [self._found(chain, path, entry, contents[entry.id]) for path, entry in entries.items()]

    def _take(self, entries: dict[str, Entry], source: PolicySource) -> dict[str, bytes]:
        """Read files, within the limits on all that a policy includes."""
        self._seen.update(entries)
        ids = [entry.id for entry in entries.values()]
        if len(self._seen) <= limits.INCLUDED_POLICIES:
            self._bytes += sum(size or 0 for size in self._objects.sizes(ids))
        if len(self._seen) > limits.INCLUDED_POLICIES or self._bytes > limits.INCLUDED_BYTES:
            limit = f"{limits.INCLUDED_POLICIES:,} files and {limits.INCLUDED_BYTES // limits.MIB} MiB"
            raise GateError(f"What {source.path} includes is over the limit of {limit}. Narrow its `include`.")
        for path, entry in entries.items():
            if problem := layout_problem({path: entry.mode}):
                raise GateError(problem)
        return _read(self._objects, ids)

    def _found(self, chain: list[PolicySource], path: str, entry: Entry, content: bytes) -> _Found:
        layers = self.below([*chain, PolicySource(content, path, role="include")])
        return {"path": path, "id": entry.id, "layers": layers}


def _patterns(source: PolicySource) -> Patterns:
    """Read a policy's `include`. An invalid policy has none, and is reported when it is loaded."""
    if not may_include(source) or len(source.content) > limits.POLICY_BYTES:
        return Patterns()
    (result,) = validated([source.content])
    texts, lines = result.get("data", {}).get("include", ()), result.get("lines", {})
    entries = (Pattern(text, lines.get(f"include.{n}", lines["include"])) for n, text in enumerate(texts))
    return Patterns(entries, folder=parent(source.path) if source.role == "include" else "")


def _problems(
    chain: list[PolicySource], patterns: Patterns, paths: list[str], others: list[str]
) -> list[tuple[int | None, str]]:
    """Find the entries that bring in no file. `others` are the files that match, besides those of the chain."""
    if len(chain) > limits.INCLUDE_DEPTH:
        return [(patterns.entries[0].line, f"Includes nest over {limits.INCLUDE_DEPTH} deep. Move this one up.")]
    if chain[-1].repository_url:  # the owner's policy serves repositories with teams and without
        return []
    missing = patterns.unmatched(paths)
    idle = (entry for entry in patterns.unmatched(others) if not entry.negated)
    return [
        (entry.line, f"The include `{entry.text}` {_fault(chain, entry, patterns.folder, entry in missing)}")
        for entry in idle
    ]


def _fault(chain: list[PolicySource], entry: Pattern, folder: str, is_missing: bool) -> str:
    """Say why an entry brings in no file."""
    pattern = Patterns([entry], folder=folder)
    again = next((each for each in chain if each.path in pattern), None)
    if again and (again is not chain[-1] or "*" not in entry.text):
        return f"loops: {' includes '.join(each.path for each in (*chain, again))}. Remove it."
    why = ": no YAML file is there" if is_missing else " but a policy that already applies"
    where = f" Patterns here start at {named([folder])}." if folder else ""
    advice = "Add the file, or remove the entry. A check reads included files from the base branch."
    return f"matches nothing{why}. {advice}{where}"
