"""A floor, an included policy, `agents` and a later `--policy` can only tighten."""

import json
import random

import pytest

from scopegate import limits
from scopegate.adoption.examples import filled
from scopegate.model.context import Account, Approval, Context, OtherPull, Touch
from scopegate.model.level import Level
from scopegate.model.policy import PolicySource
from scopegate.model.request import Request
from scopegate.policy.load import PolicyError, load_policy
from scopegate.report.summary import next_step
from tests.repo import POLICY, Repo

OWNER_URL = "https://github.com/example/.github"
TEAM = "mail/scopegate.yml"
INCLUDE = "include: ['*/scopegate.yml']\n"
DEVIN = Account("devin-ai-integration[bot]", 158243242, bot=True)
VIEW = "@login_required\ndef view(request):\n    return request\n"
BASE = {
    "mail/send.py": "def send():\n    return 1\n",
    "mail/views.py": VIEW,
    "mail/test_send.py": "def test_send():\n    assert 1\n\n\ndef test_again():\n    assert 2\n",
    "search/rank.py": "def rank():\n    return 1\n",
    **{f"search/user{n}.py": "from search.rank import rank\n\nrank()\n" for n in range(12)},
}
CHANGE = {
    "mail/send.py": "def send():\n    print(1)\n    return 2\n",
    "mail/views.py": VIEW.replace("login_required", "cached_page"),
    "mail/test_send.py": "def test_send():\n    assert 1\n",
    "mail/settings.py": filled("TOKEN = 'ghp_<<36>>'\n"),
    "search/rank.py": "def rank():\n    print(1)\n    return 2\n",
    "search/table.py": "".join(f"VALUE_{n} = compute({n}, 'x{n * n}') + other_{n}\n" for n in range(1000)),
}
# An author whom a policy can trust, on a branch that it can call a promotion.
CONTEXT = Context("https://github.com/example/shop", title="Tune mail", author=DEVIN, branch="dev", base_branch="main")


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    """A change that runs into many rules."""
    return Repo(tmp_path_factory.mktemp("wide")).base(BASE).change(CHANGE)


def owner(floor):
    return PolicySource(f"floor: {floor}\n".encode(), POLICY, "f" * 40, OWNER_URL)


def under(repo, own="", floor=None, context=CONTEXT):
    policy = PolicySource(own.encode(), "own.yml")
    verdict = repo.evaluate(Request("main", "pr", context=context, policy=policy, owner_policy=floor and owner(floor)))
    assert not verdict.failure, verdict.failure
    return verdict


def held(verdict):
    return {(finding.rule, finding.path) for finding in verdict.blocking}


def places(finding):
    return [(each.path, each.line) for each in finding.evidence]


FORBIDS = ("{forbidden: ['mail/send.py']}", "forbidden-path")
PRINTS = ("{rules: [{id: no-print, level: forbid, kinds: source, added: 'print', message: No.}]}", "no-print")


