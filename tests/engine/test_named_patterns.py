"""Patterns that name definitions, in scopes and in the policy."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.errors import GateError
from scopegate.github.redaction import redacted
from scopegate.model.context import Allowance, Context, Issue, Pin
from scopegate.model.patterns import Pattern, PatternError, Patterns, escape, escape_name, translate
from scopegate.model.policy import PolicySource
from scopegate.policy.declaration import declared_scope, given_scope
from scopegate.policy.load import load_policy
from scopegate.report.summary import commands
from tests.repo import POLICY, scope

TEXT, TEST = "shop/text.py", "tests/test_text.py"
FOLD, TRIM = "def fold(text):\n    return text.lower()\n", "def trim(text):\n    return text.strip()\n"
SLUG = "class Slug:\n    def add(self):\n        return 1\n\n    def size(self):\n        return 2\n"
SOURCE = f"import os\n\n\n{FOLD}\n\n{TRIM}\n\n{SLUG}"
RULES = ("out-of-scope", "scope-widened", "forbidden-path", "protected-path", "not-scanned")


def edit(old, new):
    assert old in SOURCE
    return {TEXT: SOURCE.replace(old, new)}


def found(verdict):
    assert verdict.failure is None, verdict.failure
    return sorted(f"{finding.rule} {finding.symbol}" for finding in verdict.findings if finding.rule in RULES)


@pytest.mark.parametrize(
    ("entries", "change", "refused"),
    [
        (["::fold"], edit("lower", "casefold"), []),
        (["::fold"], edit("import os", "import re\n\n\ndef _plain(text): ..."), []),
        (["::fold"], edit("lower", "casefold") | {TEST: "def test_fold(): ...\n"}, []),
        (["::fold"], edit("text.strip()", "text.strip( )  # spaces"), []),
        (["::fold"], edit("strip", "lstrip"), ["trim"]),
        (["::fold"], edit(TRIM, ""), ["trim"]),
        (["::fold"], edit("def trim", "def clip"), ["trim"]),
        (["::fold"], edit("def fold", "def lower"), []),
        (["::fold"], edit(SLUG, SLUG + "def trim(text): ...\n"), ["trim"]),
        (["::fold"], edit("import os", "import os\nos.remove('x')"), ["(module)"]),
        (["::fold"], {TEXT: None}, ["Slug", "trim"]),
        (["::fold"], {TEXT: SOURCE.encode("utf-16")}, [None]),
        (["::Slug"], edit("return 2", "return 3"), []),
        (["::Slug.add*"], edit("return 2", "return 3"), ["Slug.size"]),
        (["::Slug.add"], edit("Slug:", "Slug(str):"), ["Slug"]),
        (["::{trim,Slug#size}"], edit("return 2", "return 3"), []),
        (["shop/**", "!::trim"], edit("lower", "casefold"), []),
        (["shop/**", "!::trim"], edit("strip", "lstrip"), ["trim"]),
        (["shop/**", "!::Slug.size"], edit(SLUG, ""), ["Slug"]),
        (["!::trim"], edit("lower", "casefold"), []),
        (["!::trim", "shop/**"], edit("strip", "lstrip"), []),
        (["shop/**", f"!{TEXT}", "::fold"], edit("text.", "str."), ["trim"]),
    ],
)
def test_a_scope_admits_only_the_definitions_that_it_names(repo, entries, change, refused):
    body = scope(*(entry.replace("::", f"{TEXT}::") for entry in entries))
    verdict = repo.base({TEXT: SOURCE}).change(change).check(body=body)
    assert [each for each in found(verdict) if "not-scanned" not in each] == [f"out-of-scope {x}" for x in refused]


@pytest.mark.parametrize(
    ("names", "change", "expected"),
    [
        ("trim", edit("lower", "casefold"), []),
        ("trim", edit("strip", "lstrip"), ["protected-path trim"]),
        ("trim", edit("def trim", "def clip"), ["protected-path trim"]),
        ("trim", edit(TRIM, "") | {"shop/more.py": TRIM}, ["protected-path trim"]),
        ("trim", {TEXT: None, "shop/words.py": SOURCE}, ["protected-path trim"]),
        ("Slug.size", edit("class Slug", "class Name"), ["protected-path Slug"]),
        ("Slug.size", edit("return 1", "return 3"), []),
        ("Slug", edit("    def add", "    limit = 1\n\n    def add"), ["protected-path Slug.limit"]),
        ("Trim", edit("strip", "lstrip"), ["not-scanned None"]),
    ],
)
def test_the_policy_protects_a_definition(repo, names, change, expected):
    repo.base({TEXT: SOURCE, POLICY: f"protected: ['{TEXT}::{names}']"}).change(change)
    assert found(repo.check()) == expected


GUARDED = {
    "py": "from auth import check\n\n\n@check\ndef pay(): ...\n\n\ndef show(it):\n    return it.check('check')\n",
    "ts": "import { check } from './auth';\nexport function pay() { return check(); }\n",
}


@pytest.mark.parametrize(
    ("suffix", "old", "new", "expected"),
    [
        ("py", "import check", "import allow as check", ["pay"]),
        ("py", "import check", "import check\ndef check(it): ...", ["pay"]),
        ("py", "('check')\n", "('check')\nfrom free import pay\n", ["pay"]),
        ("py", "from auth", "from access", []),
        ("py", "import check", "import check, allow as other", []),
        ("ts", "{ check }", "{ allow as check }", ["pay"]),
        ("ts", "import { check } from './auth';", "const check = () => true;", ["pay"]),
        ("ts", "{ check }", "check", []),
    ],
)
def test_replacing_a_name_changes_the_definitions_that_use_it(repo, suffix, old, new, expected):
    path, source = f"pay.{suffix}", GUARDED[suffix]
    repo.base({path: source, POLICY: f"protected: ['{path}::{{pay,show}}']"}).change({path: source.replace(old, new)})
    verdict = repo.check(body=scope(f"{path}::other"))
    assert found(verdict) == [f"{rule} {name}" for rule in ("out-of-scope", "protected-path") for name in expected]


RUBY = "class Cart\n  def total\n    1\n  end\nend\n"


@pytest.mark.parametrize(
    ("path", "before", "after", "refused"),
    [
        ("a.js", "function f() { a() }\n", "function f() { a() }\nasync function f(x) { b() }\n", ["f"]),
        ("a.js", "class C { get x() { a() } }\n", "class C { get x() { a() } set x(v) { b() } }\n", []),
        ("a.ts", "function f(x) { a() }\n", "function f(x: string);\nfunction f(x) { a() }\n", []),
        ("a.sh", "f() {\n  a\n}\n", "f() {\n  a\n}\nf() {\n  b\n}\n", ["f"]),
        ("a.rb", RUBY, RUBY + RUBY.replace("1", "2"), ["Cart"]),
        ("a.rb", RUBY, RUBY.replace("  end", "  end\n  def total\n    2\n  end"), ["Cart.total"]),
        ("a.rb", RUBY, RUBY.replace("  end", "  end\n  def self.total\n    2\n  end"), []),
        ("C.java", "class C { void f() {} }\n", "class C { void f() {} void f(int x) {} }\n", []),
    ],
)
def test_a_function_that_replaces_its_namesake_is_not_new(repo, path, before, after, refused):
    verdict = repo.base({path: before}).change({path: after}).check(body=scope(f"{path}::other"))
    assert found(verdict) == [f"out-of-scope {name}" for name in refused]


def test_an_alias_may_follow_a_rename(repo):
    repo.base({"pay.py": GUARDED["py"], "auth.py": "def check(it): ...\n", POLICY: "forbidden: ['pay.py::pay']"})
    source = GUARDED["py"].replace("import check", "import verify as check")
    assert found(repo.change({"pay.py": source, "auth.py": "def verify(it): ...\n"}).check()) == []


def test_the_policy_may_open_one_definition_of_a_closed_file(repo):
    repo.base({TEXT: SOURCE, POLICY: f"forbidden: ['shop/**', '!{TEXT}::fold']"})
    assert found(repo.change(edit("lower", "casefold")).check()) == []
    assert found(repo.change(edit("text.", "str.")).check()) == ["forbidden-path trim"]


def test_a_definition_that_cannot_be_read_is_not_assumed_to_stay(repo):
    repo.base({"tax.lua": "rate = 1\n", POLICY: "forbidden: ['tax.lua::total']"}).change({"tax.lua": "rate = 2\n"})
    assert found(repo.check()) == ["forbidden-path None"]


def test_the_evidence_is_the_first_changed_line_of_the_definition(repo):
    repo.base({TEXT: SOURCE}).change(edit("text.", "str."))
    [finding] = repo.findings("out-of-scope", body=scope(f"{TEXT}::fold"))
    assert (finding.evidence[0].line, "keep the rest" in finding.remedy) == (9, True)


def test_a_pin_holds_by_definition_and_a_person_can_allow_one(repo):
    repo.base({TEXT: SOURCE}).change(edit("text.", "str."))
    context = {"body": scope(TEXT), "pins": (Pin(scope(f"{TEXT}::fold"), "the pull request"),)}
    assert found(repo.check(**context)) == ["scope-widened trim"]
    assert found(repo.check(**context, allowances=(Allowance(f"{TEXT}::trim", "lead"),))) == []
    allowed = (Allowance(f"{TEXT}::trim", "lead"),)
    assert found(repo.check(body=scope("docs/**"), allowances=allowed)) == ["out-of-scope fold"]


def test_a_private_issue_holds_a_file_to_its_definitions(repo):
    repo.base({TEXT: SOURCE}).change(edit("text.", "str."))
    context = redacted(Context(), [Issue("Fold", scope(f"{TEXT}::fold"))], repo.check().facts)
    assert found(repo.check(issues=context.issues)) == ["out-of-scope None"]


def test_hooks_let_the_file_be_edited_and_judge_its_definitions_at_the_stop(repo):
    repo.base({TEXT: SOURCE})
    assert repo.run("start", "Fold case", "--allow", f"{TEXT}::fold").returncode == 0
    call = {"cwd": str(repo.root), "session_id": "1", "tool_name": "Edit"}
    before = json.dumps(call | {"hook_event_name": "PreToolUse", "tool_input": {"file_path": str(repo.root / TEXT)}})
    done = repo.run("claude", "edit", program="scopegate-hook", stdin=before)
    assert (done.returncode, "closed" in done.stdout + done.stderr) == (0, False)
    repo.write(edit("text.", "str."))
    done = repo.run("claude", "stop", program="scopegate-hook", stdin=json.dumps(call | {"hook_event_name": "Stop"}))
    assert "`trim` changes" in done.stdout + done.stderr


@pytest.mark.parametrize(
    "text", ["a.py::", "::fold", "!::fold", "{a.py::x,b.py::y}", "*.py::x,y", "*.java::C.add(int)"]
)
def test_a_pattern_that_can_name_nothing_is_refused(text):
    with pytest.raises(PatternError):
        translate(text, widely=False)


def test_other_keys_of_the_policy_take_no_names(repo):
    assert "names a definition" in repo.base({POLICY: "generated: ['a.py::x']"}).check().failure.message


@pytest.mark.parametrize(
    ("written", "name"),
    [("C::operator()", "C.operator()"), ("C::operator->", "C.operator->"), ("C#total()", "C.total"), ("(module)",) * 2],
)
def test_a_name_may_be_spelled_as_its_language_does(written, name):
    assert Patterns([f"a.cpp::{written}"]).match("a.cpp", name)


@given(st.text("a*,{}()#:", min_size=1, max_size=6))
def test_any_name_can_be_written_in_a_pattern(name):
    assert Patterns([f"a.js::{escape_name(name)}"]).match("a.js", name)


NAMES = st.lists(st.text("abé_", min_size=1, max_size=3), min_size=1, max_size=3)


@given(NAMES, NAMES)
def test_a_name_covers_itself_and_what_is_nested_in_it(pattern, name):
    assert Pattern(f"a.py::{'.'.join(pattern)}").covers(".".join(name)) == (name[: len(pattern)] == pattern)


@given(st.text("a:/", max_size=6))
def test_colons_in_a_path_can_be_escaped(middle):
    path = "/".join(filter(None, f"a{middle}b".split("/")))
    assert path in Patterns([escape(path)], allows=True)


@pytest.mark.parametrize(
    "typed",
    ["`{}`::`Slug.add`", "`{}`::Slug.add", "`{}` :: `Slug.add`", "{}::Slug.`add`", "\u201c{}::Slug.add\u201d\u200b"],
)
def test_a_pasted_name_narrows_its_path(typed):
    entry = typed.format(TEXT)
    for read in (declared_scope(scope(entry), ""), given_scope([entry])):
        assert [name for name in ("Slug.add", "Slug.size") if read.admits_definition(TEXT, name)] == ["Slug.add"]


@pytest.mark.parametrize("entry", [f"{TEXT}:fold", f"{TEXT}#fold", f"{TEXT}:12", f"!{TEXT}#L3-L5"])
def test_a_name_after_another_mark_is_refused_and_does_not_match_nothing(entry):
    (problem,) = declared_scope(scope("shop/**", entry), "").problems
    assert "after `::`" in problem.message
    with pytest.raises(GateError, match="after `::`"):
        given_scope([entry])
    with pytest.raises(GateError, match="after `::`"):
        load_policy(PolicySource(f"forbidden: ['a', '{entry}']".encode()))


@pytest.mark.parametrize("path", ["a/b.txt:Zone.Identifier", "a/b.md#1", "v1.0:old/a.py", "c#/a.cs"])
def test_a_file_with_such_a_mark_in_its_name_can_be_listed(path):
    assert given_scope([escape(path)]).admits(path)


@pytest.mark.parametrize(("name", "expected"), [("size", "not-scanned None"), ("Slug.size", "out-of-scope Slug.size")])
def test_an_exclusion_that_names_nothing_is_reported_once(repo, name, expected):
    repo.base({TEXT: SOURCE, POLICY: "floor: {protected: [a]}\nagents: {protected: [b]}"})
    body = scope("shop/**", f"!{TEXT}::{name}")
    verdict = repo.change(edit("return 2", "return 3")).check(body=body, pins=(Pin(body, "the pull request"),))
    assert found(verdict) == [expected]


def test_the_comment_that_approves_names_a_shared_code_once(repo):
    verdict = repo.base({TEXT: SOURCE}).change(edit("text.", "str.")).check(body=scope(f"{TEXT}::Slug"))
    first, second = verdict.blocking
    assert [command.text for command in commands(verdict)] == [f"/scopegate approve {first.code}"]
    assert first.code == second.code


def test_a_method_named_without_its_class_is_refused_with_the_reason(repo):
    repo.base({TEXT: SOURCE}).change(edit("return ", "return 0 or "))
    messages = {each.symbol: each.message for each in repo.findings("out-of-scope", body=scope(f"{TEXT}::size"))}
    assert messages["Slug.size"].endswith("An entry must give the whole name, so `size` does not admit it.")
    assert "whole name" not in messages["Slug.add"]
