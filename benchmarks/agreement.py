"""How far the import graph agrees with those of other tools, edge by edge.

`python -m benchmarks.agreement python|node REPOSITORY` compares a clone of any repository, and lists the differences.
So does `python -m benchmarks.agreement cs|php REPOSITORY READER...`, given the command that runs
readers/CSharpUses.cs or readers/php_uses.php, with its paths in full.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import BIN, ENV, Row, show
from benchmarks.inputs import git

Edges = set[tuple[str, str]]
TARGET = 99
TARGET_BY_NAMES = 95  # where a file's uses must be told from its names, since its imports do not list them
SCRIPTS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")


def rows() -> Iterator[Row]:
    for name, peer in {"homeassistant": by_ruff, "django": by_ruff, "three": by_cruiser, "effect": by_cruiser}.items():
        yield _row(name, *_both(inputs.repository(name), peer))


def by_ruff(root: Path) -> tuple[set[str], Edges]:
    """The files that ruff read, and its edges. It is told each project's folder and `src`."""
    projects = {".", *(str(Path(path).parent) for path in _tracked(root, "*pyproject.toml"))}
    roots = json.dumps([f"{project}{inner}" for project in sorted(projects) for inner in ("", "/src")])
    ruff = inputs.python_peer("ruff==0.17.8") / "ruff"
    options = ("--isolated", "--target-version", "py314", "--config", f"src = {roots}")
    graph = _json(root, ruff, "analyze", "graph", *options)
    return set(graph), {(path, target) for path, targets in graph.items() for target in targets}


def by_cruiser(root: Path) -> tuple[set[str], Edges]:
    """As `by_ruff`. Packages are linked as a workspace's install would, and each file is read under its tsconfig."""
    _link_packages(root)
    for file in map(root.joinpath, _tracked(root, "*tsconfig*.json")):
        if "baseUrl" not in (text := file.read_text()):  # or dependency-cruiser starts `paths` from the wrong folder
            file.write_text(text.replace('"paths":', '"baseUrl": ".", "paths":'))
    configs = {Path(path).parent: path for path in _tracked(root, "*tsconfig.json")}
    batches: dict[str | None, list[str]] = {}
    for path in _tracked(root, *(f"*{suffix}" for suffix in SCRIPTS)):
        batches.setdefault(next(filter(None, map(configs.get, Path(path).parents)), None), []).append(path)
    read, edges = set(), set()
    for config, paths in batches.items():
        for module in _cruise(root, config, paths):
            if module["source"] in paths:
                read.add(module["source"])
                edges |= {(module["source"], found["resolved"]) for found in module["dependencies"]}
    return read, edges


def by_reader(root: Path, suffix: str, command: list[str]) -> tuple[set[str], Edges]:
    """As `by_ruff`. The reader is given the paths, and prints each with its targets, between tabs."""
    paths = "".join(f"{path}\n" for path in _tracked(root, f"*.{suffix}"))
    output = subprocess.run(command, cwd=root, input=paths, text=True, stdout=subprocess.PIPE, check=True).stdout
    lines = [line.split("\t") for line in output.splitlines()]
    return {path for path, *_ in lines}, {(path, target) for path, *targets in lines for target in targets}


def _cruise(root: Path, config: str | None, paths: list[str]) -> list[dict]:
    resolving = {"exportsFields": ["exports"], "conditionNames": ["types", "import", "require", "node", "default"]}
    options = {"tsPreCompilationDeps": True, "enhancedResolveOptions": resolving}
    options |= {"tsConfig": {"fileName": str(root / config)}} if config else {}
    (root / "cruise.json").write_text(json.dumps({"options": options}))
    cruiser = inputs.node_peer("dependency-cruiser@17.4.3", "typescript@5") / "depcruise"
    try:
        return _json(root, cruiser, "--config", "cruise.json", "-T", "json", *paths)["modules"]
    except ValueError:
        print(f"  dependency-cruiser cannot load {config}; its {len(paths)} files are left out", file=sys.stderr)
        return []


def _link_packages(root: Path) -> None:
    manifests = {
        (root / path).parent: json.loads((root / path).read_text()) for path in _tracked(root, "*package.json")
    }
    folders = {manifest["name"]: folder for folder, manifest in manifests.items() if "name" in manifest}
    for folder, manifest in manifests.items():
        wanted = {name for key, names in manifest.items() if key.lower().endswith("dependencies") for name in names}
        for name in wanted & folders.keys():
            (folder / "node_modules" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "node_modules" / name).symlink_to(folders[name])


def _both(repository: Path, peer: Callable[[Path], tuple[set[str], Edges]]) -> tuple[Edges, Edges]:
    """Our edges and the peer's, from the files that both read to committed files."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        git(root, "clone", "--quiet", "--shared", "--no-checkout", str(repository), ".")
        git(root, "reset", "--quiet")
        subprocess.run(["git", "checkout-index", "--all"], cwd=root)  # a partial clone may lack some large files
        graph, files = _json(root, BIN / "scopegate", "graph", "--format", "json"), set(_tracked(root))
        read, theirs = peer(root)
    ours = {(path, target) for path in read & graph.keys() for target in graph[path]}
    return ours, {(path, target) for path, target in theirs if path in graph and target in files and target != path}


def _row(name: str, ours: Edges, theirs: Edges, target: int = TARGET) -> Row:
    precision, recall = (100 * len(ours & theirs) / len(edges) for edges in (ours, theirs))
    measured = f"{precision:.2f}% and {recall:.2f}% of {len(theirs):,} edges"
    return Row(f"{name}, precision and recall", measured, f"{target}%", min(precision, recall) >= target)


def _tracked(root: Path, *patterns: str) -> list[str]:
    return git(root, "ls-files", "-z", *patterns).split("\0")[:-1]


def _json(root: Path, *words: str | Path) -> dict:
    return json.loads(subprocess.run(words, cwd=root, env=ENV, capture_output=True).stdout)


if __name__ == "__main__":
    language, clone, *reader = sys.argv[1:]
    peers = {"python": by_ruff, "node": by_cruiser}
    peer = partial(by_reader, suffix=language, command=reader) if reader else peers[language]
    ours, theirs = _both(Path(clone).resolve(), peer)
    for side, edges in (("only ours", ours - theirs), ("only theirs", theirs - ours)):
        print("".join(f"{side}: {path} -> {target}\n" for path, target in sorted(edges)), end="")
    show([_row(clone, ours, theirs, TARGET_BY_NAMES if reader else TARGET)])
