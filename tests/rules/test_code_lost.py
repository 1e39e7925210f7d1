"""code-lost: placeholders, conflict markers, broken syntax, and content that vanishes."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.checks import lost
from scopegate.code.changed import ChangedCode
from scopegate.git.diff import _replacement
from scopegate.model.change import FILE_MODE, Change, FileChange, Side
from scopegate.model.context import Allowance, Context
from scopegate.model.facts import Facts
from scopegate.model.kinds import kind_of
from tests.repo import scope

TITLE = "Raise the search limit"
INDEX = "shop/index.py"
NAMES = ("exact", "prefix", "suffix", "fuzzy")
HEAD = "class Index:\n    def __init__(self):\n        self.rows = {}\n        self.limit = 10\n"
RAISED = HEAD.replace("10", "20")
METHODS = "".join(
    f"\n    def {name}(self, word):\n        {name}_rows = self.rows.get(word)\n        return rank({name}_rows)\n"
    for name in NAMES
)
LONG_HEAD = "".join(f"WEIGHT_{n} = {n}\n" for n in range(60)) + HEAD
GUIDE = "# Guide\n\nSet the limit to 10.\n\n" + "".join(f"Step {n} needs tool number {n}.\n" for n in range(30))
OPEN, MIDDLE, CLOSE = "<" * 7 + " HEAD\n", "=" * 7 + "\n", ">" * 7 + " main\n"


def conflict(ours, theirs):
    return f"{OPEN}{ours}{MIDDLE}{theirs}{CLOSE}"


@pytest.fixture
def judged(repo):
    """Commit `before`, then `after`, and return the findings as "level path"."""

    def judge(before, after, title=TITLE, **context):
        found = repo.base(before).change(after).findings("code-lost", title=title, **context)
        return [f"{finding.level!s} {finding.path}" for finding in found]

    return judge


@pytest.mark.parametrize(
    "remark",
    [
        "# ... rest of the class unchanged ...",
        "# ...",
        "# (existing methods)",
        "# remaining lookups omitted for brevity",
        "# exact, prefix, suffix and fuzzy are the same as before",
        "# All other query routines are left exactly as they were",
        '"""Everything else is unchanged."""',
        "...  # no changes below",
        "# el resto del código sin cambios",
        "# 其余方法保持不变",
        "# … loput ennallaan …",
    ],
)
def test_a_placeholder_blocks_in_any_wording(judged, remark):
    assert judged({INDEX: HEAD + METHODS}, {INDEX: f"{RAISED}\n    {remark}\n"}) == [f"review {INDEX}"]


@pytest.mark.parametrize(
    ("path", "top", "line", "bottom", "remark"),
    [
        ("a.ts", "export function f() {\n", "  step{}();\n", "}\n", "  // ... existing code ...\n"),
        ("a.go", "package a\nfunc F() {\n", "\tstep{}()\n", "}\n", "\t/* rest unchanged */\n"),
        ("a.tsx", "const A = <div>\n", "  <Part{} />\n", "</div>;\n", "  {/* ... other components ... */}\n"),
        ("a.vue", "<template>\n", "  <p>{}</p>\n", "</template>\n", "  <!-- rest of the content -->\n"),
        ("a.sh", "set -e\n", "run step{}\n", "", "# (rest of script stays the same)\n"),
        ("a.sql", "begin;\n", "select {};\n", "commit;\n", "-- ... remaining statements ...\n"),
        ("a.yml", "steps:\n", "  - step{}\n", "", "  # existing config here\n"),
        ("Dockerfile", "FROM base\n", "RUN step{}\n", "", "# ... unchanged ...\n"),
        ("a.j2", "top\n", "<p>{}</p>\n", "", "{# same as before #}\n"),
        ("a.md", "# Guide\n\n", "Do step {}.\n", "", "[The rest of the document is unchanged]\n"),
    ],
)
def test_a_placeholder_blocks_in_any_language(judged, path, top, line, bottom, remark):
    before = top + "".join(map(line.format, range(5))) + bottom
    assert judged({path: before}, {path: top + remark + bottom}) == [f"review {path}"]


def test_a_placeholder_blocks_even_where_some_removal_is_asked_for(judged):
    after = {INDEX: HEAD + "\n    # ... other methods unchanged ...\n"}
    assert judged({INDEX: HEAD + METHODS}, after, "Remove the fuzzy lookup") == [f"review {INDEX}"]


@pytest.mark.parametrize(
    "written",
    [
        "    # Other errors are passed to the caller, which logs them.\n    return call(a)\n",
        "    # The server now does these steps, and the order\n    # of the rest is unchanged.\n    return call(a)\n",
        "    # Keep the existing behaviour for old clients\n    return call(a)\n",
        "    # Kept for existing callers\n    pass\n",
        "    # All other lines\n    return a\n",
        "    return a  # unchanged\n",
        '    return """\n    # ... existing code ...\n    """\n',
    ],
)
def test_a_comment_that_explains_never_blocks(judged, written):
    before = "def f(a):\n" + "".join(f"    a = step{n}(a)\n" for n in range(5))
    assert "review a.py" not in judged({"a.py": before}, {"a.py": "def f(a):\n" + written})


