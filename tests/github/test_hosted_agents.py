"""The accounts under which GitHub itself runs Claude and Codex."""

import pytest

from scopegate.facts.authorship import author_of
from scopegate.model.change import Commit
from scopegate.model.context import Account, Context

HOSTED = [("claude", "anthropic-code-agent[bot]", 242468646), ("codex", "openai-code-agent[bot]", 242516109)]


@pytest.mark.parametrize(("name", "login", "id"), HOSTED)
def test_the_account_is_verified_by_its_id_and_only_marked_by_its_login(name, login, id):
    agents = [author_of(Context(author=Account(login, number, bot=True)), ()).agent for number in (id, 7)]
    assert [(agent.name, agent.verified) for agent in agents] == [(name, True), (name, False)]


@pytest.mark.parametrize(("name", "login", "id"), HOSTED)
def test_its_commits_are_recognised(name, login, id):
    identity = f"{name.title()} <{id}+{name.title()}@users.noreply.github.com>"
    assert author_of(Context(), [Commit("a" * 40, identity, identity, "Rank")]).agent.name == name
