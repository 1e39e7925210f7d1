"""Marks only tighten. Only the account relaxes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.facts.authorship import account_in, author_of
from scopegate.model.change import Commit
from scopegate.model.context import Account, Context
from scopegate.policy.rules import packs
from tests.repo import POLICY

PERSON = "Example <dev@example.com>"
DEVIN = Account("devin-ai-integration[bot]", 158243242, bot=True)
U = "@users.noreply.github.com"


def author(message="Change", by=PERSON, committer=PERSON, **context):
    commits = [Commit("a" * 40, PERSON, PERSON, "Later"), Commit("b" * 40, by, committer, message)]
    return author_of(Context(**context), commits)


@pytest.mark.parametrize(
    ("name", "signs"),
    [
        ("claude", {"message": "Fix\n\nCo-Authored-By: Claude Opus <NoReply@anthropic.com>\r\n"}),
        ("claude", {"by": f"claude[bot] <41898282+claude[bot]{U}>"}),
        ("claude", {"body": "Done.\r\n\r\nGenerated with [Claude Code](https://claude.com/claude-code)"}),
        ("claude", {"message": "Fix\n\nAssisted-by: Claude:opus"}),
        ("copilot", {"by": f"copilot-swe-agent[bot] <198982749+Copilot{U}>"}),
        ("copilot", {"message": f"Fix\n\nCo-authored-by: Copilot <223556219+Copilot{U}>"}),
        ("codex", {"branch": "codex/fix-rank"}),
        ("codex", {"title": "[codex] Fix rank"}),
        ("cursor", {"message": "Fix\n\nMade-with: Cursor"}),
        ("devin", {"by": f"Devin AI <devin-ai-integration[bot]{U}>"}),
        ("devin", {"author": DEVIN._replace(id=7)}),
        ("openhands", {"message": "Fix\n\nCo-authored-by: openhands openhands@all-hands.dev"}),
        ("aider", {"committer": "Example (aider) <dev@example.com>"}),
        ("aider", {"message": "Fix\n\nCo-authored-by: aider (anthropic/claude) <aider@aider.chat>"}),
    ],
)
def test_a_mark_names_the_agent_and_verifies_nothing(name, signs):
    found = author(**signs)
    assert (found.agent.name, found.agent.verified) == (name, False)
    assert found.marks == {f"agent:{name}", "agent:*"}
    assert not found.is_surely(found.marks)


@pytest.mark.parametrize(
    "signs",
    [
        {"message": f"Fix\n\nCo-authored-by: Copilot <175728472+Copilot{U}>"},
        {"message": "Fix\n\nCo-authored-by: Copilot <copilot@github.com>"},
        {"message": f"Fix\n\nCo-authored-by: gemini-code-assist[bot] <176961590+gemini-code-assist[bot]{U}>"},
        {"message": "Support Claude and Codex\n\nMail noreply@anthropic.com\nGenerated-by: protoc"},
        {"by": "Devin Jules <devin@anthropic.com>"},
        {"by": "Example <not-noreply@anthropic.com>"},
        {"by": f"github-actions[bot] <41898282+github-actions[bot]{U}>"},
        {"branch": "cursor-pagination"},
        {"body": "Mine.\n<!-- CURSOR_SUMMARY -->\nhttps://cursor.com/agents?id=1\n<!-- /CURSOR_SUMMARY -->"},
        {"author": Account("Copilot", 175728472, bot=True)},
        {"author": Account("claude", 209825114)},
        {"author": Account("dependabot[bot]", 49699333, bot=True)},
    ],
)
def test_look_alikes_are_no_agents(signs):
    assert author(**signs).agent is None


def test_the_account_is_verified_and_other_marks_still_count():
    found = author(author=DEVIN, branch="codex/x")
    assert (found.agent.name, found.agent.verified) == ("devin", True)
    assert found.verified == {"agent:devin", "agent:*", "bot:devin-ai-integration"}
    assert found.may_be(["agent:codex"])


def test_people_teams_and_other_bots():
    assert author(author=Account("Dev", 1, teams=("Acme/Pay",))).verified == {"@dev", "@acme/pay"}
    assert author(author=Account("dependabot[bot]", 49699333, bot=True)).verified == {"bot:dependabot"}
    assert author(author=Account("dependabot", 2)).verified == {"@dependabot"}


@given(st.text(), st.text())
def test_nothing_that_a_pull_request_says_is_verified(text, identity):
    claimed = f"{identity}<158243242+devin-ai-integration[bot]{U}>"
    assert author(text, claimed, identity, body=text, branch=f"devin/{text}").verified == frozenset()
    assert account_in(identity) is None


def test_a_mark_puts_a_change_in_its_lane_and_earns_no_trust(repo):
    policy = (
        "lanes: [{who: 'agent:devin', allow: 'auth/**'}]\ntrust: [{who: 'agent:devin', levels: {sensitive-area: note}}]"
    )
    repo.base({POLICY: policy}).change({"auth/a.py": "x = 1\n", "b.txt": "b\n"})

    def levels(**context):
        found = repo.check(**context).findings
        return {f.rule: str(f.level) for f in found if f.rule in ("out-of-scope", "sensitive-area")}

    assert levels() == {"sensitive-area": "warn"}
    assert levels(branch="devin/1-x") == {"out-of-scope": "review", "sensitive-area": "warn"}
    assert levels(author=DEVIN) == {"out-of-scope": "review", "sensitive-area": "note"}


@pytest.mark.parametrize("agent", packs()["agents"], ids=lambda agent: agent["name"])
def test_the_signals_are_lists_in_lower_case(agent):
    signals = {key: value for key, value in agent.items() if key != "name"}
    assert set(signals) <= {
        "accounts",
        "commit_ids",
        "logins",
        "addresses",
        "name_endings",
        "branches",
        "phrases",
        "lines",
    }
    assert all(isinstance(values, list) and str(values) == str(values).lower() for values in signals.values())
