"""Pairing definitions across a whole change."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from scopegate import limits
from scopegate.code.changed import ChangedCode, ParsedSides
from scopegate.languages.language import Grammar
from tests.code.reading import SAMPLES, changes, edited, file_change, parsed

BODY = "    words = text.split(separator)\n    return [word.title() for word in words if word not in SMALL]\n"
TITLES, SIZE = f"def titles(text):\n{BODY}", "def size(text):\n    return 2\n"
METHOD = "".join(f"    {line}" for line in TITLES.splitlines(True))
CART = f"class Cart:\n{METHOD}\n    def size(self):\n        return 2\n"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ({"a.py": TITLES + SIZE}, {"a.py": SIZE, "b.py": TITLES}, ["moved titles"]),
        ({"a.py": TITLES + SIZE}, {"a.py": SIZE, "b.py": TITLES.replace("title()", "upper()")}, ["moved titles"]),
        ({"a.py": TITLES + SIZE}, {"a.py": SIZE, "b.py": TITLES.replace("titles", "heads")}, ["renamed heads"]),
        ({"a.py": TITLES}, {"a.py": TITLES.replace("titles", "heads").replace("SMALL", "TINY")}, ["renamed heads"]),
        ({"a.py": TITLES + SIZE}, {"a.py": SIZE + TITLES}, ["cosmetic (module)"]),
        ({"a.py": SIZE}, {"a.py": SIZE.replace("size", "count")}, ["renamed count"]),
        ({"a.py": SIZE, "b.py": ""}, {"a.py": "", "b.py": SIZE.replace("size", "n")}, ["added n", "removed size"]),
        ({"a.py": CART}, {"a.py": CART.replace("Cart", "Bag")}, ["renamed Bag"]),
        ({"a.py": CART}, {"a.py": CART.replace("Cart", "Bag").replace("2", "3")}, ["body Bag.size", "renamed Bag"]),
        ({"a.py": CART}, {"b.py": CART}, ["moved Cart"]),
        ({"a.py": CART}, {"a.py": CART.replace(METHOD, "") + TITLES}, ["moved titles"]),
        ({"a.py": CART}, {}, ["removed Cart"]),
        ({}, {"a.py": f"import os\n{CART}"}, ["added (module)", "added Cart"]),
        ({"a.lua": "x = 1\n"}, {"a.lua": "x = 2\n"}, []),
    ],
)
def test_definitions_are_followed_across_files(before, after, expected):
    assert changes(before, after) == expected


def test_an_overload_is_told_from_its_namesakes():
    text = "function f(a: string): void;\nfunction f(a: number): void;\nfunction f(a) {}\n"
    assert edited("a.ts", "function f(a: string): void;\n", "", text) == "removed f"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("a", "a, b=1", True),
        ("a", "a, *, b=1", True),
        ("a, **more", "a, b=1, **more", True),
        ("a", "a, b", False),
        ("a, c=2", "a, b=1, c=2", False),
        ("a, c=2", "a, c=3, b=1", False),
        ("a, *more", "a, b=1, *more", False),
    ],
)
def test_a_new_optional_parameter_only_adds(old, new, expected):
    [change] = ChangedCode([file_change("a.py", f"def f({old}): ...\n", f"def f({new}): ...\n")]).definitions
    assert (change.change, change.only_adds_parameters) == ("signature", expected)


def test_a_change_has_its_own_hunks():
    before = f"{TITLES}\n\n{SIZE}"
    found = ChangedCode([file_change("a.py", before, before.replace("SMALL", "X").replace("2", "3"))]).definitions
    assert [[hunk.new_start for hunk in change.hunks] for change in found] == [[3], [7]]


def test_a_definition_that_the_grammar_loses_sight_of_is_not_removed():
    assert "removed size" not in changes({"a.py": SIZE}, {"a.py": f"match = [newer, syntax: {{\n{SIZE}"})


@pytest.mark.parametrize(
    ("path", "before", "after", "expected"),
    [
        ("a.yml", "a: 1\n", "# why\na: 1  # one\n", True),
        ("a.yml", "a: 1\nb: 2\n", "a: 1\n  b: 2\n", False),
        ("a.yml", "a: 'x # y'\n", "a: 'x # z'\n", False),
        ("a.css", "a { top: 0 }\n", "/* why */\na { top: 0 }\n", True),
        ("a.sh", "f() {\n  ls\n}\n", "f() {\n  # why\n  ls\n}\n", True),
        ("a.sh", "f() {\n  ls\n}\n", "f() {\n  ls -l\n}\n", False),
    ],
)
def test_comments_are_known_without_a_grammar(path, before, after, expected):
    file = file_change(path, before, after)
    assert ChangedCode([file]).is_cosmetic(file) is expected


def test_code_nested_too_deep_to_query_counts_as_misread():
    deep = "def f():\n    return a" + ".b(1)" * 5000 + "\n"
    file = file_change("a.py", deep, deep.replace("return a", "return c"))
    code = ChangedCode([file])
    assert ([each.change for each in code.definitions], code.misread_lines(file)) == (["body"], [2])


BRANCHES = "if DEV:\n    debug = True\nelse:\n    debug = False\n"
ROUTES = "@get('/me')\ndef me(): ...\n", "@get('/{id}')\ndef user(id): ...\n"
JAVA = "class Cart {\n  Cart(int n) { size = n; }\n  int mark() { return 'a' + 1; }\n}\n"


@pytest.mark.parametrize(
    ("path", "before", "after", "expected"),
    [
        ("a.py", BRANCHES, "if DEV:\n    debug = False\nelse:\n    debug = True\n", ["body debug"] * 2),
        ("a.py", "if DEV:\n    log()\ndef f(): ...\n", "if DEV:\n    log()\n    def f(): ...\n", ["body (module)"]),
        ("a.py", "load()\nKEY = env()\n", "KEY = env()\nload()\n", ["body (module)"]),
        ("a.py", "".join(ROUTES), "".join(reversed(ROUTES)), ["body (module)"]),
        ("a.py", "A = 0XFF\n", "A = 0xff\n", ["cosmetic A"]),
        ("a.ts", "type A = B | C;\n", "type A =\n  | B\n  | C;\n", ["cosmetic A"]),
        ("Cart.java", JAVA, JAVA.replace("'", '"'), ["body Cart.mark"]),
        ("Cart.java", JAVA, JAVA.replace("Cart", "Bag"), ["renamed Bag"]),
    ],
)
def test_what_changes_meaning_is_told_from_what_does_not(path, before, after, expected):
    assert changes({path: before}, {path: after}) == expected


def test_two_threads_share_the_parsing_of_a_change():
    files, sides = (
        [file_change(f"a{number}.py", SIZE, f"{SIZE}\nA = {number}\n") for number in range(40)],
        ParsedSides(),
    )
    with ThreadPoolExecutor() as pool:
        parsing = pool.submit(sides.parse_ahead, files)
        code = ChangedCode(files, sides)
        assert [(each.change, each.definition.name) for each in code.definitions] == [("added", "A")] * 40
        parsing.result(timeout=20)
    assert code.parse(files[0].new) is sides.of(files[0].new, files[0])


def nodes(file):
    pending, found = [file.syntax.root], []
    while pending:
        node = pending.pop()
        found.append((node.type, node.byte_range))
        pending += node.children
    return found


@pytest.mark.parametrize("path", [path for path in SAMPLES if isinstance(parsed(path).language.syntax, Grammar)])
def test_a_file_that_is_parsed_from_its_earlier_tree_reads_as_if_parsed_afresh(path):
    random, before = Random(path), SAMPLES[path].splitlines(keepends=True)
    for _ in range(15):
        lines = list(before)
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(lines))
            lines[at : at + random.randint(0, 2)] = random.choices([*before, "\n"], k=random.randint(0, 2))
        file = file_change(path, SAMPLES[path], "".join(lines))
        assert nodes(ChangedCode([file]).parse(file.new)) == nodes(parsed(path, file.after))


def test_hunks_that_do_not_fit_the_text_are_not_trusted():
    file = file_change("a.py", "A = 1\nB = 2\n", "A = 1\nB = 3\n")
    file = file._replace(new=file.new._replace(text="f(xy)\nB = 3\n"))
    assert nodes(ChangedCode([file]).parse(file.new)) == nodes(parsed("a.py", file.after))


def test_a_script_with_no_suffix_counts_against_the_limit_on_parsing(monkeypatch):
    monkeypatch.setattr(limits, "PARSED_BYTES", 10)
    file = file_change("bin/tool", "#!/usr/bin/env ruby\nA = 1\n", "#!/usr/bin/env ruby\nA = 2\n")
    code = ChangedCode([file])
    assert (code.left_out, code.parse(file.new)) == ([file], None)


def test_dense_text_counts_for_more_against_the_limit_on_parsing(monkeypatch):
    monkeypatch.setattr(limits, "PARSED_BYTES", 300)
    dense, plain = (
        file_change("a.py", None, f"A = [{item * count}]\n") for item, count in (("1,", 100), ("word_word,", 20))
    )
    assert (ChangedCode([dense]).left_out, ChangedCode([plain]).left_out) == ([dense], [])
