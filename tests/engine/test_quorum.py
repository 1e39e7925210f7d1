"""`approvals.require` and `approvals.requester`, as the engine counts them from a context."""

import json
import re

import pytest

from scopegate.github.ways_out import ways_out
from scopegate.model.context import Approval, Context
from scopegate.model.policy import PolicySource
from scopegate.model.request import Request
from scopegate.policy.load import PolicyError, load_policy
from tests.repo import POLICY, scope

TWO_OF_DATA = "approvals:\n  require:\n    - {paths: ['db/**'], who: ['@acme/data', '@Cy'], count: 2}\n"
FILES = {"db/schema.txt": "one\ntwo\n", "cart/total.py": "TAX = 1\n"}
SCHEMA = {"db/schema.txt": "one\ntwo\nthree\n"}


def changed(repo, policy, files=SCHEMA):
    return repo.base(FILES | {POLICY: policy}).change(files)


def blocking(verdict):
    assert verdict.failure is None, verdict.failure
    return [(finding.rule, finding.path) for finding in verdict.blocking]


def approved_by(repo, *people, **context):
    """The verdict once each person, given as "login" or "login:org/team", has approved all that blocks."""
    codes = [finding.code for finding in repo.check(**context).blocking]
    parts = [person.split(":") for person in people]
    given = tuple(Approval(code, login, teams=tuple(teams)) for login, *teams in parts for code in codes)
    return repo.check(approvals=given, **context)


@pytest.mark.parametrize(
    ("people", "passes"),
    [
        ([], False),
        (["ana:acme/data"], False),
        (["ana:acme/data", "Ana:acme/data"], False),
        (["ana:acme/data", "bo"], False),
        (["ana:acme/data", "bo:acme/web"], False),
        (["ana:acme/data", "bo:cy"], False),
        (["ana:acme/data", "bo:@Acme/Data"], True),
        (["ana:acme/data", "bo", "CY"], True),
    ],
)
def test_a_path_with_no_finding_waits_for_enough_different_people(repo, people, passes):
    verdict = approved_by(changed(repo, TWO_OF_DATA), *people)
    assert blocking(verdict) == ([] if passes else [("protected-path", "db/schema.txt")])


def test_other_paths_need_nobody(repo):
    assert blocking(changed(repo, TWO_OF_DATA, {"cart/total.py": "TAX = 2\n"}).check()) == []


def test_a_file_that_is_held_anyway_gets_no_second_finding(repo):
    changed(repo, TWO_OF_DATA)
    assert blocking(approved_by(repo, "cy", body=scope("cart/**"))) == [("out-of-scope", "db/schema.txt")]
    assert blocking(approved_by(repo, "cy", "ana:acme/data", body=scope("cart/**"))) == []


def test_moving_a_file_out_needs_the_quorum_too(repo):
    changed(repo, TWO_OF_DATA, {"db/schema.txt": None, "cart/schema.txt": FILES["db/schema.txt"]})
    assert blocking(approved_by(repo, "cy")) == [("protected-path", "db/schema.txt")]


@pytest.mark.parametrize("lifting", ["levels: {protected-path: off}", "generated: ['db/**']"])
def test_no_setting_lifts_a_requirement(repo, lifting):
    assert blocking(changed(repo, f"{TWO_OF_DATA}{lifting}\n").check()) == [("protected-path", "db/schema.txt")]


@pytest.mark.parametrize("levels", ["", "levels: {litter: off}\n"])
def test_a_named_rule_waits_even_if_it_would_only_warn_and_paths_narrow_it(repo, levels):
    policy = f"{levels}approvals:\n  require: [{{paths: ['db/**'], rules: [litter], who: '@cy'}}]\n"
    changed(repo, policy, SCHEMA | {"db/schema.txt.bak": "old\n", "cart/total.py.bak": "older\n"})
    assert blocking(approved_by(repo, "bo")) == [("litter", "db/schema.txt.bak")]
    assert blocking(approved_by(repo, "cy")) == []


def test_requirements_add_up_and_one_person_can_count_in_several(repo):
    changed(repo, f"{TWO_OF_DATA}    - {{paths: ['*.txt'], who: '@acme/docs'}}\n")
    assert blocking(approved_by(repo, "cy", "ana:acme/data"))
    assert not blocking(approved_by(repo, "cy", "ana:acme/data:acme/docs"))


def test_the_usual_approvers_are_needed_only_for_what_would_block_anyway(repo):
    changed(repo, f"{TWO_OF_DATA}  who: ['@lead']\n")
    assert not blocking(approved_by(repo, "cy", "ana:acme/data"))
    assert blocking(approved_by(repo, "cy", "ana:acme/data", body=scope("cart/**")))
    assert not blocking(approved_by(repo, "cy", "ana:acme/data", "lead", body=scope("cart/**")))


def test_a_size_keeps_each_approval_while_it_grows_a_little(repo):
    changed(repo, "size: {review: {files: 0}}\napprovals:\n  require: [{rules: oversized, count: 2}]\n")
    (finding,) = repo.check().blocking
    earlier = [Approval("0" * 16, by, rule="oversized", figures=finding.figures) for by in ("ana", "bo")]
    assert [bool(repo.check(approvals=tuple(earlier[:n])).blocking) for n in (1, 2)] == [True, False]


