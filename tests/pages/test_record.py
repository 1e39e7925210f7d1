"""The track record: what each pull request adds, the figures, and the proposals."""

import subprocess
from collections import Counter

import pytest

from scopegate.model.context import Account, Allowance, Approval
from scopegate.model.policy import PolicySource
from scopegate.policy.load import PolicyError, load_policy
from scopegate.record.figures import Share, figures_of
from scopegate.record.proposals import Proposer
from scopegate.record.pull import PullHistory, week_of
from scopegate.record.result import Flag, RecordedVerdict, result_of
from tests.repo import POLICY, scope

BOT = Account("renovate[bot]", 1, bot=True)


def push(head, *flags, who="bot:renovate", verified=True, areas=()):
    unaided = all(flag.level == "warn" for flag in flags)
    return RecordedVerdict(head, who, verified, "source", unaided, False, flags, areas, ())


def flag(rule="protected-path", level="review", digest="same"):
    return Flag(rule, level, digest, "deps/**")


def pulls(*results, merged=True, times=1):
    pull = PullHistory(0, results[0])
    for result in results:
        pull = pull.after(result)
    return [pull._replace(merged=merged)] * times


def tally(*results, **options):
    return sum((pull.tally() for pull in pulls(*results, **options)), Counter())


def load(text):
    try:
        return load_policy(PolicySource(text.encode()))
    except PolicyError:
        return None


def proposed(pulls, policy=""):
    return Proposer(policy, load, lambda: pulls).proposals(sum((pull.tally() for pull in pulls), Counter()))


def entries(pulls, policy=""):
    return [proposal.entry for proposal in proposed(pulls, policy)]


@pytest.mark.parametrize(
    ("title", "task"),
    [
        ("docs: explain scopes", "docs"),
        ("Fix a typo in the guide", "docs"),
        ("Add missing tests for the cart", "tests"),
        ("chore(deps): bump slugs", "dependencies"),
        ("Rank accented queries, with tests", "source"),
        ("Lock out failed logins", "sensitive"),
    ],
)
def test_a_task_is_classed_by_its_ask_whatever_the_change_touches(repo, title, task):
    assert result_of(repo.change({"src/auth/login.py": "A = 1\n"}).check(title=title)).task == task


def test_a_later_title_or_mark_moves_no_pull_request_and_each_author_has_a_total():
    counts = tally(push("a", flag()), push("b", who="no agent mark")._replace(task="docs"))
    counts += tally(push("a")._replace(task="tests"))
    rows = [(row.who, row.task, row.total.first) for row in figures_of(counts, {}).series]
    assert rows == [
        ("bot:renovate", "all tasks", (1, 2)),
        ("bot:renovate", "tests", (1, 1)),
        ("bot:renovate", "source", (0, 1)),
    ]


def test_a_pass_that_took_a_person_is_not_a_pass(repo):
    [finding] = repo.change({"a.txt": "x"}).findings("out-of-scope", body=scope("src/**"))
    for help in ({"approvals": (Approval(finding.code, "lead"),)}, {"allowances": (Allowance("a.txt", "lead"),)}):
        result = result_of(repo.check(body=scope("src/**"), **help))
        assert (result.unaided, result.approved) == (False, True)


@pytest.mark.parametrize(
    ("pushes", "first", "three"),
    [
        ([push("a")], 1, 1),
        ([push("a", flag()), push("a")], 0, 0),
        ([push("a"), push("a", flag())], 1, 1),
        ([push("a", flag()), push("a", flag()), push("b", flag()), push("c")], 0, 1),
        ([push("a", flag()), push("b", flag()), push("c", flag()), push("d")], 0, 0),
    ],
)
def test_pushes_are_counted_by_head(pushes, first, three):
    total = figures_of(tally(*pushes), {}).overall.total
    assert (total.pulls, total.first.part, total.three.part) == (1, first, three)


@pytest.mark.parametrize(
    ("last", "merged", "fate"),
    [
        (push("a"), True, "unchanged"),
        (push("rebased", flag()), True, "unchanged"),
        (push("b", flag(digest="other")), True, "reworked"),
        (push("b"), True, "heeded"),
        (push("a", flag()), False, "heeded"),
        (push("a", flag()), None, "open"),
    ],
)
def test_what_became_of_a_block(last, merged, fate):
    keys = tally(push("a", flag()), last, merged=merged)
    assert [key[-1] for key in keys if key[0] == "rule"] == [fate]


