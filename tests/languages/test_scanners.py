"""The scanners against real parsers, and against text that is no program at all."""

import re
import signal
from contextlib import contextmanager
from random import Random

import pytest
import tree_sitter_go
import tree_sitter_rust
from hypothesis import given
from hypothesis import strategies as st
from tree_sitter import Language, Parser, Query, QueryCursor

from scopegate.graph.tree import resolver_class
from scopegate.languages import language_of
from scopegate.languages.rust.scanner import Statement

FRAGMENTS = {
    "py": ['"""', "'", "\nimport a", "\nfrom a import (", "import ", "#", "\\\n", ";"],
    "ts": ["`${", "/*", "import {", "import a from 'a'\n", "export {", "export const ", "= /[", "require(", "'"],
    "vue": ["<script ", '<script a="', "<!--", "<script>import 'a'</script>", "---"],
    "go": ['"', "`", "/*", "a.", "import (", "\nvar (", "\n\ta, ", "package a\n", "\nfunc a", ")", "\\"],
    "rs": ['"', 'r#"', "/*", "a::", "use a::{b,", "mod a{", "}", "#[cfg(", '#[path="', "as ", "fn a", "'", "mod a;"],
    "java": ['"""', '"${', "/*", "a.", "import a.*\n", "package a;", "fun <", "val (", "class A{", "}", "`", "\\"],
    "c": ['"', 'R"(', "/*", "\n#include <", '\n#include "a"', "\n ", "'", "\\"],
    "cs": [
        '"""',
        '@"',
        "/*",
        "A.",
        "using A;",
        "using a ",
        "namespace A{",
        "}",
        "class A ",
        "delegate ",
        "new ",
        ", ",
        "M(this a",
        "[",
        " ",
    ],
    "php": [
        "<?php ",
        "?>",
        "<<<A\n",
        "'",
        "A\\",
        "use A",
        "use A\\{B,",
        "namespace A;",
        "class A{",
        "function ",
        "new ",
        "#[",
        "//?",
        "catch (",
        "namespace ",
        " ",
    ],
    "swift": [
        '"""',
        '#"',
        "#",
        "/*",
        "import A\n",
        "import ",
        "extension A{",
        "func a(",
        "}",
        ".a",
        "@_exported ",
        "\\",
    ],
    "rb": ['"', "'", "require '", "require_relative 'a'", "<<~A\n", "\n=begin", "A::", "#", "\\"],
}
OPENERS = {"php": b"<?php "}  # without which a file holds no code
SIZE = 400_000  # a linear scan of so many bytes takes about a second at most, and a quadratic one minutes
NAMES = st.from_regex(r"x[a-z]{1,3}", fullmatch=True)


@contextmanager
def stopped_after(seconds):
    """Stop code that runs away. Only the processor's time counts, so a busy machine does not matter."""

    def stop(*_):
        raise TimeoutError

    previous = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def scanner_of(suffix):
    return resolver_class(language_of(f"a.{suffix}").resolver).scan


def captured(grammar, source, query):
    language = Language(grammar.language())
    root = Parser(language).parse(source).root_node
    assert not root.has_error, source
    return QueryCursor(Query(language, query)).captures(root).get("it", [])


def programs(*templates):
    lines = st.builds(lambda form, name: form.replace("NAME", name), st.sampled_from(templates), NAMES)
    return st.lists(lines, max_size=10).map("\n".join)


@given(
    programs('import "NAME"', 'import (\n\t. "a/NAME" // "b"\n\tc `NAME`\n)', '/*\nimport "NAME" */', '// func "NAME"'),
    programs(
        "func NAME[T any]() { _ = '\"' }",
        "func (r T) NAME() {}",
        "var NAME, y = `\nfunc z() {}\n`, '`'",
        'const (\n\tNAME = "\\")"\n\t// z\n\tw\n)',
        "type (\n\tNAME struct {\n\t\tz int\n\t}\n)",
        "/*\ntype NAME int\n*/",
    ),
)
def test_go_is_read_as_its_parser_reads_it(header, body):
    source = f"package p\n{header}\n{body}\n".encode()
    scan = scanner_of("go")(source)
    found = [(line, statement.split()[0]) for line, statement in zip(scan.lines, scan.statements, strict=True)]
    paths = captured(tree_sitter_go, source, "(import_spec path: _ @it)")
    assert {entry for entry in found if entry[1] != "."} == {
        (node.start_point.row + 1, node.text[1:-1].decode()) for node in paths
    }
    query = "(function_declaration name: _ @it) (var_spec (identifier) @it) (const_spec (identifier) @it)"
    names = captured(tree_sitter_go, source, query + "(type_spec name: _ @it)")
    assert set(scan.declares[1:]) == {node.text.decode() for node in names}


@given(
    programs(
        "mod NAME;",
        "pub(crate) mod a { mod NAME; }",
        "use b::{c::{NAME, d}, e as f};",
        "/* /* */ mod NAME; */",
        "// use NAME;",
        'const S: &str = "\\"\nmod NAME;";',
        'const R: &[u8] = br##""# use NAME; \\"##;',
        "fn f<'a>(x: &'a u8) -> [char; 3] { ['\"', '{', '\\''] }",
    )
)
def test_rust_is_read_as_its_parser_reads_it(program):
    source = program.encode()
    found = [Statement.parse(statement) for statement in scanner_of("rs")(source).statements]
    query = "(mod_item name: _ @it) (use_list (identifier) @it) (use_as_clause alias: _ @it)"
    assert {each.name for each in found} == {node.text.decode() for node in captured(tree_sitter_rust, source, query)}
    inner = captured(tree_sitter_rust, source, "(declaration_list (mod_item name: _ @it))")
    assert {each.name for each in found if each.scope} == {node.text.decode() for node in inner}


@pytest.mark.parametrize("suffix", FRAGMENTS)
@given(data=st.data())
def test_any_text_gives_a_sound_scan(suffix, data):
    pieces = st.sampled_from([*map(str.encode, FRAGMENTS[suffix]), b"\n", b"\r\n", b" ", b"\xff"])
    source = OPENERS.get(suffix, b"") + b"".join(data.draw(st.lists(pieces, max_size=30)))
    scan = scanner_of(suffix)(source)
    assert len(scan.lines) == len(scan.statements)
    assert all(1 <= line <= source.count(b"\n") + 1 for line in scan.lines)


@pytest.mark.parametrize(("suffix", "fragment"), [(name, each) for name in FRAGMENTS for each in FRAGMENTS[name]])
def test_a_scan_takes_linear_time(suffix, fragment):
    source = OPENERS.get(suffix, b"") + fragment.encode() * (SIZE // len(fragment))
    with stopped_after(seconds=20):
        scan = scanner_of(suffix)(source)
    assert sum(map(len, [*scan.statements, *scan.declares])) <= 8 * len(source)


def test_a_quadratic_scan_would_be_stopped():
    with pytest.raises(TimeoutError), stopped_after(seconds=0.5):
        re.findall(rb"/\*.*?\*/", b"/* " * (SIZE // 3))


@pytest.mark.parametrize("suffix", FRAGMENTS)
def test_files_of_any_text_can_be_added_and_deleted(repo, suffix):
    random, pieces = Random(0), [*FRAGMENTS[suffix], "\n", " ", ";"]
    texts = {f"src/{n}/a.{suffix}": "".join(random.choices(pieces, k=random.randrange(30))) for n in range(200)}
    paths = list(texts)
    repo.base({path: texts[path] for path in paths[:100]})
    repo.change(dict.fromkeys(paths[:50]) | {path: texts[path] for path in paths[100:]})
    assert repo.check().failure is None