def test_an_override_needs_no_quorum(repo):
    (finding,) = changed(repo, TWO_OF_DATA).check().blocking
    assert not repo.check(approvals=(Approval(finding.code, "admin", override=True),)).blocking


@pytest.mark.parametrize(("setting", "passes"), [("always", True), ("never", False)])
def test_whoever_asked_does_not_count(repo, setting, passes):
    changed(repo, f"{TWO_OF_DATA}  requester: {setting}\n")
    assert (not approved_by(repo, "cy", "ana:acme/data", requesters=("@Ana",)).blocking) == passes


@pytest.mark.parametrize("policy", [TWO_OF_DATA, "scope: {set_by: person}\n"])
def test_an_agent_is_not_told_to_undo_what_only_waits_for_a_person(repo, policy):
    repo.base(FILES | {POLICY: policy}).run("start", "Add a third line to the schema")
    assert repo.write(SCHEMA).run("status").returncode == 0
    repo.run("restore")
    assert repo.read("db/schema.txt") == SCHEMA["db/schema.txt"]
    verdict = repo.commit().check()
    assert (verdict.exit_code, "Send it back" in ways_out(verdict, buttons=True)) == (1, False)


def under_a_floor(repo, floor, **context):
    owners = PolicySource(f"floor: {floor}\n".encode(), repository_url="https://github.com/acme/.github")
    return repo.evaluate(Request("main", "pr", owner_policy=owners, context=Context(**context)))


@pytest.mark.parametrize("lifting", ["mode: advise", "promotions: [{from: pr, to: main}]", "levels: {litter: off}"])
@pytest.mark.parametrize("entry", ["{paths: db/, who: cy}", "{rules: litter, who: cy}"])
def test_a_repository_cannot_lift_the_requirement_of_its_owners_floor(repo, lifting, entry):
    changed(repo, f"{lifting}\n", {"db/schema.txt.bak": "old\n"})
    verdict = under_a_floor(repo, f"{{approvals: {{require: [{entry}]}}}}", branch="pr", base_branch="main")
    assert (verdict.exit_code, [quorum.who for quorum in verdict.blocking[0].quorums]) == (1, [("@cy",)])


def test_a_floor_on_trial_only_warns_of_its_requirement(repo):
    verdict = under_a_floor(changed(repo, ""), "{mode: advise, approvals: {require: [{paths: db/}]}}")
    assert (verdict.outcome, [finding.rule for finding in verdict.findings]) == ("warn", ["protected-path"])


@pytest.mark.parametrize("own", ["approvals: {require: [{paths: '**', who: cy}]}", "approvals: {who: cy}"])
def test_an_included_policy_adds_its_approvers_in_its_own_folder(repo, own):
    root = "include: ['db/scopegate.yml']\nprotected: [db/, cart/]\napprovals: {who: lead}\n"
    repo.base(FILES | {POLICY: root, "db/scopegate.yml": own}).change(SCHEMA | {"cart/total.py": "TAX = 2\n"})
    assert blocking(approved_by(repo, "lead")) == [("protected-path", "db/schema.txt")]
    assert ("protected-path", "db/schema.txt") in blocking(approved_by(repo, "cy"))
    assert not blocking(approved_by(repo, "lead", "cy"))


def test_every_report_says_who_has_approved_and_who_is_needed(repo, tmp_path):
    (finding,) = changed(repo, TWO_OF_DATA).check().blocking
    context = tmp_path / "context.json"
    context.write_text(json.dumps({"approvals": [{"code": finding.code, "by": "ana", "teams": ["acme/data"]}]}))
    for format in ("text", "markdown", "sarif", "html"):
        result = repo.run("check", "--context", context, "--format", format)
        said = re.sub(r"`|</?\w[^<>]*>", "", result.stdout)
        assert result.returncode == 1
        assert "Approved by ana. Still needed: 1 more person from @acme/data and @cy." in said, format
    (shown,) = repo.json("check", "--context", context)["findings"]
    quorum = {"who": ["@acme/data", "@cy"], "count": 2, "approved_by": ["ana"], "missing": 1, "problem": None}
    assert (shown["required"], shown["approval"]) == ([quorum], None)
    assert (shown["evidence"][-1]["path"], shown["evidence"][-1]["line"]) == (POLICY, 3)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{paths: db/**, who: [ana, '@Ana'], count: 2}", "Nobody could meet `count: 2`, because `who` names only 1"),
        ("{paths: db/**, count: 0}", "count` should be greater than or equal to 1"),
        ("{paths: db/**, who: ['bot:renovate']}", "`bot:renovate` can never approve"),
        ("{who: [ana]}", "applies to nothing"),
        ("{rules: [risky-migrations]}", "Did you mean `risky-migration`?"),
        ("{path: db/**}", "Did you mean `paths`?"),
    ],
)
def test_a_requirement_that_cannot_work_is_an_error_with_its_line(entry, message):
    with pytest.raises(PolicyError) as raised:
        load_policy(PolicySource(f"approvals:\n  require:\n    - {entry}\n".encode()))
    assert all(part in str(raised.value) for part in (POLICY, "line 3: ", message))
