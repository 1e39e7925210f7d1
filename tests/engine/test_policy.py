import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.model.context import Account
from scopegate.model.level import Level
from scopegate.model.policy import Policy, PolicySource, Size
from scopegate.policy.load import PolicyError, load_policy
from scopegate.policy.schema import PolicyFile
from tests.repo import POLICY, scope

CLEAN = """\
mode: advise
forbidden:
  - 'billing/**'
  - '*.pem'
levels:
  tests-missing: off
hubs:
  min_importers: 5
"""


def load(text):
    return load_policy(PolicySource(text if isinstance(text, bytes) else text.encode()))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace(": ", ":\t"),
        "---\n" + CLEAN + "---\n",
        CLEAN.replace("mode: advise", "Mode: ADVISE").replace("off", "Off").replace("min_", "min-"),
        CLEAN.replace("'billing/**'", "\u2018billing/**\u2019").replace("'*.pem'", "\u201c*.pem\u201d"),
        CLEAN.replace("'billing/**'", "|\n    billing/**"),
        CLEAN + "protected:\nsize:\n  warn:\nlanes: ~\nverify:\n  -\n",
        CLEAN.replace("5", "'5'"),
    ],
)
def test_a_policy_as_people_save_it(text):
    policy = load(text)
    assert (policy.mode, policy.forbidden.texts, policy.hubs.min_importers) == ("advise", ["billing/**", "*.pem"], 5)
    assert policy.levels == {"tests-missing": Level.OFF}


@pytest.mark.parametrize("text", ["{}", "# nothing yet\n", "---\n"])
def test_an_empty_policy_is_the_default(text):
    assert repr(load(text)[2:]) == repr(Policy()[2:])


def test_scalars_stay_as_written():
    assert load("branches: [1.10, no, 2027-13-45, 010]").branches == ("1.10", "no", "2027-13-45", "010")


def test_one_bound_leaves_the_others():
    assert load("size: {review: {files: 100}}").size == (Size(15, 800), Size(100, 4000))


def test_who_is_spelt_one_way():
    policy = load("approvals: {who: ['Acme/Leads', '@Octo', 'renovate[bot]', 'Agent: Devin', CODEOWNERS]}")
    assert policy.approvals.who == ("@acme/leads", "@octo", "bot:renovate", "agent:devin", "codeowners")


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ("forbiden: []", 1, "Did you mean `forbidden`?"),
        ("size:\n  warn:\n    flies: 3", 3, "Did you mean `files`?"),
        ("lanes:\n  - who: a\n    allow: b\n    alow: c", 4, "Did you mean `allow`?"),
        ("levels:\n  hub-chnage: warn", 2, "Did you mean `hub-change`?"),
        ("levels:\n  hub-change: block", 2, "'review'"),
        ("forbidden:\n  - *.pem", 2, "single quotes"),
        ("forbidden:\n  - **/x", 2, "single quotes"),
        ("forbidden:\n  - *pem", 2, "single quotes"),
        ("forbidden:\n  - a/**\n  - !vendor/**", 3, "single quotes"),
        ("forbidden:\n  - a/**\n  - ! vendor/**", 3, "single quotes"),
        ("forbidden: [app/[id]/x]", 1, "single quotes"),
        ("forbidden:\n  - {a,b}.py", 2, "single quotes"),
        ("forbidden:\n  - TODO: x", 2, "single quotes"),
        ("approvals:\n  who: [@org/team]", 2, "single quotes"),
        ('forbidden: ["\\bfoo"]', 1, "single quotes"),
        ("forbidden:\n  - a\n   - b", 2, "Line up"),
        ("mode:\u00a0advise\nforbidden: []", 1, "no-break space"),
        ("```yaml\nmode: advise\n```", 1, "fence"),
        ("forbidden:\n\t- a", 2, "spaces"),
        ("forbidden:\n  \u2022 a/**\n  \u2022 b/**", 1, "own `- ` line"),
        ("forbidden:\n  -a/**\n  -b/**", 1, "own `- ` line"),
        ("forbidden: a/**, b/**", 1, "own `- ` line"),
        ("forbidden: a/**,b/**", 1, "own `- ` line"),
        ("forbidden: a/ b/", 1, "own `- ` line"),
        ("forbidden: .env,.npmrc", 1, "own `- ` line"),
        ("forbidden:\n  Makefile\n  Dockerfile", 2, "Start each with `- `"),
        ("verify:\n  make lint\n  make test", 2, "Start each with `- `"),
        ("forbidden:\n  - billing/**'", 2, "stray quote"),
        ("forbidden: ['billing\\**']", 1, "backslash"),
        ("forbidden: ['^billing/.*']", 1, "regular expression"),
        ("forbidden: |\n  a/\n  b/", 1, "own `- ` line"),
        ("forbidden: ['!a']", 1, "excludes from nothing"),
        ("forbidden: ['src\\a.py']", 1, "backslash"),
        ("forbidden: [a]\nforbidden: [b]", 2, "set twice"),
        ("hubs:\n  min_importers: 1\n  min-importers: 2", 3, "set twice"),
        ("mode: advise\n---\nmode: enforce", 2, "second document"),
        ("score: {warn: high}", 1, "whole number"),
        ("score: {warn: 140}", 1, "100"),
        ("lanes:\n  - allow: [a]", 2, "required"),
        ("approvals: {who: ['two words']}", 1, "names nobody"),
        ("rules:\n  - {id: secret, message: No, paths: [a]}", 2, "taken"),
        ("- forbidden", 1, "key: value"),
        ("a: &x [*x]", 1, "alias"),
        ("a: " + "[" * 2000, 1, "nest"),
        (b"mode: enforce\n# caf\xe9\n", 2, "UTF-8"),
    ],
)
def test_each_problem_has_its_line_and_its_cure(text, line, cure):
    with pytest.raises(PolicyError) as raised:
        load(text)
    assert any(f"line {line}:" in problem and cure in problem for problem in str(raised.value).splitlines()), (
        raised.value
    )


