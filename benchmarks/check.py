"""A whole `scopegate check` against its peers, on a 10-file change that it has not seen and that edits a hub."""

import json
import re
import shutil
import subprocess
import uuid
from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import BIN, ENV, WORK, Command, Row, output_of, race, ratio
from benchmarks.inputs import git

POLICY = """\
forbidden: ['billing/**', '**/*.pem']
protected: ['**/migrations/**']
levels: {tests-missing: warn}
"""
HUBS = {
    "homeassistant": "homeassistant/core.py",
    "three": "src/math/Vector3.js",
    "effect": "src/Option.ts",
    "small": "django/db/utils.py",
}
RETURN = r"(?m)^([ \t]+)return "
MOST_MEGABYTES = 150
VERDICTS = (0, 1)  # 2 is an error


class Subject:
    """A repository with a policy, in which every timed run judges a pull request made for it."""

    def __init__(self, name: str) -> None:
        self.root = with_policy(name)
        self.hub = HUBS[name]
        git(self.root, "switch", "--quiet", "--force", "--detach", "main")
        code = git(self.root, "ls-files", f"{self.hub.partition('/')[0]}/*{Path(self.hub).suffix}").split("\n")
        others = [path for path in code if path != self.hub and re.search(RETURN, (self.root / path).read_text())]
        self.files = [self.hub, *others[:: len(others) // 9][:9]]
        self.words = [BIN / "scopegate", "check", "--base", "main", "--head", "pr", "--title", "Trace early returns"]
        report = output_of(self.warm()._replace(words=[*self.words, "--format", "json"]))
        found = {(finding["rule"], finding["path"]) for finding in json.loads(report)["findings"]}
        assert ("hub-change", self.hub) in found, found

    def open_pull_request(self) -> None:
        """Edit every tenth function of ten files, and give the last one a new import of the hub."""
        git(self.root, "switch", "--quiet", "--force", "--force-create", "pr", "main")
        is_python, mark = self.hub.endswith(".py"), uuid.uuid4().int % 10**9
        statement = f"trace = {mark}" if is_python else f"const trace{mark} = 1;"
        for path in self.files:
            text = (self.root / path).read_text()
            for found in reversed(list(re.finditer(RETURN, text))[:30:10]):
                text = f"{text[: found.start()]}{found[1]}{statement}\n{text[found.start() :]}"
            (self.root / path).write_text(text)
        module, up = self.hub.removesuffix(".py").replace("/", "."), "../" * self.files[-1].count("/")
        with (self.root / self.files[-1]).open("a") as file:
            file.write(f"import {module} as hub\n" if is_python else f"import * as hub from '{up}{self.hub}';\n")
        git(self.root, "commit", "--quiet", "--all", "--message", "Trace early returns")

    def warm(self) -> Command:
        return Command(self.words, self.root, self.open_pull_request, statuses=VERDICTS)

    def cold(self) -> Command:
        """Nothing is cached: not the graph, the policy or the rule packs."""
        empty = WORK / "empty-cache"

        def prepare() -> None:
            shutil.rmtree(empty, ignore_errors=True)
            self.open_pull_request()

        return Command(self.words, self.root, prepare, {"XDG_CACHE_HOME": str(empty)}, statuses=VERDICTS)


def rows() -> Iterator[Row]:
    yield from _against_ruff()
    for name in ("three", "effect"):
        yield from _against_node_tools(name)
    yield from _against_frontier_scout()


def with_policy(name: str) -> Path:
    return inputs.built(f"check/{name}", lambda folder: _add_policy(name, folder))


def ruff_graph() -> Command:
    words = [inputs.python_peer("ruff==0.17.8") / "ruff", "analyze", "graph", "--isolated"]
    return Command(words, inputs.repository("homeassistant"))


def _against_ruff() -> Iterator[Row]:
    subject = Subject("homeassistant")
    warm, cold, theirs = race(subject.warm(), subject.cold(), ruff_graph())
    yield ratio("homeassistant, warm, against ruff analyze graph", warm, theirs, 10)
    yield ratio("homeassistant, no cache, against ruff analyze graph", cold, theirs, 2)
    peak = max(warm.megabytes, cold.megabytes)
    measured = f"{cold.megabytes:.0f} MB with no cache, {warm.megabytes:.0f} MB warm"
    yield Row("homeassistant, peak memory", measured, f"{MOST_MEGABYTES} MB", peak < MOST_MEGABYTES)


def _against_node_tools(name: str) -> Iterator[Row]:
    """The peers read an unchanged checkout, so that dependency-cruiser's cache always hits."""
    subject, source = Subject(name), inputs.repository(name)
    cruise = [inputs.node_peer("dependency-cruiser@17.4.3", "typescript@5") / "depcruise", "--no-config", "-T", "json"]
    cruise += ["--ts-pre-compilation-deps", *(folder for folder in ("src", "examples") if (source / folder).is_dir())]
    rev_dep = next(inputs.node_peer("rev-dep@2.19.1").parent.glob("@rev-dep/*/bin/rev-dep"))  # without Node's wrapper
    warm, cold, cached, uncached, native = race(
        subject.warm(),
        subject.cold(),
        Command([*cruise, "--cache", WORK / "check" / f"{name}-cruiser"], source),
        Command([*cruise, "--no-cache"], source),
        Command([rev_dep, "imported-by", "--file", subject.hub], source),
        rounds=5,
    )
    yield ratio(f"{name}, warm, against dependency-cruiser warm", warm, cached, 4)
    yield ratio(f"{name}, no cache, against dependency-cruiser cold", cold, uncached, 8)
    yield ratio(f"{name}, warm, against rev-dep imported-by", warm, native)
    yield ratio(f"{name}, no cache, against rev-dep imported-by", cold, native)


def _against_frontier_scout() -> Iterator[Row]:
    subject = Subject("small")
    verify = [_frontier_scout(), "agent", "verify-pr", "--base", "main", "--advisory"]
    warm, cold, theirs = race(subject.warm(), subject.cold(), Command(verify, subject.root), rounds=31)
    yield ratio("115 files, warm, against frontier-scout", warm, theirs, 2)
    yield ratio("115 files, no cache, against frontier-scout", cold, theirs)


def _frontier_scout() -> Path:
    return inputs.python_peer("frontier-scout==2.2.0") / "frontier-scout"


def _add_policy(name: str, folder: Path) -> None:
    git(folder, "clone", "--quiet", str(inputs.repository("django" if name == "small" else name)), ".")
    (folder / ".github").mkdir(exist_ok=True)
    (folder / ".github/scopegate.yml").write_text(POLICY)
    if name == "small":
        _cut_to_115_files(folder)
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--message", "Add a policy")


def _cut_to_115_files(folder: Path) -> None:
    """Part of Django's database layer, with both gates' policies."""
    kept = ["django/__init__.py", *sorted(git(folder, "ls-files", "django/db").split("\n"), key=len)[:111]]
    git(folder, "rm", "--quiet", "-r", "--", ".", *(f":!{path}" for path in kept))
    for arguments in (["policy", "init"], ["compile", "--target", "claude", "--repo", ".", "--out", "."]):
        subprocess.run([_frontier_scout(), "agent", *arguments], cwd=folder, env=ENV, check=True, capture_output=True)
    git(folder, "add", ".github/scopegate.yml", "frontier-scout.policy.json", "policy.lock.json")
    git(folder, "clean", "--quiet", "-d", "--force")
