import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.code.flow import Flow
from scopegate.code.parsed import ParsedFile
from scopegate.code.syntax import span_of
from scopegate.languages import language_of
from tests.repo import POLICY

REFUSAL = "    if note.owner_id != user.id:\n        raise HTTPException(403)\n"
READ = f"def read(id, user):\n    note = load(id)\n{REFUSAL}    return note\n"
OPEN = READ.replace(REFUSAL, "")
TEST = 'def test_a_stranger_reads(client):\n    assert client.get("/notes/1").status_code == 403\n'


def found(repo, before, after, **context):
    return repo.base(before).change(after).findings("guard-removed", **context)


def test_a_finding_names_the_definition_and_the_line(repo):
    (finding,) = found(repo, {"misc/util.py": READ}, {"misc/util.py": OPEN}, title="Remove the needless owner check")
    assert (finding.path, finding.symbol, finding.blocks) == ("misc/util.py", "read", True)
    assert finding.message.startswith("`read` loses the condition `note.owner_id != user.id`")
    assert (finding.evidence[0].line, finding.evidence[0].commit) == (3, repo.sha("main"))


def test_a_removed_guard_fills_the_sensitive_term_of_the_score(repo):
    terms = repo.base({"a.py": READ}).change({"a.py": OPEN}).check().score.terms
    assert [(term.points, term.most) for term in terms if term.name == "sensitive"] == [(10, 10)]


def test_what_a_class_loses_is_told_once(repo):
    code = "[Authorize]\npublic class Keys {\n  public void A() { a(); }\n  public void B() { b(); }\n}\n"
    (finding,) = found(repo, {"Keys.cs": code}, {"Keys.cs": code.removeprefix("[Authorize]\n")})
    assert finding.symbol == "Keys"
    assert finding.message.startswith("`Keys` loses the guard `Authorize`")


def test_a_definition_is_followed_to_another_file(repo):
    other = "def unrelated():\n    return 1\n"
    old, new = (code.replace("return note", "return render(note, layout, theme, locale)") for code in (READ, OPEN))
    (finding,) = found(repo, {"a.py": old + other, "b.py": "X = 1\n"}, {"a.py": other, "b.py": "X = 1\n" + new})
    assert (finding.path, finding.symbol, finding.evidence[0].path) == ("b.py", "read", "a.py")


@pytest.mark.parametrize(
    "after",
    [
        {"a.py": OPEN.replace("load(id)", "fetch(id, user)"), "b.py": READ.replace("read", "fetch")},
        {"a.py": OPEN, "b.py": f"def show(note, user):\n{REFUSAL}    return read(note.id, user)\n"},
        {"a.py": None, "b.py": "X = 2\n"},
    ],
    ids=["callee", "caller", "deleted"],
)
def test_a_check_that_moves_to_another_file_or_goes_with_its_code_is_fine(repo, after):
    assert not found(repo, {"a.py": READ, "b.py": "X = 1\n"}, after)


def test_a_guard_on_a_new_route_excuses_nothing(repo):
    route = '@app.get("/new")\n@login_required\ndef fresh():\n    return 1\n'
    assert [each.blocks for each in found(repo, {"a.py": READ}, {"a.py": OPEN, "b.py": route})] == [True]


def test_a_new_global_guard_leaves_a_doubt(repo):
    after = {"a.py": OPEN, "main.py": "app.add_middleware(AccessMiddleware)\n"}
    assert [each.blocks for each in found(repo, {"a.py": READ}, after)] == [False]


def test_misread_code_never_blocks(repo):
    after = OPEN.replace("    return note", "    x = = 1\n    return note")
    assert [each.blocks for each in found(repo, {"a.py": READ}, {"a.py": after})] == [False]


@pytest.mark.parametrize("path", ["tests/helpers.py", "examples/app.py"])
def test_tests_and_examples_have_no_guards(repo, path):
    assert not found(repo, {path: READ}, {path: OPEN})


@pytest.mark.parametrize(
    "saved", [lambda text: text.replace("\n", "\r\n"), lambda text: "\ufeff" + text, lambda text: "# é…\n" + text]
)
def test_how_a_file_is_saved_makes_no_difference(repo, saved):
    assert [each.blocks for each in found(repo, {"a.py": saved(READ)}, {"a.py": saved(OPEN)})] == [True]


@pytest.mark.parametrize("given", ["user.password", 'user.headers["x-api-key"]', 'user.get("Authorization")'])
def test_a_password_in_a_condition_is_not_repeated(repo, given):
    before = READ.replace("note.owner_id != user.id", f'{given} != "opensesame"')
    (finding,) = found(repo, {"a.py": before}, {"a.py": OPEN})
    assert given.partition('"')[0] in finding.message
    assert "opensesame" not in repr(finding)


