"""The track record: what each pull request adds, the figures, and the proposals."""

from collections import Counter

import pytest

from scopegate.model.context import Account, Allowance, Approval
from scopegate.model.policy import Policy, PolicySource
from scopegate.policy.load import load_policy
from scopegate.record.figures import Share, figures_of
from scopegate.record.proposals import proposals
from scopegate.record.pull import PullHistory, week_of
from scopegate.record.result import Flag, RecordedVerdict, result_of
from tests.repo import POLICY, scope

BOT = Account("renovate[bot]", 1, bot=True)


def push(head, *flags, who="bot:renovate", verified=True, areas=()):
    unaided = all(flag.level == "warn" for flag in flags)
    return RecordedVerdict(head, who, verified, "source", unaided, False, flags, areas, ())


def flag(rule="protected-path", level="review", digest="same"):
    return Flag(rule, level, digest, "deps/**")


def tally(*results, merged=True, times=1):
    pull = PullHistory(0, results[0])
    for result in results:
        pull = pull.after(result)
    return Counter(dict.fromkeys(pull._replace(merged=merged).tally(), times))


def entries(counts, policy=""):
    return [proposal.entry for proposal in proposals(counts, load_policy(PolicySource(policy.encode())))]


@pytest.mark.parametrize(
    ("paths", "task"),
    [
        (["docs/a.md", "README.md"], "docs"),
        (["tests/test_a.py", "docs/a.md"], "tests"),
        (["package.json", "yarn.lock"], "dependencies"),
        (["src/a.py", "tests/test_a.py", "package.json"], "source"),
        (["src/a.py", "src/auth/login.py"], "sensitive"),
    ],
)
def test_the_kind_of_task(repo, paths, task):
    assert result_of(repo.change(dict.fromkeys(paths, "{}\n")).check()).task == task


def test_a_pass_that_took_a_person_is_not_a_pass(repo):
    [finding] = repo.change({"a.txt": "x"}).findings("out-of-scope", body=scope("src/**"))
    for help in ({"approvals": (Approval(finding.code, "lead"),)}, {"allowances": (Allowance("a.txt", "lead"),)}):
        result = result_of(repo.check(body=scope("src/**"), **help))
        assert (result.unaided, result.approved) == (False, True)


@pytest.mark.parametrize(
    ("pushes", "first", "three"),
    [
        ([push("a")], 1, 1),
        ([push("a", flag()), push("a")], 1, 1),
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
    trust = "trust:\n  - who: ['bot:renovate']\n    paths: ['deps/**']\n    levels: {protected-path: warn}"
    assert entries(tally(approved, times=20)) == [trust]
    assert entries(tally(approved, times=20), trust) == []
    assert entries(tally(approved, times=19)) == []
    assert entries(tally(approved, times=27) + tally(approved, merged=False, times=3)) == []
    assert entries(tally(push("a", flag(), verified=False), times=20)) == ["levels:\n  protected-path: warn"]


def test_guards_are_never_loosened():
    assert entries(tally(push("a", flag("secret", "forbid"), flag("gate-config")), times=500)) == []


def test_a_heeded_warning_and_a_narrow_agent_are_tightened():
    counts = tally(push("a", flag("stray-file", "warn")), push("b", areas=("/README.md", "docs/**")), times=30)
    found = entries(counts)
    assert found == [
        "lanes:\n  - who: ['bot:renovate']\n    allow: ['/README.md', 'docs/**']",
        "levels:\n  stray-file: review",
    ]
    assert entries(counts, "\n".join(found)) == []


def test_a_warning_gets_no_credit_for_what_a_block_forced():
    assert entries(tally(push("a", flag("hub-change", "warn"), flag("out-of-scope")), push("b"), times=30)) == []


def test_a_pasted_proposal_does_what_it_says(repo):
    policy = 'protected: ["it\'s {here}/**"]\n'
    verdict = repo.base({POLICY: policy}).change({"it's {here}/a.txt": "x"}).check(author=BOT)
    found = proposals(tally(result_of(verdict), times=20), Policy())
    assert (verdict.outcome, len(found)) == ("blocked", 2)
    repo.base({POLICY: policy + "\n".join(proposal.entry for proposal in found)})
    assert repo.check(author=BOT).outcome == "warn"
    assert repo.change({"elsewhere.txt": "x"}).check(author=BOT).outcome == "blocked"