def shortened(cases):
    """Ten lines of each file give way to a few. `{}` in the text stands for them."""
    before = {path: text.replace("{}", "".join(map(line.format, range(10)))) for path, (text, line, _) in cases.items()}
    return before, {path: text.replace("{}", written) for path, (text, _, written) in cases.items()}


HONEST = {
    "heading.py": ("A = 1\n{}B = 2\n", "MAIL_{} = 1\n", "# Other settings\n"),
    "api.py": ("A = 1\n{}B = 2\n", "SOAP_{} = 1\n", "# REST settings\n\n"),
    "long.py": (
        "A = 1\n{}B = 2\n",
        "step{}()\n",
        "# The server does these, and the order\n# of the rest is unchanged.\n",
    ),
    "fallback.js": ("{}", "if (a == {}) b();\n", "// Everything else stays the same.\nkeep(a);\n"),
    "story.js": ("// Try the cache...\ncache();\n{}", "ask{}();\n", "// ...then the server...\nask();\n"),
    "zh.js": ("{}done();\n", "check{}();\n", "// 其他错误由调用方处理并且状态码不变\n"),
    "pages.tsx": ("const A = <nav>\n{}</nav>;\n", "  <Dot{} />\n", "  …\n"),
    "flag.sh": ("sync \\\n{}  a b\n", "  --exclude {} \\\n", "  --keep-existing \\\n"),
    "core.clj": ("(defn f [lines]\n{})\n", "  (step{} lines)\n", "  (rest lines)\n"),
    "kinds.dart": ("const a = [\n{}];\n", "  'kind{}',\n", "  'other',\n"),
}
CUT_SHORT = {
    "list.md": ("- One\n{}", "- Provider {}\n", "- ...and more\n"),
    "sample.yml": ("a: 1\n{}", "key{}: 1\n", "# ...\n"),
    "down.rb": ("def down\n{}end\n", "  drop :table{}\n", "  # No changes needed\n"),
}


def test_headings_stories_and_code_that_resemble_a_placeholder_never_block(judged):
    assert not [each for each in judged(*shortened(HONEST)) if each.startswith("review")]


def test_a_cut_that_is_asked_for_may_be_marked_and_is_never_restored_whole(repo, judged):
    assert judged(*shortened(CUT_SHORT)) == [f"review {path}" for path in sorted(CUT_SHORT)]
    found = repo.findings("code-lost", title="Shorten the lists")
    assert {(str(each.level), each.undo) for each in found} == {("warn", "")}