@pytest.mark.parametrize(
    ("path", "text", "level"),
    [
        ("middleware.ts", 'export { default } from "next-auth/middleware";\n', "warn"),
        ("deploy/nginx.conf", "auth_request /session;\n", "warn"),
        ("docs/notes.md", "Notes need no auth.\n", "review"),
    ],
)
def test_a_guard_may_move_to_where_it_is_not_read(repo, path, text, level):
    assert [str(each.level) for each in found(repo, {"a.py": READ}, {"a.py": OPEN, path: text})] == [level]


@pytest.mark.parametrize(
    ("call", "level"),
    [
        ("self.authorize(note)", "review"),
        ("ensure_signed_in()", "review"),
        ("card.authorize(total)", "warn"),
        ("database.authenticate()", "warn"),
        ("ensure_write_access(folder)", "warn"),
    ],
)
def test_a_call_that_has_other_senses_does_not_block(repo, call, level):
    before = OPEN.replace("    return", f"    {call}\n    return")
    assert [str(each.level) for each in found(repo, {"a.py": before}, {"a.py": OPEN})] == [level]


def test_a_webhook_is_parsed_without_its_signature(repo):
    hook = "def hook(request):\n    event = {}\n    handle(event)\n"
    before = hook.format("stripe.Webhook.construct_event(request.body, request.headers[NAME], KEY)")
    (finding,) = found(repo, {"a.py": before}, {"a.py": hook.format("json.loads(request.body)")})
    assert (finding.symbol, finding.blocks) == ("hook", False)


def test_a_reversed_test_is_evidence(repo):
    before = {"notes.py": READ, "tests/test_notes.py": TEST}
    (finding,) = found(repo, before, {"notes.py": OPEN, "tests/test_notes.py": TEST.replace("403", "200")})
    assert [(each.path, each.line) for each in finding.evidence] == [("notes.py", 3), ("tests/test_notes.py", 2)]


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        (TEST.replace("403", "200"), ["warn"]),
        (TEST.replace("403", "404"), []),
        (TEST.replace("403", "200").replace("    assert", "    client.log_in(owner)\n    assert"), []),
    ],
)
def test_a_reversed_test_warns_where_no_guard_is_seen(repo, now, expected):
    findings = found(repo, {"a.py": "X = 1\n", "tests/test_a.py": TEST}, {"a.py": "X = 2\n", "tests/test_a.py": now})
    assert [str(each.level) for each in findings] == expected


@pytest.mark.parametrize(
    ("known", "before", "after", "level"),
    [
        ("guards: bouncer", "@bouncer\ndef a():\n    return 1\n", "def a():\n    return 1\n", "review"),
        ("guards: bouncer", "def a():\n    bouncer()\n    return 1\n", "def a():\n    return 1\n", "review"),
        ("exemptions: open_door", "def a():\n    return 1\n", "@open_door\ndef a():\n    return 1\n", "review"),
        (
            "owner_keys: clinic_id",
            "def a():\n    return R.filter(clinic_id=c)\n",
            "def a():\n    return R.all()\n",
            "warn",
        ),
    ],
)
def test_a_team_adds_its_own_names(repo, known, before, after, level):
    assert not found(repo, {"a.py": before}, {"a.py": after})
    repo.base({POLICY: f"known: {{{known}}}\n"})
    assert [str(each.level) for each in repo.findings("guard-removed")] == [level]


CONDITIONS = st.recursive(
    st.sampled_from("abc"),
    lambda inner: st.one_of(
        inner.map("not ({})".format),
        st.builds("({}) {} ({})".format, inner, st.sampled_from(["and", "or"]), inner),
    ),
    max_leaves=6,
)


@given(CONDITIONS, st.booleans())
def test_the_alternatives_of_a_condition_mean_what_it_does(condition, is_negated):
    file = ParsedFile(language_of("a.py"), f"if {condition}:\n    pass\n")
    flow = Flow(file)
    alternatives = flow.alternatives(flow.branches[0].condition, is_negated)
    for values in itertools.product((False, True), repeat=3):

        def holds(code, values=values):
            return eval(code, dict(zip("abc", values, strict=True)))

        split = any(all(holds(file.text_in(span_of(node))) != negated for node, negated in way) for way in alternatives)
        assert split == (holds(condition) != is_negated)


@pytest.mark.parametrize(
    ("path", "code", "expected"),
    [
        ("db/2.up.sql", "\n%s;", [2]),
        ("db/2.down.sql", "%s;", []),
        ("db/migrate/2_a.rb", 'reversible do |way|\n  way.up { execute "%s" }\nend\n', [2]),
        ("db/migrate/2_a.rb", 'reversible do |way|\n  way.down { execute "%s" }\nend\n', []),
        ("notes.py", "# %s\n", []),
        ("setup.sh", "echo done # %s\n", []),
    ],
)
def test_row_security_is_read_on_the_way_up(repo, path, code, expected):
    findings = found(repo, {}, {path: code % "ALTER TABLE notes DISABLE ROW LEVEL SECURITY"})
    assert [each.evidence[0].line for each in findings] == expected