@pytest.mark.parametrize(
    ("floor", "rule", "own"),
    [
        (*FORBIDS, "mode: advise"),
        (*FORBIDS, "levels: {forbidden-path: off}"),
        (*FORBIDS, "trust: [{who: 'agent:*', levels: {forbidden-path: off}}]"),
        (*FORBIDS, "forbidden: ['mail/**', '!mail/send.py']"),
        (*FORBIDS, "promotions: [{from: dev, to: main}]"),
        (*PRINTS, "rules: [{id: no-print, level: off, added: 'print', message: Yes.}]"),
        (*PRINTS, "generated: ['**']"),
        ("{levels: {secret: forbid}}", "secret", "levels: {secret: off}"),
        ("{levels: {test-removed: forbid}}", "test-removed", "generated: ['**']"),
        ("{levels: {hub-change: forbid}}", "hub-change", "hubs: {top_percent: 0}"),
        ("{size: {review: {lines: 100}}}", "oversized", "generated: ['**']\nsize: {review: {lines: 99999}}"),
        ("{approvals: {require: [{rules: test-removed}]}}", "test-removed", "generated: '**'\nmode: advise"),
        ("{approvals: {require: [{rules: hub-change}]}}", "hub-change", "hubs: {top_percent: 0}"),
        ("{approvals: {require: [{paths: send.py}]}}", "protected-path", "promotions: [{from: dev, to: main}]"),
        ("{scope: {set_by: person}}", "scope-missing", "scope: {set_by: anyone}\nlevels: {scope-missing: off}"),
        ("{score: {review: 30}}", "blast-score", "generated: ['**']\nscore: {warn: 100}"),
        ("{lanes: [{who: 'agent:*', allow: 'search/**'}]}", "out-of-scope", "lanes: [{who: 'agent:*', allow: '**'}]"),
        ("{agents: {forbidden: ['mail/**']}}", "forbidden-path", "agents: {levels: {forbidden-path: off}}"),
    ],
)
def test_no_key_lifts_the_floor(wide, floor, rule, own):
    plain = {(each.path, each.level) for each in under(wide, "", floor).blocking if each.rule == rule}
    verdict = under(wide, own, floor)
    assert plain
    assert {(each.path, each.level) for each in verdict.blocking if each.rule == rule} >= plain
    assert (verdict.outcome, verdict.exit_code) == ("blocked", 1)


def test_a_repository_s_hubs_do_not_narrow_the_floor_s_collisions(wide):
    elsewhere = Touch("search/rank.py", lines=("other lines",))
    context = CONTEXT._replace(others=(OtherPull(7, "Rank", "https://example.com/7", (elsewhere,)),))
    verdict = under(wide, "hubs: {top_percent: 0}", "{levels: {collision: review}}", context)
    assert ("collision", "search/rank.py") in held(verdict)


@pytest.mark.parametrize("own", ["", "hubs: {top_percent: 0, min_importers: 999}", "known: {guards: [cached_page]}"])
def test_the_floor_s_score_is_the_default_one_whatever_the_repository_sets(wide, own):
    usual = under(wide).score.value
    (finding,) = (each for each in under(wide, own, "{score: {review: 1}}").blocking if each.rule == "blast-score")
    assert finding.figures == (usual,)


def test_hubs_and_the_brief_know_a_team_s_hubs(repo):
    repo.base(BASE | {POLICY: INCLUDE, TEAM: "hubs: {paths: ['*.py', '!test_*', '!views.py']}\n"})
    assert [hub["path"] for hub in repo.json("hubs")] == ["search/rank.py", "mail/send.py"]
    assert f"the layers in `{TEAM}`" in repo.run("hubs").stdout
    assert "mail/send.py (0 importers)" in repo.run("brief").stdout


def test_a_floor_that_sets_a_level_brings_the_default_bounds(wide):
    lax = "size: {warn: {files: 999, lines: 99999}, review: {files: 999, lines: 99999}}"
    assert "oversized" not in {each.rule for each in under(wide, lax, "{protected: x}").all_findings}
    assert "oversized" in {each.rule for each in under(wide, lax, "{levels: {oversized: warn}}").all_findings}


def test_a_name_that_a_repository_calls_a_guard_does_not_count_for_the_floor(wide):
    lax = "known: {guards: [cached_page]}"
    assert "guard-removed" not in {each.rule for each in under(wide, lax).all_findings}
    assert "guard-removed" in {each.rule for each in under(wide, lax, "{levels: {guard-removed: warn}}").all_findings}


def test_gitattributes_do_not_lift_the_floor_and_its_own_generated_does(repo):
    repo.base({".gitattributes": "* linguist-generated\n"}).change({"a.py": CHANGE["search/table.py"]})
    assert held(under(repo, floor="{size: {review: {lines: 100}}}")) == {("oversized", None)}
    assert not held(under(repo, floor="{size: {review: {lines: 100}}, generated: ['a.py']}"))


