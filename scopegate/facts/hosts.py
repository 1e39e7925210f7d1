"""The hosts that a change fetches packages from, and the base does not. No registry is known by name, or asked."""

import re
from collections.abc import Iterator
from functools import cached_property

from scopegate.git.diff import decode
from scopegate.git.objects import Objects, list_tree
from scopegate.languages import package_file_of
from scopegate.languages.manifests import PackageFile, sources_in_lines
from scopegate.model.change import Change, FileChange
from scopegate.model.kinds import Kind, is_test_or_example, kind_of
from scopegate.model.paths import name_of

_ADDRESS = r"""(?:://|\bgit@)([^\s"'<>]*)|(?:^|["'@ ])(github|gitlab|bitbucket):(?=["' ]{0,2}[\w-]+/)"""
_SHORTHANDS = {"github": "github.com", "gitlab": "gitlab.com", "bitbucket": "bitbucket.org"}
_MOST_LOCATED = 12  # a finding shows no more places
_MOST_STARTS = 100  # past this, parsing is quicker than searching


def new_hosts(objects: Objects, change: Change) -> dict[str, dict[str, int | None]]:
    """Map each changed file to its new hosts, and each host to the first added line that names it."""
    base, found = _Base(objects, change.base), {}
    for file in change.files:
        format = package_file_of(file.path)
        if not format or is_test_or_example(file.path) or not _may_gain_hosts(file):
            continue
        before = _hosts_of(format, file.before)
        gained = {host: source for host, source in _hosts_of(format, file.after).items() if host not in before}
        # The first file of its format names the usual registry, and nothing tells that from any other.
        if not gained or (format.names_default and not (before or base.has_hosts_in(name_of(file.path)))):
            continue
        if new := [host for host in gained if not base.uses(host)]:
            found[file.path] = {host: _line_of(file, host, gained[host]) for host in new[:_MOST_LOCATED]}
            found[file.path] |= dict.fromkeys(new[_MOST_LOCATED:])
    return found


def hosts_in(text: str) -> Iterator[str]:
    """The host of each address in a text, and never its user or password."""
    for address, shorthand in re.findall(_ADDRESS, text):
        authority, _, path = address.partition("/")
        later = re.match(r"[^@]*@((?:[\w-]+\.)+[a-zA-Z][^/]*)", path)
        if later and "@" not in authority and not re.fullmatch(r"[\w-]+\.[\w.-]+(?::\d+)?", authority):
            authority = later[1]  # a password with a slash in it
        if re.fullmatch(r"[\w-]+:\d*[^\d@][^@]*", authority):
            continue  # a user, whose password a space or a quote has cut short
        host = re.match(r"[a-z\d][a-z\d.-]*(?![\w${%.-])", authority.rpartition("@")[2].lower())
        if shorthand or host:
            yield host[0] if host else _SHORTHANDS[shorthand]


class _Base:
    """The package files of the base, which are read only if a changed one gains a host."""

    def __init__(self, objects: Objects, commit: str) -> None:
        self._objects, self._commit = objects, commit

    def uses(self, host: str) -> bool:
        return host in self._all_hosts

    def has_hosts_in(self, name: str) -> bool:
        return any(hosts for path, hosts in self._hosts.items() if name_of(path) == name)

    @cached_property
    def _all_hosts(self) -> set[str]:
        return {host for hosts in self._hosts.values() for host in hosts}

    @cached_property
    def _hosts(self) -> dict[str, dict[str, str]]:
        entries = list_tree(self._objects.repository, self._commit)
        files = (path for path, entry in entries.items() if entry.mode.startswith("100"))
        formats = {path: format for path in files if (format := package_file_of(path))}
        contents = self._objects.read([entries[path].id for path in formats])
        texts = {path: decode(content or b"") or "" for path, content in zip(formats, contents, strict=True)}
        return {path: _hosts_of(formats[path], text) for path, text in texts.items()}


def _may_gain_hosts(file: FileChange) -> bool:
    """Spare a lockfile its parser if each added line starts, up to the end of its last host, as an old one does."""
    if kind_of(file.path) is not Kind.LOCKFILE:
        return bool(file.added)
    added = (line for _, line in file.added_lines() if "://" in line or "git" in line)
    starts = {line[: line.find("/", line.rfind("://") + 3) + 1] or line for line in added}
    return len(starts) > _MOST_STARTS or any(start not in file.before for start in starts)


def _hosts_of(format: PackageFile, text: str) -> dict[str, str]:
    """Each host that a file fetches from, with a source that names it. One that cannot be parsed is read by lines."""
    try:
        sources = list(format.sources(text))
    except (ValueError, RecursionError):
        sources = list(sources_in_lines(text))
    return {host: source for source in reversed(sources) for host in hosts_in(source)}


def _line_of(file: FileChange, host: str, source: str) -> int | None:
    written = source.removeprefix("github:")
    lines = [number for number, line in file.added_lines() if written in line]
    return min(lines or (number for number, line in file.added_lines() if host in line), default=None)