@pytest.mark.parametrize(
    "after",
    [
        {INDEX: None, "shop/lookup.py": "lock()\npay()\n" + LONG_HEAD + "# ...\n"},
        {INDEX: "pay()\nlock()\n" + LONG_HEAD + "# ...\n"},
        {INDEX: "lock()\npay()\n" + LONG_HEAD + "        self.hits = 0\n# ...\n"},
    ],
    ids=["renamed", "reordered", "added to"],
)
def test_a_file_with_other_work_is_never_restored_whole(repo, after):
    repo.base({INDEX: "lock()\npay()\n" + LONG_HEAD + METHODS}).change(after)
    [finding] = repo.findings("code-lost", title=TITLE)
    assert (finding.blocks, finding.undo) == (True, "")


def test_a_shortened_example_and_spread_syntax_are_no_placeholders(judged):
    example = "# Use\n\n```py\nsetup()\n{}```\n"
    spread = "export const a = {{\n{}}};\n"
    before = {"a.md": example.format("a()\nb()\nc()\n"), "a.js": spread.format("  b: 1,\n  c: 2,\n  d: 3,\n")}
    after = {"a.md": example.format("# ... existing code ...\n"), "a.js": spread.format("  ...rest,\n")}
    assert judged(before, after) == []


def test_a_placeholder_in_a_new_file_warns(judged):
    assert judged({}, {INDEX: HEAD + "\n    # ... existing methods ...\n"}) == [f"warn {INDEX}"]


def test_the_way_back_keeps_the_needed_edit(repo):
    repo.base({INDEX: HEAD + METHODS}).change({INDEX: RAISED + "\n    # ... the rest is unchanged\n"})
    [finding] = repo.findings("code-lost", title=TITLE)
    assert (finding.message, finding.undo) == ("A placeholder takes the place of 13 lines.", "")
    assert finding.evidence[0].line == 6
    shown = subprocess.check_output(finding.remedy.split("`")[1], shell=True, cwd=repo.root, text=True)
    assert METHODS in shown


def test_a_file_that_holds_only_the_loss_is_restored(repo):
    [finding] = repo.base({INDEX: HEAD + METHODS}).change({INDEX: HEAD}).findings("code-lost", title=TITLE)
    subprocess.run(finding.undo, shell=True, cwd=repo.root, check=True)
    assert repo.read(INDEX) == HEAD + METHODS