def test_a_floor_holds_only_what_it_says(wide):
    verdict = under(wide, "mode: advise", FORBIDS[0])
    assert held(verdict) == {("forbidden-path", "mail/send.py")}
    (finding,) = verdict.blocking
    assert finding.message == "The owner's floor forbids `mail/send.py`."
    assert finding.evidence[-1].url == f"{OWNER_URL}/blob/{'f' * 40}/{POLICY}#L1"
    assert "advise mode, which does not lift 1 finding under the owner's floor" in next_step(verdict)
    overridden = CONTEXT._replace(approvals=(Approval(finding.code, "admin", override=True),))
    assert under(wide, "mode: advise", FORBIDS[0], overridden).outcome == "warn"


def test_a_floor_s_requirement_gives_a_rule_no_level_outside_its_paths(wide):
    floor = "{approvals: {require: [{rules: secret, paths: 'search/**'}]}}"
    assert "secret" not in {each.rule for each in under(wide, "levels: {secret: off}", floor).all_findings}


def test_a_floor_s_exceptions_relax_only_the_floor(wide):
    floor = "{protected: ['mail/send.py'], trust: [{who: 'agent:*', levels: {protected-path: off}}]}"
    assert ("protected-path", "mail/send.py") not in held(under(wide, "", floor))
    assert ("protected-path", "mail/send.py") in held(under(wide, "protected: ['send.py']", floor))


def test_a_floor_on_trial_warns_of_what_it_would_hold(repo):
    repo.change({"a.txt": "a\n", "b.txt": "b\n"})
    floor = "{mode: advise, forbidden: ['*.txt']}"
    verdict = under(repo, floor=floor)
    assert (verdict.outcome, verdict.findings[0].rule) == ("warn", "forbidden-path")
    assert verdict.findings[0].evidence[-1].note.endswith("once enforced, it makes this forbid")
    (finding,) = under(repo, "levels: {forbidden-path: review}\nforbidden: [a.txt]", floor).blocking
    assert (finding.path, finding.level) == ("a.txt", Level.REVIEW)
    assert not under(repo, "levels: {forbidden-path: forbid}", floor).blocking


@pytest.mark.parametrize(("floor", "status"), [("{forbidden: x}", 2), ("{mode: advise, forbidden: x}", 0)])
def test_advise_does_not_pass_an_error_over_an_enforced_floor(repo, floor, status):
    repo.base({POLICY: "mode: advise\n"}).change({"a.txt": "a\n"})
    context = Context(body="x" * (limits.BODY_CHARACTERS + 1))
    verdict = repo.evaluate(Request("main", "pr", context=context, owner_policy=owner(floor)))
    assert (verdict.outcome, verdict.exit_code) == ("error", status)


@pytest.mark.parametrize("own", ["mode: advise\n", None])
def test_an_invalid_floor_is_an_error_that_no_change_to_the_repository_mends(repo, own):
    repo.base({POLICY: own} if own else {}).change({POLICY: "mode: advise\nprotected: [a]\n"})
    verdict = repo.evaluate(Request("main", "pr", owner_policy=owner("{forbiden: [a]}")))
    assert verdict.exit_code == 2
    assert f"{OWNER_URL}, is not valid:\n  line 1: There is no key `floor.forbiden`" in verdict.failure.message


def test_a_floor_that_lost_its_indentation_is_an_error():
    with pytest.raises(PolicyError, match="line 1: `floor` is empty"):
        load_policy(PolicySource(b"floor:\nforbidden: [a]\n"))
    assert not load_policy(PolicySource(b"floor:\n#  forbidden: [a]\nprotected: [b]\n")).layers


def test_the_floor_holds_while_the_repository_s_policy_is_mended(repo):
    repo.base({POLICY: "forbiden: [a]\n"}).change({POLICY: "forbidden: [a]\n"})
    verdict = repo.evaluate(Request("main", "pr", owner_policy=owner("{forbidden: ['.github/**']}")))
    assert held(verdict) == {("forbidden-path", POLICY), ("gate-config", POLICY)}


