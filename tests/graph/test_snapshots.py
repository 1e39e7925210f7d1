import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scopegate import limits
from scopegate.git.diff import changed_files
from scopegate.git.objects import Objects, list_tree
from scopegate.git.repository import Repository
from scopegate.graph import building, snapshot
from scopegate.graph.graph import Graph
from scopegate.graph.tree import GitTree
from tests.repo import Repo

SHOP = {
    "shop/__init__.py": "",
    "shop/text.py": "def fold(text):\n    return text\n",
    "shop/page.py": "from shop.text import fold\n",
}
NAMES = ["x", "y"]


def lines_of(forms, modules):
    choices = [form.format(module=module, name=name) for form in forms for module in modules for name in NAMES]
    return st.lists(st.sampled_from(sorted(set(choices))), max_size=4).map("\n".join)


PYTHON = lines_of(
    ["from {module} import {name}", "from {module} import *", "from {module} import x as y, two", "{name} = 1"],
    [".", "..", ".one", ".two", ".sub", "pkg", "pkg.one", "pkg.sub", "pkg.sub.two", "one", "kit.one"],
)
SCRIPT = lines_of(
    [
        "import {{ {name} }} from '{module}'",
        "export {{ {name} }} from '{module}'",
        "export {{ x as y }} from '{module}'",
        "export * from '{module}'",
        "export const {name} = 1",
    ],
    [".", "./red", "./blue.js", "../red", "./deep", "@/red", "ui", "ui/blue"],
)
GO = st.sampled_from(["package a\nfunc F() {}", 'package b\nimport "m/a"\nvar _ = a.F', "package a\nvar _ = F"])
CSHARP = lines_of(
    ["using {module};", "global using {module};", "namespace {module};", "class T{name} {{ Tx x; {module}.Ty y; }}"],
    ["A", "A.B"],
)
PHP = lines_of(
    ["namespace {module};", "use {module}\\T{name};", "class T{name} extends Ty {{}}", "function {name}() {{ x(); }}"],
    ["App", "App\\Sub"],
).map("<?php\n".__add__)
SWIFT = lines_of(["import {module}", "@_exported import {module}", "struct T{name} {{}}", "_ = T{name}()"], ["A", "B"])
WORLDS = [
    dict.fromkeys(["a/One.cs", "a/Two.cs", "b/One.cs", "Loose.cs"], CSHARP)
    | dict.fromkeys(
        ["a/A.csproj", "b/B.csproj"], st.sampled_from(["<P/>", '<ProjectReference Include="../a/A.csproj"/>'])
    ),
    dict.fromkeys(["app/Tx.php", "app/Ty.php", "app/Sub/Tx.php", "lib/Tx.php"], PHP)
    | {
        "composer.json": st.sampled_from(["app", "lib"]).map(
            lambda to: json.dumps({"autoload": {"psr-4": {"App\\": to}}})
        )
    },
    dict.fromkeys(["Sources/A/One.swift", "Sources/A/Two.swift", "Sources/B/One.swift", "App/Main.swift"], SWIFT)
    | {"Package.swift": st.sampled_from(["", 'let p = Package(targets: [.target(name: "B", path: "App")])'])},
    dict.fromkeys(["pkg/__init__.py", "pkg/one.py", "pkg/two.py", "pkg/sub.py", "pkg/sub/__init__.py"], PYTHON)
    | dict.fromkeys(["pkg/sub/two.py", "one.py", "tests/test_one.py", "lib/src/kit/one.py"], PYTHON)
    | {"lib/pyproject.toml": st.just("")},
    dict.fromkeys(["web/index.ts", "web/red.ts", "web/blue.ts", "web/red.js", "web/deep/index.ts"], SCRIPT)
    | dict.fromkeys(["web/deep/red.ts", "web/deep.ts", "web/red.test.ts"], SCRIPT)
    | {
        "tsconfig.json": st.sampled_from(["web/*", "web/deep/*"]).map(
            lambda target: json.dumps({"compilerOptions": {"paths": {"@/*": [target]}}})
        ),
        "package.json": st.sampled_from([{".": "./web/red.ts"}, {"./*": "./web/*.ts"}]).map(
            lambda exports: json.dumps({"name": "ui", "exports": exports})
        ),
    },
    dict.fromkeys(["a/a.go", "a/more.go", "b/b.go"], GO) | {"go.mod": st.just("module m"), "pkg/one.py": PYTHON},
]