@pytest.mark.parametrize(
    ("path", "before", "ours"),
    [
        ("a.py", "LIMIT = 10\n", "LIMIT = 20\n"),
        ("tests/test_a.py", "LIMIT = 10\n", "LIMIT = 20\n"),
        ("A.scala", "val limit = 10\n", "val limit = 20\n"),
        ("a.css", "a { top: 1px }\n", "a { top: 2px }\n"),
        ("a.sh", "limit=10\n", "limit=20\n"),
        ("yarn.lock", "a@1\n", "a@2\n"),
        ("CHANGELOG.md", "- One\n", "- Two\n"),
        ("notes.rst", "One\n", "Two\n"),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_conflict_markers_block(judged, path, before, ours, end):
    after = conflict(ours, before).replace("\n", end)
    assert judged({path: before.replace("\n", end)}, {path: after}) == [f"review {path}"]


def test_half_a_conflict_blocks_in_code(judged):
    assert judged({"a.py": "A = 1\n"}, {"a.py": "A = 2\n" + CLOSE}) == ["review a.py"]


def test_markers_that_are_shown_on_purpose_are_quiet(judged):
    shown = conflict("ours\n", "theirs\n")
    files = {
        "docs/merging.md": f"# Merging\n\n```\n{shown}```\n",
        "tests/fixtures/conflict.py": shown,
        "tests/merge/expected.txt": shown,
        "shop/help.py": f'HELP = """\n{shown}"""\n',
        "shop/help.ts": f"/*\n{shown}*/\nexport const help = `\n{shown}`;\n",
        "help.sh": f"cat <<END\n{shown}END\n",
        "docs/title.rst": "Merging\n=======\n",
    }
    assert judged({"docs/merging.md": "# Merging\n"}, files) == []


def test_a_prompts_edit_block_and_the_rules_under_titles_are_no_conflict(judged):
    block = conflict("old\n", "new\n").replace("HEAD", "SEARCH").replace("main", "REPLACE")
    titles = f"Changes\n{'<' * 7}\n\nSome text\n\nDetails\n{'>' * 7}\n"
    assert judged({"a.rst": "Some text\n"}, {"prompt.md": f"Edit so:\n\n{block}", "a.rst": titles}) == []


def test_markers_only_warn_where_the_gate_cannot_tell(judged):
    text = 'HELP = """\n{}"""\n'
    after = {"a.py": text.format(conflict("new\n", "old\n")), "docs/merging.rst": conflict("ours\n", "theirs\n")}
    assert judged({"a.py": text.format("old\n")}, after) == ["warn a.py", "warn docs/merging.rst"]


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("a.py", "def f(a):\n    return a\n", "def f((a):\n    return a\n"),
        ("a.py", "def f(a):\n    return a\n", "def f(a)\n    return a\n"),
        ("a.py", "A = 1\n", "Here is the updated file:\nA = 2\n"),
        ("a.go", "package a\nfunc F() {\n\tg()\n}\n", "package a\nfunc F() {\n\tg()\n"),
        ("a.java", "class A {}\n", "```java\nclass A { int b; }\n```\n"),
        ("a.json", '{"a": 1, "b": 2}\n', '{"a": 1 "b": 2}\n'),
        ("a.json", '{"a": 1, "b": 2}\n', '{"a": 1,}\n'),
        ("a.yml", "a:\n  b: 1\n  c: 2\n", "a:\n  b: 1\n c: 2\n"),
        ("a.yml", "a: &one 1\nb: *one\n", "a: &two 1\nb: *one\n"),
        ("a.toml", "a = 1\n", "a = 1\na = 2\n"),
    ],
)
def test_a_file_that_stops_parsing_warns(judged, path, before, after):
    assert judged({path: before}, {path: after}) == [f"warn {path}"]


def test_syntax_that_the_grammar_does_not_know_is_quiet(repo):
    repo.base({"a.py": "A = 1\n"}).change({"a.py": "A = user?.name ?? 'a (b'\n"})
    verdict = repo.check(title=TITLE)
    assert verdict.facts.code.misread_lines(verdict.files[0]) == [1]
    assert "code-lost" not in {finding.rule for finding in verdict.findings}


def test_data_is_read_as_its_tools_read_it(judged):
    before = {"tsconfig.json": "{}\n", "a.json": "{}\n", "chart.yml": "a: 1\n", "b.yml": "a: 1\n", "bad.json": "{\n"}
    after = {
        "tsconfig.json": '{"files": ["a",],}\n',
        "a.json": '\ufeff{\r\n  // why\r\n  "a": 1\r\n}\r\n',
        "chart.yml": "{{- if .Values.on }}\na: 1\n{{- end }}\n",
        "b.yml": "a: !Ref b\n---\nc: ${{ d }}\n",
        "bad.json": "{{\n",
        "tests/broken.json": "{\n",
    }
    assert judged(before, after) == []


def test_vanished_definitions_are_named(repo):
    [finding] = repo.base({INDEX: HEAD + METHODS}).change({INDEX: RAISED}).findings("code-lost", title=TITLE)
    assert finding.message.startswith("`Index.exact`, `Index.prefix`, `Index.suffix` and `Index.fuzzy` are gone")
    assert (str(finding.level), finding.evidence[0].line) == ("warn", 6)