def test_a_later_policy_adds_to_the_first(repo):
    repo.change({"a.txt": "a\n", "b.txt": "b\n"})
    texts = {"one.yml": "forbidden: [a.txt]", "two.yml": "levels: {forbidden-path: off}\n\nprotected: [b.txt]"}
    report = repo.write(texts).json("check", "--head", "pr", "--policy", "one.yml", "--policy", "two.yml")
    assert [
        (each["level"], each["evidence"][-1]["path"], each["evidence"][-1]["line"]) for each in report["findings"][:2]
    ] == [
        ("forbid", "one.yml", 1),
        ("review", "two.yml", 3),
    ]
    assert "both read standard input" in repo.run("check", "--policy", "-", "--policy", "-").stdout


@pytest.mark.parametrize(
    ("team", "expected"),
    [
        ("protected: ['*.py']", {("protected-path", path) for path in CHANGE if path.startswith("mail/")}),
        ("protected: ['/send.py', 'search/**', 'mail/**']", {("protected-path", "mail/send.py")}),
        ("forbidden: ['send.py::send']", {("forbidden-path", "mail/send.py")}),
        ("rules: [{id: quiet, level: review, added: print, message: No.}]", {("quiet", "mail/send.py")}),
        ("rules: [{id: a, level: review, paths: send.py, requires: rank.py, message: No.}]", {("a", "mail/send.py")}),
        ("rules: [{id: a, level: review, paths: send.py, requires: views.py, message: No.}]", set()),
        ("lanes: [{who: 'agent:*', allow: ['*.py', '!views.py']}]", {("out-of-scope", "mail/views.py")}),
        ("agents: {forbidden: [views.py]}", {("forbidden-path", "mail/views.py")}),
        ("scope: {set_by: person}", {("scope-missing", None)}),
        ("size: {review: {lines: 100}}", set()),
        ("size: {review: {lines: 2}}", {("oversized", None)}),
        ("hubs: {paths: [send.py]}\nlevels: {hub-change: review}", {("hub-change", "mail/send.py")}),
    ],
)
def test_an_included_policy_holds_in_its_folder_alone(wide, team, expected):
    layers = (PolicySource(team.encode(), TEAM, role="include"),)
    verdict = wide.evaluate(Request("main", "pr", context=CONTEXT, policy=PolicySource(layers=layers)))
    assert held(verdict) - held(under(wide)) == expected


def test_teams_with_the_same_bounds_each_keep_their_hubs(wide):
    text = b"hubs: {min_importers: 3}\nlevels: {hub-change: review}"
    layers = tuple(PolicySource(text, f"{team}/scopegate.yml", role="include") for team in ("search", "mail"))
    policy = PolicySource(b"hubs: {top_percent: 0}", layers=layers)
    assert ("hub-change", "search/rank.py") in held(wide.evaluate(Request("main", "pr", policy=policy)))


def test_includes_are_read_from_the_base_and_cited(repo):
    nested = "mail/smtp/rules.yml"
    repo.base({POLICY: INCLUDE, TEAM: "include: [smtp/rules.yml]\n", nested: "\nlevels: {litter: review}\n"})
    repo.change(
        {nested: "", "Mail/smtp/a.py.bak": "a\n", "mail/b.py.bak": "b\n", "new/scopegate.yml": "protected: [a]"}
    )
    verdict = repo.check()
    assert held(verdict) == {
        ("gate-config", nested),
        ("gate-config", "new/scopegate.yml"),
        ("litter", "Mail/smtp/a.py.bak"),
    }
    (litter,) = (finding for finding in verdict.blocking if finding.rule == "litter")
    assert litter.evidence[-1].url == f"https://github.com/example/shop/blob/{repo.sha('main')}/{nested}#L2"


