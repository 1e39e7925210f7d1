"""What a tsconfig and PHPUnit's suites take in."""

import json

import pytest

STOPS, WARNS = ["review check-weakened"], ["warn check-weakened"]
BOTH = {"include": ["src", "tools"]}


@pytest.mark.parametrize("path", ["tsconfig.json", "web/tsconfig.app.json"])
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (BOTH, {"include": ["src"]}, WARNS),
        (BOTH, {"include": ["src/cart", "tools"]}, WARNS),
        (BOTH, {"include": ["src/*", "tools"]}, WARNS),
        (BOTH, {"include": []}, WARNS),
        (BOTH, {"files": ["src/a.ts"]}, WARNS),
        ({}, {"include": ["src/cart"]}, WARNS),
        ({}, {"files": []}, WARNS),
        ({"files": ["a.ts", "b.ts"]}, {"files": ["a.ts"]}, WARNS),
        ({"include": ["**/*.ts", "**/*.tsx"]}, {"include": ["**/*.ts"]}, WARNS),
        (BOTH, {}, []),
        (BOTH, {"include": ["."]}, []),
        (BOTH, {"include": ["./tools/", "src/**/*.ts", "src/**/*.tsx", "tests"]}, []),
        (BOTH, {"include": ["src"], "references": [{"path": "./tools"}]}, []),
        ({"files": ["src/[id].ts"]}, {"include": ["src"]}, []),
        ({"include": ["src", "dist", ".next/types/**/*.ts"]}, {"include": ["src"]}, []),
        ({}, {"include": ["**/*"]}, []),
        ({"include": 1, "references": "x"}, {"include": ["."], "files": [None, {}], "references": [1]}, []),
    ],
)
def test_a_tsconfig(weakened, path, old, new, expected):
    assert weakened({path: json.dumps(old)}, {path: json.dumps(new)}) == expected


@pytest.mark.parametrize(
    ("also", "expected"),
    [
        ({"tools/run.ts": None, "src/tools/run.ts": "export const run = 1;\n"}, []),
        ({"tools/tsconfig.json": "{}"}, []),
        ({"tsconfig.node.json": '{"include": ["tools/**/*"]}'}, []),
        ({"tsconfig.base.json": "{}"}, WARNS),
        ({"web/tsconfig.json": '{"include": ["tools"]}'}, WARNS),
    ],
)
def test_a_folder_that_moves_or_is_taken_over(weakened, also, expected):
    before = {"tsconfig.json": json.dumps(BOTH), "tools/run.ts": "export const run = 1;\n"}
    assert weakened(before, {"tsconfig.json": '{"include": ["src"]}', **also}) == expected


def suites(*attributes):
    unit = "".join(f"<directory {each}>tests/Unit</directory>" for each in attributes)
    web = '<directory suffix="Test.php">tests/Web</directory>'
    return f'<phpunit><testsuites><testsuite name="All">{unit}{web}</testsuite></testsuites></phpunit>\n'


@pytest.mark.parametrize("path", ["phpunit.xml.dist", "phpunit.xml"])
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (suites(""), suites('suffix="FastTest.php"'), WARNS),
        (suites(""), suites('prefix="Cart"'), WARNS),
        (suites('suffix=".php"'), suites(""), WARNS),
        (suites("", 'suffix=".phpt"'), suites(""), STOPS),
        (suites(""), suites('suffix="Test.php"'), []),
        (suites('suffix="Test.php"'), suites(""), []),
        (suites(""), suites('suffix=".php"'), []),
        (suites(""), suites("", 'suffix=".phpt"'), []),
    ],
)
def test_the_names_that_phpunit_takes_for_tests(weakened, path, old, new, expected):
    assert weakened({"phpunit.xml.dist": old}, {path: new}) == expected
