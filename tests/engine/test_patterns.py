import pytest
from hypothesis import given
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from scopegate.model.patterns import PatternError, Patterns, escape, translate


@pytest.mark.parametrize(
    ("pattern", "path", "allows", "restricts"),
    [
        ("src/**", "src/a/b.py", True, True),
        ("src/**", "src", False, False),
        ("src/**", "lib/src/a.py", False, False),
        ("src/**/*", "src/.deploy/x", True, True),
        ("src/*.py", "src/a/b.py", False, False),
        ("src/**/b.py", "src/b.py", True, True),
        ("src/a", "src/a/b.py", True, True),
        ("src/a", "src/ab.py", False, False),
        ("docs/", "docs/a.md", True, True),
        ("docs/", "web/docs/a.md", False, True),
        ("docs/", "docs", False, False),
        ("Makefile", "web/Makefile", False, True),
        ("/Makefile", "web/Makefile", False, False),
        ("./*.md", "readme.md", True, True),
        ("./*.md", "docs/readme.md", False, False),
        ("*.md", "docs/deep/a.md", True, True),
        ("test_*.py", "tests/test_a.py", True, True),
        ("*.{js,py}", "a/b.py", True, True),
        ("{web,api/{v1,v2}}/**", "api/v2/a.py", True, True),
        ("app/[id]/page.tsx", "app/[id]/page.tsx", True, True),
        ("app/[id]/page.tsx", "app/i/page.tsx", False, False),
        (r"app/\[id\]/**", "app/[id]/page.tsx", True, True),
        ("app/[[...slug]]/(shop)/+page.ts", "app/[[...slug]]/(shop)/+page.ts", True, True),
        ("{{name}}/**", "{{name}}/a.py", True, True),
        ("billing/**", "Billing/a.py", False, True),
        ("reçu/**", "REÇU/a.py", False, True),
        ("reçu/**", "rec\u0327u/a.py", True, True),
        ("/?.txt", "é.txt", True, True),
        ("billing/**", "billing/a\nb", True, True),
        ("billing/**", "billing/\udcff.py", True, True),
        (".", "a/b", True, True),
    ],
)
def test_what_a_pattern_matches(pattern, path, allows, restricts):
    assert (path in Patterns([pattern], allows=True)) is allows
    assert (path in Patterns([pattern])) is restricts


def test_the_last_match_wins():
    patterns = Patterns(["src/", "!*.py", "src/keep.py"], allows=True)
    assert [path in patterns for path in ("src/a.md", "src/a.py", "src/keep.py")] == [True, False, True]


def test_an_exclusion_is_read_on_the_safe_side_too():
    assert "a/vendor/x" not in Patterns(["**", "!vendor/"], allows=True)
    assert "a/vendor/x" in Patterns(["**", "!vendor/"])


@pytest.mark.parametrize(
    "pattern", ["", "!", r"src\a.py", "src\\", r"src\**", "^src/.*", "../a", "a//b", "a/./b", "x" * 1001, "{a,b}" * 9]
)
def test_a_pattern_that_can_match_nothing_is_an_error(pattern):
    with pytest.raises(PatternError):
        translate(pattern, widely=True)


def test_many_wildcards_do_not_backtrack():
    assert "a" * 4000 not in Patterns(["*a" * 100 + "b"])


def test_thousands_of_patterns():
    patterns = Patterns(f"team{n}/**/*.key" for n in range(5000))
    assert patterns.match("Team4321/a/b.key").text == "team4321/**/*.key"


paths = st.lists(st.sampled_from(["a", "b", "ab", ".a", "a.b"]), min_size=1, max_size=4).map("/".join)
globs = st.lists(st.sampled_from(["a", "b", "*", "**", "a*", "*.b", "?", "a?"]), min_size=1, max_size=4).map("/".join)


@given(globs, paths)
def test_a_restricting_pattern_agrees_with_pathspec(pattern, path):
    assert (path in Patterns([pattern])) == GitIgnoreSpec.from_lines([pattern]).match_file(path)


@given(globs, paths)
def test_what_allows_is_never_wider_than_what_restricts(pattern, path):
    assert (path in Patterns([pattern], allows=True)) <= (path in Patterns([pattern]))


@given(st.lists(st.text("ab?{},[]!#\\ é", min_size=1), min_size=1, max_size=3).map("/".join))
def test_an_escaped_path_matches_itself_alone(path):
    patterns = Patterns([escape(path)], allows=True)
    assert path in patterns
    assert f"x/{path}" not in patterns
    assert f"{path}x" not in patterns


@pytest.mark.parametrize("name", ["\udcff.txt", "a\udcff", ".\u0301a"])
def test_a_name_that_is_not_plain_unicode_matches_itself_alone(name):
    assert [path in Patterns([name]) for path in (name, "a", ".txt")] == [True, False, False]