def test_a_team_follows_the_repository_s_mode_unless_it_enforces(repo):
    repo.base({POLICY: f"mode: advise\n{INCLUDE}", TEAM: "protected: ['*.py']\n"}).change({"mail/a.py": "A = 1\n"})
    assert repo.check().outcome == "warn"
    assert repo.base({TEAM: "mode: enforce\nprotected: ['*.py']\n"}).check().outcome == "blocked"


def test_the_repository_s_levels_raise_a_team_s_findings_and_never_lower_them(repo):
    repo.base({TEAM: "protected: ['*.py']\n"}).change({"mail/a.py": "A = 1\n"})
    for level, expected in (("forbid", Level.FORBID), ("off", Level.REVIEW)):
        repo.base({POLICY: f"{INCLUDE}levels: {{protected-path: {level}}}\n"})
        assert [finding.level for finding in repo.findings("protected-path")] == [expected]


def test_a_wildcard_passes_over_the_policy_that_holds_it(repo):
    repo.base({POLICY: "include: ['**/scopegate.yml']\n", TEAM: "protected: ['*.py']\n".encode("utf-16")})
    assert held(repo.change({"mail/a.py": "A = 1\n"}).check()) == {("protected-path", "mail/a.py")}


@pytest.mark.parametrize(
    ("files", "path", "said"),
    [
        (
            {POLICY: "include:\n- mail/*.yml\n- post/*.yml\n"},
            POLICY,
            "line 3: The include `post/*.yml` matches nothing",
        ),
        ({POLICY: f"\ninclude: [{POLICY}]\n"}, POLICY, f"line 2: The include `{POLICY}` loops"),
        ({TEAM: "include: [scopegate.yml]\n"}, TEAM, "line 1: The include `scopegate.yml` loops"),
        ({TEAM: "include: [b.yml]\n", "mail/b.yml": "\ninclude: ['scopegate.yml']"}, "mail/b.yml", "line 2: The inc"),
        ({TEAM: "include: [mail/b.yml]\n", "mail/b.yml": ""}, TEAM, "Patterns here start at `mail`"),
        ({TEAM: "protected: ['../search/**']\n"}, TEAM, "line 1: `../search/**` can match nothing"),
        ({TEAM: "protcted: [a]\n"}, TEAM, "line 1: There is no key `protcted`"),
        ({TEAM: "\nmode: advise\n"}, TEAM, "line 2: `mode: advise` would loosen"),
        ({TEAM: "levels:\n  secret: warn\n"}, TEAM, "line 2: `secret: warn`, below `forbid`, would loosen"),
        ({TEAM: "generated: ['**']\n"}, TEAM, "line 1: `generated` would loosen"),
        ({TEAM: "trust: [{who: '@a', levels: {secret: review}}]\n"}, TEAM, "line 1: `trust` would loosen"),
        ({TEAM: "size: {review: {lines: 9000}}\n"}, TEAM, "`size.review.lines: 9000`, beyond 4000, would loosen"),
        ({TEAM: "hubs: {top_percent: 1}\n"}, TEAM, "`hubs.top_percent: 1`, beyond 2, would loosen"),
        ({TEAM: "approvals: {author: always}\n"}, TEAM, "`approvals.author: always` would loosen"),
        ({TEAM: "approvals: {override: ['@a']}\n"}, TEAM, "line 1: `approvals.override`, where the policy lets only"),
        (
            {POLICY: f"{INCLUDE}approvals: {{requester: never}}", TEAM: "approvals: {requester: always}"},
            TEAM,
            "line 1: `approvals.requester: always` would loosen",
        ),
        (
            {POLICY: f"{INCLUDE}scope: {{set_by: person}}", TEAM: "scope: {set_by: anyone}"},
            TEAM,
            "line 1: `scope.set_by: anyone` would loosen",
        ),
        ({TEAM: "verify: [make]\n"}, TEAM, "line 1: `verify` cannot stand in an included policy"),
        ({TEAM: "agents: {mode: advise}\n"}, TEAM, "line 1: `mode` cannot stand in `agents`"),
    ],
)
def test_a_bad_include_is_named_before_and_after_the_merge_and_can_be_mended(repo, files, path, said):
    sound = {POLICY: INCLUDE, TEAM: "protected: [a]\n"}
    repo.base(sound).change(files)
    before = repo.findings("gate-config")[0].message
    assert all(part in before for part in ("Once this is merged, every pull request fails.", path, said))
    repo.git("branch", "-f", "main")
    message = repo.change({"a.txt": "a\n"}).check().failure.message
    assert message.startswith(f"The policy {path} is not valid:")
    assert said in message
    repo.git("reset", "--hard", "main")
    assert {rule for rule, _ in held(repo.change(sound).check())} - {"scope-missing"} == {"gate-config"}