@st.composite
def histories(draw):
    """A nearly full tree, then small changes to it."""
    world = draw(st.sampled_from(WORLDS))
    files = {path: draw(content) for path, content in world.items() if draw(st.integers(0, 5)) < 5}
    trees = [files]
    for _ in range(4):
        files = dict(files)
        for path in draw(st.lists(st.sampled_from(sorted(world)), min_size=1, max_size=2)):
            files[path] = draw(world[path])
            if draw(st.integers(0, 3)) == 3:
                del files[path]
        trees.append(files)
    return trees


def commit_all(repo, trees):
    stream = ""
    for number, files in enumerate(trees, 1):
        stream += f"commit refs/heads/drawn\nmark :{number}\ncommitter A <a@example.com> 1 +0000\ndata 0\ndeleteall\n"
        stream += "".join(f"M 644 inline {path}\ndata {len(text)}\n{text}\n" for path, text in files.items())
        stream += f"\nget-mark :{number}\n"
    return repo.git("fast-import", "--quiet", "--force", stdin=stream.encode()).split()


def answers(graph):
    """All that a graph can be asked."""
    about = {
        path: (
            graph.imports(path, follow=True),
            graph.importers(path),
            graph.importers(path, everywhere=True),
            {name: graph.importers_of_names(path, [name], True) for name in ["", *graph.imported_names(path)]},
        )
        for path in graph.tree.paths
    }
    return graph.edges(), graph.ranked(), graph.index.sources, about


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    return Repo(tmp_path_factory.mktemp("drawn"))


@settings(max_examples=100)
@given(histories())
def test_overlays_and_revised_snapshots_equal_a_full_rebuild(drawn, trees):
    commits = commit_all(drawn, trees)
    with Repository(str(drawn.root)) as repository, Objects(repository) as objects:
        for earlier, commit in zip([None, *commits], commits, strict=False):
            ids = {path: entry.id for path, entry in list_tree(repository, commit).items()}
            rebuilt = answers(Graph(GitTree(objects, ids)))
            if earlier:
                assert answers(Graph.at(objects, earlier).after(changed_files(objects, earlier, commit))) == rebuilt
            assert answers(Graph.at(objects, commit)) == rebuilt
            assert answers(Graph.at(objects, commit)) == rebuilt, "as read back"


@settings(max_examples=30)
@given(histories())
def test_a_tree_built_in_parts_equals_one_built_whole(drawn, trees):
    (commit,) = commit_all(drawn, trees[-1:])
    with (
        pytest.MonkeyPatch.context() as patch,
        Repository(str(drawn.root)) as repository,
        Objects(repository) as objects,
    ):
        patch.setattr(building, "_LEAST_FILES_IN_A_PART", 1)
        patch.setattr(building, "usable_cores", lambda: 3)
        patch.setattr(building, "forked", nullcontext)  # the tests' own process has threads
        patch.setattr(snapshot.cache, "load", lambda name: None)
        ids = {path: entry.id for path, entry in list_tree(repository, commit).items()}
        assert answers(Graph.at(objects, commit)) == answers(Graph(GitTree(objects, ids)))


@pytest.mark.parametrize("clone_options", [[], ["--filter=blob:none"]])
def test_a_first_check_of_a_large_tree_counts_the_importers_in_every_part(repo, cache, tmp_path, clone_options):
    pages = {f"shop/pages/page_{n}.py": f"from shop import fold  # {n}\n" for n in range(900)}
    repo.base(SHOP | pages | {"shop/__init__.py": "from shop.text import fold\n"})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--bare", *clone_options, repo.root.as_uri(), str(tmp_path / "clone"))
    report = repo.json("hubs", "--repo", tmp_path / "clone", "--rev", "main")
    assert (report[0]["path"], report[0]["importers"]) == ("shop/text.py", 902)