def test_wilson_bounds_match_the_textbook():
    assert [round(Share(*share).at_least, 4) for share in ((81, 263), (15, 148), (0, 20), (1, 29))] == [
        0.2553,
        0.0624,
        0,
        0.0061,
    ]


def test_weeks_begin_on_monday():
    assert week_of(1_704_067_200) == week_of(1_704_671_999) == 1_704_067_200  # 1 to 7 January 2024


def test_a_rule_is_noisy_only_on_enough_evidence():
    assert [figures_of(tally(push("a", flag()), times=n), {}).rules[0].noisy for n in (9, 10)] == [False, True]


def test_trust_needs_a_sample_a_bound_and_a_verified_author():
    approved = push("a", flag())
    trust = "trust: [{who: ['bot:renovate'], paths: ['deps/**'], levels: {protected-path: warn}}]"
    assert entries(pulls(approved, times=20)) == [trust]
    assert entries(pulls(approved, times=20), trust) == []
    assert entries(pulls(approved, times=19)) == []
    assert entries(pulls(approved, times=27) + pulls(approved, merged=False, times=3)) == []
    assert entries(pulls(push("a", flag(), verified=False), times=20)) == ["levels: {protected-path: warn}"]


def test_guards_are_never_loosened():
    assert entries(pulls(push("a", flag("secret", "forbid"), flag("gate-config")), times=500)) == []


def test_a_heeded_warning_and_a_narrow_agent_are_tightened():
    record = pulls(push("a", flag("stray-file", "warn")), push("b", areas=("/README.md", "docs/**")), times=30)
    found = entries(record)
    assert found == [
        "lanes: [{who: ['bot:renovate'], allow: ['/README.md', 'docs/**']}]",
        "levels: {stray-file: review}",
    ]
    assert entries(record, "\n".join(found)) == []


def test_a_warning_gets_no_credit_for_what_a_block_forced():
    assert entries(pulls(push("a", flag("hub-change", "warn"), flag("out-of-scope")), push("b"), times=30)) == []


def applied(repo, policy, proposal):
    """Put a proposal's diff on the base, as a person would."""
    repo.git("checkout", "--quiet", "main")
    subprocess.run(["git", "apply"], cwd=repo.root, input=proposal.diff(policy, POLICY), text=True, check=True)
    return repo.base({POLICY: (repo.root / POLICY).read_text()})


def test_a_proposal_s_diff_applies_and_does_what_it_says(repo):
    policy = 'protected: ["it\'s {here}/**"]\ntrust:\n- {who: ["@lead"], levels: {oversized: note}}'
    verdict = repo.base({POLICY: policy}).change({"it's {here}/a.txt": "x"}).check(author=BOT)
    _, trust = proposed(pulls(result_of(verdict), times=20), policy)
    assert (verdict.outcome, trust.replayed) == (
        "blocked",
        "Of the last 20 pull requests, it would have changed a level in 20.",
    )
    assert applied(repo, policy, trust).check(author=BOT).outcome == "warn"


def test_a_level_that_is_set_for_agents_is_lowered_where_it_is_set(repo):
    policy = "levels:\n  oversized: note\nagents:\n  levels: {tests-missing: review}  # strict\n"
    claude = Account("claude[bot]", 209825114, bot=True)
    verdict = (
        repo.base({POLICY: policy, "src/a.py": "A = 1\n", "tests/test_a.py": ""})
        .change({"src/a.py": "A = 2\n"})
        .check(author=claude)
    )
    [looser] = [each for each in proposed(pulls(result_of(verdict), times=20), policy) if not each.tighter]
    assert (verdict.outcome, looser.text) == ("blocked", policy.replace("review", "warn"))
    assert applied(repo, policy, looser).check(author=claude).outcome == "warn"


def test_lowering_a_rule_for_agents_turns_it_on_for_nobody_else():
    record = pulls(push("a", flag("scope-missing"), who="agent:claude"), times=20)
    assert entries(record, "agents: {levels: {scope-missing: review}}") == ["agents: {levels: {scope-missing: warn}}"]


def test_nothing_is_proposed_that_a_layer_would_undo(repo):
    repo.base({POLICY: "include: [deps/scopegate.yml]\n", "deps/scopegate.yml": "protected: ['*.txt']\n"})
    (held,) = result_of(repo.change({"deps/a.txt": "x"}).check()).flags
    assert entries(pulls(push("a", held._replace(is_layered=False)), times=30))
    assert not entries(pulls(push("a", held), times=30))