def test_deleting_the_last_included_file_says_that_the_include_then_matches_nothing(repo):
    (finding,) = repo.base({POLICY: INCLUDE, TEAM: "protected: [a]\n"}).change({TEAM: None}).findings("gate-config")
    assert "matches nothing" in finding.message


def test_an_included_link_is_not_followed(repo):
    repo.write({"mail/real.txt": ""}).root.joinpath(TEAM).symlink_to("real.txt")
    repo.change({POLICY: INCLUDE}).git("branch", "-f", "main")
    assert f"{TEAM} is a symbolic link" in repo.change({"a.txt": "a\n"}).check().failure.message


def test_too_many_includes_are_refused(repo, monkeypatch):
    monkeypatch.setattr(limits, "INCLUDED_POLICIES", 2)
    repo.base({POLICY: INCLUDE} | {f"t{n}/scopegate.yml": "" for n in range(3)}).change({"a.txt": "a\n"})
    assert "over the limit of 2 files" in repo.check().failure.message


def test_rules_and_backtest_read_the_includes_of_the_work_tree(repo):
    rule = "rules: [{id: quiet, paths: 'src/**', added: print, message: No., examples: {match: 'print(1)'}}]\n"
    repo.change({"mail/src/a.py": "print(1)\n"}, "Print (#1)").git("branch", "-f", "main")
    repo.write({POLICY: INCLUDE, TEAM: f"{rule}protected: ['src/**', typo]\n"})
    assert f"ok    quiet ({TEAM}, line 1): 1 example" in repo.run("rules", "test").stdout
    assert {"id": "quiet", "level": "warn", "title": "No.", "note": f"under the policy {TEAM}"} in repo.json("rules")
    report = repo.run("backtest").stdout
    assert all(part in report for part in ("protected-path", f"{TEAM}: protected", "typo"))


_RULES = ["secret", "forbidden-path", "protected-path", "out-of-scope", "oversized", "hub-change", "blast-score"]
_RULES += ["guard-removed", "test-removed", "scope-missing", "stray-file", "tests-missing"]
_PATTERNS = ["**", "*.py", "mail/**", "search/**", "send.py", "send.py::send", "views.py", "rank.py"]