def test_every_problem_is_listed_at_once():
    with pytest.raises(PolicyError) as raised:
        load("mode: loud\nforbiden: []\nlevels: {nope: warn}\nscore: {warn: x}\n")
    assert [problem.split(":")[0].strip() for problem in str(raised.value).splitlines()[1:]] == [
        f"line {n}" for n in (1, 2, 3, 4)
    ]


def test_a_policy_past_the_limit_is_refused():
    with pytest.raises(PolicyError, match="limit"):
        load("#" * 300_000)


def test_the_published_schema_is_current():
    published = Path(__file__).parents[2] / "docs/scopegate.schema.json"
    assert json.loads(published.read_text()) == PolicyFile.model_json_schema(), "run `make schema`"


pieces = [
    "forbidden",
    "levels",
    "rules",
    "lanes",
    "size",
    "warn",
    "id",
    "who",
    ": ",
    "\n",
    "  ",
    "- ",
    "[",
    "]",
    "{",
    "}",
    ",",
    "'",
    "*",
    "!",
    "a",
    "1",
    "?",
    "&",
]


@given(st.lists(st.sampled_from(pieces), max_size=16).map("".join))
def test_any_text_is_a_policy_or_a_clear_error(text):
    try:
        outcome = load(text).mode
    except PolicyError as error:
        outcome = str(error)
    assert outcome == "enforce" or "\n  line " in outcome


@pytest.mark.parametrize("second", [".github/scopegate.yaml", ".github/Scopegate.yml", ".GitHub/scopegate.yml"])
def test_a_second_policy_file_is_an_error_until_a_change_removes_it(repo, second):
    repo.base({POLICY: "", second: "forbidden: [a.txt]"})
    for command in (["check"], ["rules"], ["start", "Ask"]):
        done = repo.run(*command)
        assert (done.returncode, second in done.stdout + done.stderr) == (2, True)
    assert [finding.rule for finding in repo.change({POLICY: None}).check().blocking] == ["gate-config"]


@pytest.mark.parametrize(("link", "target"), [(".github", "meta"), (POLICY, "../meta/scopegate.yml"), (POLICY, "#")])
def test_a_link_in_the_policys_place_waits_for_a_person_and_is_then_an_error(repo, link, target):
    repo.base({"meta/scopegate.yml": "forbidden: [a.txt]"})
    (repo.root / link).parent.mkdir(exist_ok=True)
    (repo.root / link).symlink_to(target)
    assert [finding.path for finding in repo.commit().check().blocking] == [link]
    repo.git("branch", "-f", "main")
    assert f"{link} is a symbolic link" in repo.change({"a.txt": "a\n"}).check().failure.message
    assert f"{link} is a symbolic link" in repo.run("rules", "test").stderr
    repo.change({"a.txt": None, link: None}).change({POLICY: "forbidden: [a.txt]"})
    assert {finding.rule for finding in repo.check().blocking} == {"gate-config"}


def test_a_submodule_in_the_place_of_the_policys_folder_is_an_error(repo):
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},.github")
    repo.git("commit", "-qm", "Add")
    repo.git("branch", "-f", "main")
    assert ".github is a submodule" in repo.check().failure.message


@pytest.mark.parametrize(("files", "outcome"), [({}, "blocked"), ({"docs/a.md": "a\n"}, "pass")])
def test_trust_for_some_paths_needs_a_changed_file(repo, files, outcome):
    repo.base({POLICY: "trust: [{who: ['@dev'], paths: ['docs/**'], levels: {scope-invalid: note}}]"}).change(files)
    assert repo.check(author=Account("dev", 7), body=scope("src\\x")).outcome == outcome


@pytest.mark.parametrize("entry", ["- '{}'", "- {{who: a, allow: '{}'}}"])
def test_braces_cannot_multiply_a_policy_past_its_budget(entry, monkeypatch):
    translated = []
    monkeypatch.setattr("scopegate.policy.fields.translate", lambda text, widely: translated.append(text))
    key = "lanes" if "who" in entry else "forbidden"
    text = "\n".join([f"{key}:", *(entry.format("{a,b}" * 8 + str(n)) for n in range(3000))])
    with pytest.raises(PolicyError, match=r"line \d+: The patterns come to over 300,000 characters[^\n]*$"):
        load_policy(PolicySource(text.encode()))
    assert len(translated) < 150


def test_braces_cannot_multiply_a_scope_past_its_budget(repo):
    patterns = ["{a,b}" * 8 + str(n) for n in range(200)]
    assert "300,000 characters" in repo.check(body=scope(*patterns)).failure.message
    assert "300,000 characters" in repo.run("check", "--allow", *patterns).stdout


def test_an_empty_policy_on_the_command_line_is_a_failed_export(repo):
    assert "is empty" in repo.run("check", "--policy", "-").stdout
    assert repo.run("check", "--policy", os.devnull).returncode == 0


def test_a_no_break_space_after_a_key_is_named():
    with pytest.raises(PolicyError, match="line 2: This line has a no-break space"):
        load_policy(PolicySource("levels:\n  tests-missing:\u00a0off\n".encode()))
