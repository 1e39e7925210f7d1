import ast
import symtable
import sysconfig
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.code.changed import ChangedCode
from scopegate.graph.tree import GitTree
from scopegate.languages.python import scanner
from scopegate.model.change import Side

PIECES = [
    "import a",
    "import a.b as c, d",
    "from a import b",
    "from . import b as c",
    "from.import b",
    "from  ..a.b import *",
    "from a import (b,  # not c )\n  d as e,\n)",
    "from a import b, \\\n  c",
    "from a \\\n  import b",
    "from é import ü",
    "import a; import b",
    "if x: import a",
    "def f():\n    from a import b",
    "def f():\n    yield from imports",
    "raise (x\n) from imported",
    "# import no '''",
    "x = 'import no'  # \"",
    'x = \'"""\'',
    'x = """\nimport no\n\\"""\nimport no"""',
    "x = r'''\nfrom no import no\n'''",
    "x = 'a\\\nimport no'",
    "important = 1",
    "x = {1: importer}",
]


def by_ast(source):
    nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Import | ast.ImportFrom)]
    return [
        (
            node.lineno,
            "." * node.level + (node.module or "") if isinstance(node, ast.ImportFrom) else "",
            [alias.name for alias in names],
            [alias.asname or alias.name for alias in names],
        )
        for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset))
        for names in ([node.names] if isinstance(node, ast.ImportFrom) else [[alias] for alias in node.names])
    ]


def by_scanner(source):
    scan = scanner.scan(source)
    return [(line, *scanner.parse(statement)) for statement, line in zip(scan.statements, scan.lines, strict=True)]


def standard_library():
    return [path.read_bytes() for path in sorted(Path(sysconfig.get_path("stdlib")).glob("[a-f]*.py"))]


@given(st.lists(st.sampled_from(PIECES), max_size=6), st.sampled_from(["\n", "\r\n"]))
def test_the_scanner_agrees_with_ast(pieces, line_end):
    source = "\n".join(pieces).replace("\n", line_end).encode()
    assert by_scanner(source) == by_ast(source)


def test_the_scanner_agrees_with_ast_on_real_code():
    for source in standard_library():
        assert by_scanner(source) == by_ast(source)


def names_in(source):
    tree = GitTree(None, {"a.py": "1"})
    tree.learn([Side("a.py", "100644", "1", source or " ")], ChangedCode())
    return set(tree.resolver("a.py").exports("a.py").names)


def test_the_exports_hold_every_name_that_the_compiler_binds():
    for source in map(bytes.decode, standard_library()):
        symbols = symtable.symtable(source, "module", "exec").get_symbols()
        bound = {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}
        loops = [node.target for node in ast.walk(ast.parse(source)) if isinstance(node, ast.comprehension)]
        inlined = {node.id for target in loops for node in ast.walk(target) if isinstance(node, ast.Name)}
        assert bound - inlined <= names_in(source)  # from 3.12, the table lists those too


def test_a_lazy_import_is_an_import():
    source = "lazy import a\nlazy from .b import c as d\nlazy = 1\n"
    assert by_scanner(source.encode()) == [(1, "", ["a"], ["a"]), (2, ".b", ["c"], ["d"])]
    assert names_in(source) >= {"a", "d", "lazy"}


@pytest.mark.parametrize(
    "binding",
    [
        "x: int = 1",
        "a = x = 1",
        "a, (b, x) = c",
        "[a, *x] = c",
        "a.b, x = c",
        "a[0] = x = 1",
        "a = 1; x = 2",
        "a = [(x := 1)]",
        "import a.b as x",
        "import x.y",
        "from a import (\n    b as x,\n)",
        "for x in a:\n    pass",
        "with a as x:\n    pass",
        "try:\n    pass\nexcept E:\n    def x(): pass",
        "if a: x = 1",
        "if a:\n\tif b:\n\t\tclass x: pass",
        "match a:\n    case [x]:\n        pass",
        "def f():\n    global x\n    x = 1",
        "type x = int",
        "def x[T](a: T): pass",
        "a = (\nb\n)\nx = 1",
        "\fx = 1",
    ],
)
def test_ways_to_bind_a_name(binding):
    assert "x" in names_in(binding)


@pytest.mark.parametrize("code", ["def f(x):\n    x = 1", "class A:\n    x = 1", "a = x", "# x = 1", '"""\nx = 1\n"""'])
def test_what_binds_no_name(code):
    assert "x" not in names_in(code)


@pytest.mark.parametrize(
    ("importer", "statement", "others", "imported"),
    [
        ("app/a.py", "from app import b, C", ["app/__init__.py", "app/b.py"], ["app/__init__.py", "app/b.py"]),
        ("app/x/a.py", "from ..b import C", ["app/b/__init__.py", "app/b.py"], ["app/b/__init__.py"]),
        ("a.py", "from . import b", ["b.py"], ["b.py"]),
        ("tests/test_a.py", "import kit.b", ["src/kit/b.py"], ["src/kit/b.py"]),
        ("a.py", "import kit.fast", ["kit/__init__.py", "kit/fast.pyi"], ["kit/fast.pyi"]),
        (
            "one/ns/one/a.py",
            "from ns.two import b",
            ["one/pyproject.toml", "two/setup.py", "two/ns/two/b.py"],
            ["two/ns/two/b.py"],
        ),
        (
            "two/tests/test_a.py",
            "import util",
            ["one/pyproject.toml", "one/util.py", "two/pyproject.toml", "two/util.py"],
            ["two/util.py"],
        ),
        ("api/app/routes/a.py", "from app.db import x", ["api/app/db.py"], ["api/app/db.py"]),
        ("tools/a.py", "import app", ["api/app/__init__.py"], ["api/app/__init__.py"]),
        ("scripts/a.py", "import sibling", ["scripts/sibling.py"], ["scripts/sibling.py"]),
        ("app/a.py", "import redis, json", ["app/__init__.py", "app/redis.py", "json.py"], []),
        ("app/a.py", "import redis", ["tests/redis/__init__.py"], []),
    ],
)
def test_resolving(graph_of, importer, statement, others, imported):
    assert graph_of({importer: statement, **dict.fromkeys(others, "")}).edges()[importer] == imported


def test_a_dependency_is_not_taken_for_a_folder_of_the_same_name(graph_of):
    files = {"pyproject.toml": 'dependencies = ["openai>=1"]', "ns/llms/openai/__init__.py": ""}
    assert graph_of(files | {"ns/llms/openai/a.py": "import openai"}).edges()["ns/llms/openai/a.py"] == []


def test_reexports_lead_to_the_defining_file(graph_of):
    graph = graph_of(
        {
            "kit/__init__.py": "from .inner import *\nfrom .text import fold as lower\nOWN = 1",
            "kit/inner/__init__.py": "from kit.inner.deep import *\nfrom kit import *",
            "kit/inner/deep.py": "class Deep: ...",
            "kit/text.py": "def fold(): ...",
            "use.py": "\ufefffrom kit import Deep, lower, OWN",
        }
    )
    found = [(link.target, *link.names) for link in graph.imports("use.py", follow=True)]
    assert found == [("kit/inner/deep.py", "Deep"), ("kit/text.py", "fold"), ("kit/__init__.py", "OWN")]