def random_settings(chance, keys):
    """Draw some of a policy's keys, each with a value that may be stricter or laxer than the default."""

    def level():
        return str(chance.choice(list(Level)))

    def paths():
        return chance.sample([each for each in _PATTERNS if "::" not in each], 2)

    def levels():
        return {rule: level() for rule in chance.sample(_RULES, 4)}

    looks_for = chance.choice([{"added": "print"}, {"kinds": "source"}, {"requires": "x"}, {"definitions": "send"}])
    values = {
        "mode": chance.choice(["enforce", "advise"]),
        "forbidden": [*chance.sample(_PATTERNS, 2), "!views.py"],
        "protected": chance.sample(_PATTERNS, 2),
        "generated": paths(),
        "hubs": {"paths": paths(), "min_importers": chance.choice([1, 50]), "top_percent": chance.choice([0, 50])},
        "score": {"warn": chance.randrange(100), "review": chance.randrange(100)},
        "size": {chance.choice(["warn", "review"]): {"lines": chance.choice([1, 500, 99999])}},
        "levels": levels(),
        "rules": [{"id": "own", "level": level(), "message": "No.", **looks_for}],
        "known": {"guards": ["cached_page"]},
        "lanes": [{"who": "agent:*", "allow": paths()}],
        "trust": [{"who": "agent:*", "levels": levels()}],
        "promotions": [{"from": "dev", "to": chance.choice(["main", "a", "b"])}],
        "scope": {"set_by": chance.choice(["anyone", "person"])},
        "approvals": {"require": [chance.choice([{"paths": paths()}, {"rules": chance.sample(_RULES, 2)}])]},
        "agents": {"forbidden": paths(), "levels": levels()},
    }
    return {key: values[key] for key in keys or values if chance.random() < 0.4}


def with_a_layer(chance, request):
    """Add a random layer of a random kind."""
    kind = chance.choice(["given", "include", "floor" if not request.owner_policy else "given"])
    if kind == "floor":
        return request._replace(owner_policy=owner(json.dumps(random_settings(chance, ()))))
    keys = ("forbidden", "protected", "rules", "known", "lanes", "scope", "approvals", "agents")
    settings = random_settings(chance, keys if kind == "include" else ())
    if kind == "include":
        settings["levels"] = {chance.choice(_RULES): "forbid"}
    path = f"{chance.choice(['mail', 'search'])}/{chance.randrange(10**6)}.yml"
    return request._replace(
        policy=request.policy.with_layers(PolicySource(json.dumps(settings).encode(), path, role=kind))
    )


def levels_of(findings):
    return {(each.rule, each.path, each.symbol): each.level for each in findings}


def assert_no_lower(after, before):
    assert not {place: level for place, level in levels_of(before).items() if levels_of(after).get(place, 0) < level}


@pytest.mark.parametrize("seed", range(12))
def test_adding_a_layer_never_lowers_a_level_or_lifts_a_block(wide, seed):
    chance = random.Random(seed)
    own = PolicySource(json.dumps(random_settings(chance, ())).encode(), "own.yml")
    request = Request("main", "pr", context=CONTEXT, policy=own)
    before = wide.evaluate(request)
    for _ in range(3):
        after = wide.evaluate(request := with_a_layer(chance, request))
        assert not after.failure, after.failure
        assert_no_lower(after.all_findings, before.all_findings)
        if before.exit_code:
            assert after.exit_code
            assert_no_lower(after.blocking, before.blocking)
        before = after


@pytest.mark.parametrize("seed", range(12))
def test_what_a_floor_holds_it_holds_under_any_policy(wide, seed):
    chance = random.Random(seed)
    floor = json.dumps(random_settings(chance, ()) | {"mode": "enforce"})
    lax = {"mode": "advise", "levels": dict.fromkeys(_RULES, "off")}
    alone = under(wide, json.dumps(lax), floor)
    for _ in range(2):
        verdict = under(wide, json.dumps(random_settings(chance, ())), floor)
        # What the floor requires of a file goes with a finding that the policy already has there.
        carried = {each.path for each in verdict.blocking if each.quorums and each.held_by}
        expected = [each for each in alone.blocking if not (each.rule == "protected-path" and each.path in carried)]
        if alone.exit_code:
            assert verdict.exit_code
            assert_no_lower(verdict.blocking, expected)


def test_a_teams_file_that_is_not_merged_yet_is_sought_in_the_base(repo):
    team = {POLICY: "include: ['mail/scopegate.yml']", "mail/scopegate.yml": "levels: {tests-missing: review}"}
    repo.base({"a.txt": "a"}).change(team)
    assert "reads included files from the base branch" in repo.run("check", "--policy", POLICY).stdout
    assert "review under the policy mail/scopegate.yml" in repo.run("rules").stdout
