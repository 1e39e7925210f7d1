"""scopegate backtest, on merged, squashed and rebased histories."""

import pytest

from scopegate.git import pulls
from scopegate.git.repository import Repository
from tests.repo import POLICY

CLAUDE = "\n\nCo-authored-by: Claude <noreply@anthropic.com>"


@pytest.fixture
def main(repo):
    repo.git("switch", "-q", "main")
    return repo.write({".git/policy.yml": "protected: ['db/**', 'nowhere/**']\n"})


def replayed(repo, *options):
    return repo.json("backtest", "--policy", ".git/policy.yml", *options)


def outline(result):
    return [(pull["number"], pull["title"], pull["agent"], pull["verdict"]) for pull in result["pulls"]]


def test_a_merge_is_one_pull_request_with_its_branch_and_title(main):
    main.git("switch", "-qc", "work")
    main.change({"db/a.txt": "a\n"}, "One").change({"b.txt": "b\n"}, "Two")
    main.git("switch", "-q", "main")
    main.change({"c.txt": "c\n"}, "Pushed")
    main.git("merge", "-q", "--no-ff", "work", "-m", "Merge pull request #7 from example/codex/work\n\nAdd a table")
    result = replayed(main)
    assert outline(result) == [(7, "Add a table", "codex", "blocked"), (None, "Pushed", None, "pass")]
    assert result["pulls"][0]["url"] == "https://github.com/example/shop/pull/7"


def test_squashes_are_counted_by_rule_and_agent(main):
    for number in range(1, 5):
        main.change({f"db/{number}.txt": f"{number}\n"}, f"Add table {number} (#{number}){CLAUDE}")
    result = replayed(main.change({"a.txt": "a\n"}, "Add a note (#5)"))
    assert result["totals"] == {"blocked": 4, "warn": 0, "pass": 1, "error": 0}
    assert result["rules"] == [{"name": "protected-path", "total": 5, "stopped": 4, "warned": 0, "noisy": True}]
    assert result["agents"][0] == {"name": "claude", "total": 4, "stopped": 4, "warned": 0}
    assert result["unmatched"] == [{"key": "protected", "pattern": "nowhere/**", "line": 1}]
    assert [pull["number"] for pull in replayed(main, "--last", 2)["pulls"]] == [5, 4]
    text = main.run("backtest", "--policy", ".git/policy.yml").stdout
    for said in ("#4  Add table 4", "db/4.txt: The policy protects", "Noisy: protected-path stops 80%", "`nowhere/**`"):
        assert said in text


def test_commits_rebased_in_one_moment_are_one_pull_request(main, monkeypatch):
    monkeypatch.setenv("GIT_AUTHOR_DATE", "2020-01-01T00:00:00Z")
    for day, path, message in [(2, "db/a.txt", "First"), (2, "b.txt", "Second" + CLAUDE), (3, "c.txt", "Third")]:
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"2020-01-0{day}T00:00:00Z")
        main.change({path: path}, message)
    assert outline(replayed(main)) == [(None, "Third", None, "pass"), (None, "First", "claude", "blocked")]


def test_it_uses_the_uncommitted_policy_ignores_advise_and_changes_nothing(main):
    main.change({"db/a.txt": "a\n"})
    rules = "rules: [{id: idle, added: nothing, message: No.}]\n"
    main.write({POLICY: "mode: advise\nforbidden: db/\n" + rules})
    before = main.git("status", "--porcelain"), main.git("for-each-ref")
    result = main.json("backtest")
    assert (result["policy"], result["totals"]["blocked"], result["silent"]) == (POLICY, 1, ["idle"])
    assert (main.git("status", "--porcelain"), main.git("for-each-ref")) == before


def test_a_bots_commit_stands_in_for_its_account(main, monkeypatch):
    monkeypatch.setenv("GIT_AUTHOR_EMAIL", "49699333+dependabot[bot]@users.noreply.github.com")
    main.change({"requirements.txt": "a==2\n"}, "Refresh (#1)")
    assert replayed(main)["totals"]["warn"] == 1
    main.write({".git/policy.yml": "trust: [{who: 'bot:dependabot', levels: {sensitive-area: note}}]"})
    assert replayed(main)["totals"]["pass"] == 1


def test_a_long_history_keeps_its_order_across_workers(main):
    commits = (
        f"commit refs/heads/long\ncommitter Example <dev@example.com> {n} +0000\ndata <<E\nStep (#{n})\nE\n"
        f"M 644 inline {'db' if n % 10 == 0 else 'notes'}/a.txt\ndata <<E\n{n}\nE\n"
        for n in range(91)
    )
    main.git("fast-import", "--quiet", stdin="".join(commits).encode())
    pulls = replayed(main, "--base", "long")["pulls"]
    assert [(pull["number"], pull["verdict"] == "blocked") for pull in pulls] == [
        (n, n % 10 == 0) for n in range(90, 0, -1)
    ]


def test_a_pull_request_that_cannot_be_read_is_an_error_and_the_rest_go_on(main):
    main.change({"a.txt": "lost\n"}, "Lost (#1)").change({"b.txt": "b\n"}, "Kept \x1b[2J(#2)")
    blob = main.sha("HEAD:a.txt")
    (main.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert [pull["verdict"] for pull in replayed(main)["pulls"]] == ["pass", "error"]
    assert "Not evaluated" in main.run("backtest").stdout


@pytest.mark.parametrize(("options", "said"), [((), "no history"), (("--last", 0), "--last"), (("--base", "x"), "`x`")])
def test_bad_input_is_named(main, options, said):
    done = main.run("backtest", *options)
    assert (done.returncode, said in done.stderr) == (2, True)


def test_every_finding_of_a_pull_request_is_listed(repo):
    repo.base({POLICY: "protected: ['db/**']"}).base({f"db/{n}.txt": f"{n}\n" for n in range(25)})
    findings = repo.json("backtest", "--last", "1")["pulls"][0]["findings"]
    assert sum(finding["rule"] == "protected-path" for finding in findings) == 25


def test_a_long_rebase_is_one_whole_pull_request(repo, monkeypatch):
    monkeypatch.setattr(pulls, "_PAGE", 7)
    start = repo.sha()
    monkeypatch.setenv("GIT_AUTHOR_DATE", "2040-01-01T00:00:00Z")
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2040-01-02T00:00:00Z")
    for _ in range(35):
        repo.git("commit", "-q", "--allow-empty", "-m", "Step")
    with Repository(str(repo.root)) as repository:
        assert [pull.before for pull in pulls.merged_pulls(repository, repo.sha(), "pr", 1)] == [start]