STEPS = "".join(f"    total += step{n}(total)\n" for n in range(4))
SCRIPT = "".join(f"install tool{n}\n" for n in range(20))


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        (INDEX, HEAD + METHODS, None),
        (INDEX, HEAD + METHODS, "\n"),
        ("sums.py", f"def f(total):\n{STEPS}", "def f(total):\n    pass\n"),
        ("docs/guide.md", GUIDE, "# Guide\n\nSet the limit to 20.\n"),
        (
            "sums.py",
            f"def f(total):\n{STEPS}    log()\n",
            f"def f(total):\n{STEPS.replace('    ', '    # ')}    log()\n",
        ),
        ("docs/guide.md", GUIDE, None),
        ("setup.sh", "set -e\n" + SCRIPT, "set -e\n"),
    ],
)
def test_content_that_vanishes_warns_unless_it_is_asked_for(repo, judged, path, before, after):
    assert judged({path: before}, {path: after}) == [f"warn {path}"]
    assert repo.findings("code-lost", title="Remove the newsletter")
    assert not repo.findings("code-lost", title=f"Remove most of {path}")
    assert not repo.findings("code-lost", title="Delete dead code")


def test_moved_code_and_text_are_quiet(judged):
    after = {INDEX: RAISED, "shop/lookup.py": "class Lookup:" + METHODS, "guide.md": "# Guide\n", "steps.md": GUIDE}
    assert judged({INDEX: HEAD + METHODS, "guide.md": GUIDE, "steps.md": "# Steps\n"}, after) == []


def test_code_whose_users_go_too_is_quiet(judged):
    helpers = f"def outer(total):\n    total += 1\n    return inner(total)\n\n\ndef inner(total):\n{STEPS}"
    before = {"helpers.py": "A = 1\n" + helpers, "main.py": "import helpers\n\nLIMIT = helpers.outer(1)\n"}
    assert judged(before, {"helpers.py": "A = 1\n", "main.py": "LIMIT = 20\n"}) == []


def test_dead_code_that_a_large_change_sheds_is_quiet(judged):
    before = {INDEX: HEAD + "\n    def spare(self):\n        self.rows.clear()\n        return self\n"}
    assert judged(before, {INDEX: RAISED, "docs/guide.md": GUIDE}) == []


def test_a_blank_new_file_warns_unless_its_name_is_its_purpose(judged):
    names = ["a/__init__.py", "a/.gitkeep", "a/py.typed", ".nojekyll", "a/mod.rs", "tests/data/none.json", "empty.css"]
    assert judged({}, dict.fromkeys(names, "") | {"a/limits.py": "\n"}) == ["warn a/limits.py"]


def test_only_a_person_who_names_the_file_or_definition_answers_it(repo):
    repo.base({INDEX: HEAD + METHODS}).change({INDEX: RAISED})

    def is_reported(*patterns):
        return bool(repo.findings("code-lost", title=TITLE, allowances=tuple(Allowance(p, "lead") for p in patterns)))

    assert repo.findings("code-lost", title=TITLE, body=scope(INDEX))
    assert is_reported("shop/**")
    assert is_reported(f"{INDEX}::Index.fuzzy")
    assert not is_reported(INDEX)
    assert not is_reported(f"{INDEX}::Index")


PIECES = [OPEN, MIDDLE, CLOSE, "# ... rest unchanged\n", "```\n", '"""\n', "def f(\n", "a: [\n", "é…\n", "\n", METHODS]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@given(st.sampled_from(["a.py", "a.md", "a.json", "a.yml", "a.toml", "a.sh", "a.vue", "a"]), TEXTS, TEXTS)
def test_any_edit_gives_at_most_one_finding_and_only_a_certain_one_blocks(path, before, after):
    old, new = Side(path, FILE_MODE, "1" * 40, before), Side(path, FILE_MODE, "2" * 40, after)
    file = FileChange(path, old, new, _replacement(before, after), after.count("\n"), before.count("\n"), kind_of(path))
    facts = Facts(Change("a", "b", "b", (file,)), context=Context(title=TITLE), code=ChangedCode([file]))
    found = list(lost.check(facts))
    assert len(found) <= 1
    assert all(finding.blocks == bool(finding.confidence) and finding.evidence for finding in found)