def test_a_task_whose_process_dies_is_run_again_here():
    program = """
import os
from scopegate.git.cores import forked
parent = os.getpid()
with forked(lambda: os.getpid() != parent) as healthy, forked(lambda: os.getpid() == parent or os._exit(9)) as dying:
    print(healthy(), dying())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True True\n"


def test_a_moved_base_resolves_only_what_changed(graph_of, monkeypatch):
    graph_of(SHOP)
    monkeypatch.setattr(building, "built", None)
    graph = graph_of({"shop/cart.py": "\nfrom shop.text import fold\n", "shop/page.py": None})
    assert graph.importers("shop/text.py") == (("shop/cart.py", 2),)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_damaged_snapshot_is_rebuilt(repo, cache):
    repo.base(SHOP).change({"shop/text.py": None})
    assert repo.findings("broken-import")
    (stored,) = cache.glob("scopegate/graph-*")
    for damaged in (stored.read_bytes()[:-9], b"", stored.read_bytes().replace(b"page", b"gape")):
        stored.write_bytes(damaged)
        assert repo.findings("broken-import")[0].evidence[1].path == "shop/page.py"


def test_no_cache_is_needed(repo, cache):
    cache.write_text("a file where the folder should be")
    assert repo.base(SHOP).change({"shop/text.py": None}).findings("broken-import")


def test_concurrent_first_runs_agree(repo, cache):
    repo.base(SHOP | {".github/scopegate.yml": "forbidden: [billing/**]"}).change({"shop/text.py": None})
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: repo.run("check", "--base", "main", "--head", "pr"), range(4)))
    assert {(run.returncode, run.stdout, run.stderr) for run in runs} == {(1, runs[0].stdout, "")}


def test_a_blobless_clone_fetches_in_a_few_requests(repo, tmp_path):
    repo.base(SHOP | {f"shop/page_{n}.py": f"from shop.text import fold  # {n}\n" for n in range(150)})
    clone = repo.change({"shop/text.py": None}).blobless_clone(tmp_path / "clone")
    report = repo.json("check", "--repo", clone, "--base", "main", "--head", "pr")
    assert "at least 100 files" in next(f["message"] for f in report["findings"] if f["rule"] == "broken-import")
    assert len(list(clone.glob("objects/pack/*.pack"))) <= 4


def test_a_blobless_clone_fetches_settings_with_the_source_and_leaves_data_on_the_server(repo, tmp_path):
    files = {"dump.json": '{"a": "b"}'}
    for n in range(8):
        files |= {
            f"web{n}/package.json": f'{{"name": "web{n}"}}',
            f"web{n}/tsconfig.json": f'{{"extends": "./tsconfig.{n}.json"}}',
            f"web{n}/tsconfig.{n}.json": f'{{"compilerOptions": {{"baseUrl": "src{n}"}}}}',
            f"web{n}/src{n}/page.ts": f"import {{ a{n} }} from 'cart'\n",
            f".github/workflows/web{n}.yml": f"name: web{n}\n",
        }
    repo.base(files).change({"Makefile": "all:\n", "web0/src0/page.ts": "export {}\n"})
    clone = repo.blobless_clone(tmp_path / "clone")
    repo.json("check", "--repo", clone, "--base", "main", "--head", "pr")
    assert len(list(clone.glob("objects/pack/*.pack"))) == 3  # the clone's own, the change, and all else
    held = repo.git("--git-dir", str(clone), "cat-file", "--batch-all-objects", "--batch-check")
    assert repo.sha("main:dump.json") not in held


def test_an_offline_clone_needs_only_the_files_that_the_check_reads(repo, tmp_path):
    repo.base(SHOP | {".github/workflows/ci.yml": "name: ci\n"}).change({"shop/page.py": "A = 1\n"})
    clone = repo.blobless_clone(tmp_path / "clone")
    for name in [*(f"main:{path}" for path in SHOP), "pr:shop/page.py"]:
        repo.git("--git-dir", str(clone), "show", name)
    repo.git("--git-dir", str(clone), "remote", "set-url", "origin", str(tmp_path / "gone"))
    assert repo.json("check", "--repo", clone, "--base", "main", "--head", "pr")["verdict"] == "pass"


def test_a_blobless_clone_fetches_new_workflows_at_once(repo, tmp_path):
    repo.base(SHOP)
    repo.base({f".github/workflows/{n}.yml": f"name: {n}\n" for n in range(8)}).change({"Makefile": "all:\n"})
    clone = repo.blobless_clone(tmp_path / "clone")
    repo.json("hubs", "--repo", clone, "--rev", "main~1")
    before = len(list(clone.glob("objects/pack/*.pack")))
    repo.json("check", "--repo", clone, "--base", "main", "--head", "pr")
    assert len(list(clone.glob("objects/pack/*.pack"))) == before + 2


def test_an_unreadable_file_is_passed_over_with_a_remark(repo):
    repo.base(SHOP | {"shop/table.py": "#" * (limits.BLOB_BYTES + 1)}).change({"shop/page.py": ""})
    for _ in range(2):
        (remark,) = repo.check().facts.impact.remarks
        assert "`shop/table.py`" in remark
        repo.base({"shop/more.py": f"# {repo.sha()}"})


def test_odd_file_names_survive_the_cache(graph_of):
    odd = "shop/caf\udce9 \n.py"
    graph_of(SHOP | {odd: "import shop.text\n"})
    assert (odd, 1) in graph_of({}).importers("shop/text.py")
