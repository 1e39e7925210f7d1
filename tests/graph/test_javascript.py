import json

import pytest
import tree_sitter
import tree_sitter_typescript
from hypothesis import given
from hypothesis import strategies as st

from scopegate.languages.javascript import scanner

PIECES = [
    "import 'a'",
    'import a, * as b from "b"',
    "import type { A } from 'c'",
    "import {\n  a, // }\n  /* { */ type b as c,\n} from 'd'",
    "import{a}from'e'",
    "import from from 'f'",
    "import json from 'g' with { type: 'json' }",
    "export * from 'h'",
    "export * as ns from 'i'",
    "export type { A } from 'j'",
    "export { a }",
    "export const from = 'no'",
    "export class A { async f() { await import(/* lazy */ 'k') } }",
    "const a = require('l')",
    "x.require('no'); x.import('no'); prerequire('no')",
    "import('no' + x); import(`no${x}`); require('no' + x)",
    "// import 'no' `",
    "/* import 'no'\n*/",
    "x = \"import 'no'\"",
    "x = `\nimport 'no'\n${f(`import 'no' ${{ a: `/*` }}`)}`",
    "x = /[/'`]\\/*/.test(y)",
    "x = a / b; y = '/'",
    'x = <p>Don\'t import your "data" <br /></p>',
    "x = import.meta.url",
]
QUERY = """
(import_statement source: (string) @source) (export_statement source: (string) @source)
(call_expression function: (import) arguments: (arguments (string) @source))
(call_expression function: (identifier) @f arguments: (arguments (string) @source) (#eq? @f "require"))
"""
TSX = tree_sitter.Language(tree_sitter_typescript.language_tsx())
SOURCES = tree_sitter.Query(TSX, QUERY)


@given(st.lists(st.sampled_from(PIECES), max_size=6), st.sampled_from([";\n", ";\r\n"]))
def test_the_scanner_agrees_with_a_parser(pieces, end):
    source = end.join(pieces).encode()
    nodes = tree_sitter.QueryCursor(SOURCES).captures(tree_sitter.Parser(TSX).parse(source).root_node)
    parsed = sorted(node.text.decode()[1:-1] for node in nodes.get("source", ()))
    assert sorted(scanner.parse(statement).source for statement in scanner.scan(source).statements) == parsed


def test_names_and_lines():
    scan = scanner.scan(b"\nimport a, {b as c, type D} from 'x'\n\nimport type E from 'y'")
    assert list(scan.lines) == [2, 4]
    assert [scanner.parse(statement).names for statement in scan.statements] == [
        [("default", "a"), ("b", "c"), ("D", "D")],
        [("default", "E")],
    ]


def manifest(**fields):
    return json.dumps(fields)


WORKSPACE = {"package.json": manifest(workspaces=["libs/*"])}


@pytest.mark.parametrize(
    ("source", "imported", "others"),
    [
        ("./b.js", "web/b.ts", {"web/b.js": ""}),
        ("./b.mjs", "web/b.mts", {}),
        ("./b", "web/b.d.ts", {}),
        ("./b", "web/b/index.jsx", {}),
        ("..", "index.js", {}),
        ("./b.css?inline", "web/b.css", {}),
        ("./b", "web/b/main.js", {"web/b/package.json": manifest(main="main")}),
        ("lib/b", "src/lib/b.js", {"jsconfig.json": '\ufeff{"compilerOptions": {"baseUrl": "src"}}'}),
        (
            "@/b",
            "shared/b.ts",
            {
                "web/tsconfig.json": manifest(extends=["./tsconfig.json", "../base"]),
                "base.json": '{/* "*/ "compilerOptions": {"paths": {"@/*": ["gone/*", "shared/*",], // x\r\n}}}',
            },
        ),
        (
            "@/b",
            "web/src/b.ts",
            {
                "web/tsconfig.json": manifest(references=[{"path": "./tsconfig.app.json"}]),
                "web/tsconfig.app.json": manifest(compilerOptions={"paths": {"@/*": ["./src/*"]}}),
            },
        ),
        (
            "~/b",
            "web/b.ts",
            WORKSPACE
            | {
                "web/tsconfig.json": manifest(extends="@x/config/base.json"),
                "libs/config/package.json": manifest(name="@x/config"),
                "libs/config/base.json": manifest(compilerOptions={"paths": {"~/*": ["${configDir}/*"]}}),
            },
        ),
        (
            "ui/button",
            "libs/ui/src/button.tsx",
            WORKSPACE | {"libs/ui/package.json": manifest(name="ui", exports={"./*": {"import": "./dist/esm/*.js"}})},
        ),
        (
            "ui",
            "libs/ui/src/index.ts",
            {"pnpm-workspace.yaml": "packages:\n  - 'libs/**'", "libs/ui/package.json": manifest(name="ui")},
        ),
        (
            "inner",
            "libs/ui/inner.ts",
            WORKSPACE
            | {
                "libs/ui/package.json": manifest(name="ui"),
                "web/tsconfig.json": manifest(compilerOptions={"paths": {"inner": ["./node_modules/ui/inner.ts"]}}),
            },
        ),
        ("#db", "web/db.js", {"web/package.json": manifest(imports={"#db": "./db.js"})}),
    ],
)
def test_resolving(graph_of, source, imported, others):
    assert graph_of({"web/a.ts": f"import '{source}'", imported: "", **others}).edges()["web/a.ts"] == [imported]


def test_a_package_outside_the_workspace_is_not_imported_by_name(graph_of):
    files = {"examples/react/package.json": manifest(name="react"), "examples/react/index.js": ""}
    assert graph_of(WORKSPACE | files | {"a.js": "import 'react'"}).edges()["a.js"] == []


@pytest.mark.parametrize(
    "text", ["", "[]", "{", "[" * 5000, manifest(name=[], exports=3, workspaces=7, extends={}, compilerOptions=[])]
)
def test_a_broken_manifest_says_nothing(graph_of, text):
    files = {"package.json": text, "tsconfig.json": text, "a.ts": "import 'x'\nimport '#y'\nimport './b'", "b.ts": ""}
    assert graph_of(files).edges()["a.ts"] == ["b.ts"]


@pytest.mark.parametrize("start", ["<template>", "Some text <p>"])
def test_only_a_component_s_scripts_are_read(graph_of, start):
    text = f"{start}\n  `import './c'\n</template>\n<script setup generic=\"T extends A<B>\">\nimport './b'\n</script>"
    assert graph_of({"a.vue": text, "b.ts": "", "c.ts": ""}).imports("a.vue") == [(5, "b.ts", ())]


def test_astro_s_front_matter_is_read(graph_of):
    text = "---\r\nimport './b'\r\n---\r\n<!-- <script>import './c'</script> -->"
    assert graph_of({"a.astro": text, "b.ts": "", "c.ts": ""}).imports("a.astro") == [(2, "b.ts", ())]


def test_reexports_lead_to_the_defining_file(graph_of):
    graph = graph_of(
        {
            "index.ts": "export * from './a'\nexport { default as B } from './b'\nimport { c } from './c'\n"
            "export { c as C }\nexport * as D from './d'",
            "a.ts": "export * from '.'\nexport abstract class A {}",
            **dict.fromkeys(["b.ts", "c.ts", "d.ts"], ""),
            "use.ts": "import { A, B, C, D } from './index'",
        }
    )
    found = [(link.target, *link.names) for link in graph.imports("use.ts", follow=True)]
    assert found == [("a.ts", "A"), ("b.ts", "default"), ("c.ts", "c"), ("d.ts",)]
