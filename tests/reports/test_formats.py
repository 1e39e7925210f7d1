import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from scopegate.model.context import Approval
from scopegate.report import FORMATS, markdown, markup, render
from tests.repo import POLICY, scope

HOSTILE = "mail/@team #1 <img src=x> [a](b) `c` *d* \x1b[2J\n::error::x.txt"


@pytest.fixture
def verdict(repo):
    repo.base({POLICY: "forbidden:\n  - 'vault/**'\n", "vault/key.txt": "1\n"})
    return repo.change({"search/a.txt": "a\n", "vault/key.txt": "1\n2\n"}).check(body=scope("search/**"))


def test_text_puts_the_verdict_and_the_next_step_first(verdict):
    assert re.sub(r"[0-9a-f]{16}", "CODE", render(verdict, "text")).splitlines() == [
        "Not trusted yet: 1 finding to undo and 1 finding to approve",
        "  must be undone  Forbidden paths changed: `vault/key.txt`",
        "  needs approval  Outside the scope: `vault/key.txt`",
        "Start with `vault/key.txt`: Undo the change to this file, or ask an admin for an override. "
        "Then undo the rest, or ask a person to approve it.",
        "Anyone with write access can approve with this comment on the pull request:",
        "  /scopegate approve CODE",
        "A repository admin can override with this comment on the pull request:",
        "  /scopegate override CODE REASON",
        "",
        "What to read, in order",
        "  1. vault/key.txt:2  forbidden paths changed; outside the scope; +1 -0 in the file",
        "  2. search/a.txt:1  new file of 1 line",
        "",
        "What the gate did not read",
        "  The gate runs nothing, so it cannot say whether the code is right.",
        "",
        "2 files, +2 -0; blast score 16 of 100 (spread 3, sensitive 3, scope 10)",
        "",
        "Forbidden paths changed (forbidden-path): must be undone",
        "  vault/key.txt:2  The policy forbids `vault/**`.  [CODE]",
        "      .github/scopegate.yml:2  forbids `vault/**`",
        "  -> Undo the change to this file, or ask an admin for an override.",
        "",
        "Outside the scope (out-of-scope): needs approval",
        "  vault/key.txt:2  Not in `search/**`, from the pull request.  [CODE]",
        "      the pull request: allows `search/**`",
        "  -> Undo it or move it to its own pull request. If the task needs it, ask for an approval.",
    ]


def test_json_keeps_its_contract(verdict, repo):
    report = json.loads(render(verdict, "json"))
    assert (report["version"], report["verdict"], report["agent"], report["score"]["value"]) == (1, "blocked", None, 16)
    assert (
        report["files"][1].items()
        >= {"path": "vault/key.txt", "old_path": None, "status": "modified", "added": 1, "removed": 0}.items()
    )
    finding = report["findings"][0]
    assert (finding["rule"], finding["level"], len(finding["code"])) == ("forbidden-path", "forbid", 16)
    assert finding["evidence"][0] == {
        "path": "vault/key.txt",
        "line": 2,
        "commit": repo.sha(),
        "note": "first changed line",
        "url": f"https://github.com/example/shop/blob/{repo.sha()}/vault/key.txt#L2",
    }


@pytest.mark.parametrize("format", ["markdown", "terminal"])
def test_every_piece_of_evidence_is_linked(verdict, format):
    urls = {evidence.url for finding in verdict.findings for evidence in finding.evidence if evidence.url}
    assert len(urls) == 2
    assert all(url in render(verdict, format) for url in urls)


def test_sarif_locates_each_result(verdict):
    (run,) = json.loads(render(verdict, "sarif"))["runs"]
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [result["ruleId"] for result in run["results"]]
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "vault/key.txt"},
        "region": {"startLine": 2},
    }


def test_sarif_leaves_out_what_is_approved(verdict, repo):
    approvals = (Approval(verdict.findings[1].code, "lead"),)
    (run,) = json.loads(render(repo.check(body=scope("search/**"), approvals=approvals), "sarif"))["runs"]
    assert [result["ruleId"] for result in run["results"]] == ["forbidden-path"]


def test_sarif_says_what_was_not_read(repo):
    verdict = repo.change({"search/rank.hs": "rank = 1\n"}).check(owner_hidden=True)
    (run,) = json.loads(render(verdict, "sarif"))["runs"]
    notes = [each["message"]["text"] for each in run["invocations"][0]["toolExecutionNotifications"]]
    assert notes == json.loads(render(verdict, "json"))["not_read"]
    assert all(word in " ".join(notes) for word in ("`.hs`", "No floor was applied"))


def test_sarif_has_results_and_an_error_is_one_of_them(repo):
    assert json.loads(render(repo.check(), "sarif"))["runs"][0]["results"] == []
    (run,) = json.loads(render(repo.base({POLICY: "forbiden: []"}).check(), "sarif"))["runs"]
    (result,) = run["results"]
    assert (result["level"], run["invocations"][0]["executionSuccessful"]) == ("error", False)
    assert result["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": POLICY}


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_report_says_when_it_leaves_evidence_out(repo, format):
    repo.base({POLICY: "rules: [{id: no-todo, added: TODO, message: Finish it.}]"})
    assert "and more" not in render(repo.change({"a.txt": "TODO\n" * 2}).check(), format)
    assert "and more" in render(repo.change({"a.txt": "TODO " * 20 + "\nTODO" * 9}).check(), format)


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_says_why_the_gate_could_not_evaluate(repo, format):
    assert "forbiden" in render(repo.base({POLICY: "forbiden: []"}).check(), format)


def test_links_encode_paths_and_show_markdown_plain(repo):
    (finding,) = repo.change({"docs/a #1?.md": "a\n"}).findings("out-of-scope", body=scope("src/"))
    assert finding.evidence[0].url.endswith("/docs/a%20%231%3F.md?plain=1#L1")


def test_a_file_name_stays_text(repo):
    verdict = repo.change({HOSTILE: "a\n", "mail/\udcff": "b\n"}).check(body=scope("search/**"))
    assert all(
        line.isprintable() and not line.lstrip().startswith("::") for line in render(verdict, "text").split("\n")
    )
    html = MarkdownIt().render(render(verdict, "markdown"))
    assert "<img" not in html
    assert "@team" not in re.sub(r"<code>.*?</code>|href=\S+", "", html)


@given(st.text("a `*_[]()<>!@#1&;:/|\\\n~"))
def test_prose_never_becomes_markup(text):
    html = MarkdownIt("js-default", {"html": True}).renderInline(markup.prose(text))
    assert set(re.findall(r"</?(\w+)", html)) <= {"code"}
    assert not re.search(r"@[a1]|#1|://", re.sub(r"<code>.*?</code>", " ", html))


@pytest.mark.parametrize("max_bytes", [2_000, 5_000, 65_535])
def test_a_long_report_fits_and_keeps_its_ways_out(repo, max_bytes):
    verdict = repo.change({f"mail/é{n}.txt": f"{n}\n" for n in range(400)}).check(body=scope("search/**"))
    report = markdown.render(verdict, "WAYS OUT", max_bytes)
    assert len(report.encode()) <= max_bytes
    assert report.startswith("## Not trusted yet")
    assert "WAYS OUT" in report
    assert "not listed here" in report


def test_the_suggested_scope_admits_the_change(repo):
    repo.base({POLICY: "levels: {scope-missing: review, litter: off}"}).change(
        {"a b.txt": "1", "web/[id]/{x,y}.txt": "2", "!c": "3"}
    )
    block = json.loads(render(repo.check(title="Add\npages"), "json"))["suggested_scope"]
    assert repo.check(body=block).blocking == ()
    assert [finding.path for finding in repo.change({"web/other.txt": "4"}).check(body=block).blocking] == [
        "web/other.txt"
    ]


def test_the_first_policy_s_example_forbids_the_licence_and_no_folder_of_that_name(repo):
    (example,) = re.findall(r"(?m)^# (forbidden: .*)", repo.run("init", "--print").stdout)
    repo.base({POLICY: example}).change({"LICENSE": "MIT\n", "src/license/check.py": "x = 1\n"})
    assert [finding.path for finding in repo.findings("forbidden-path")] == ["LICENSE"]


@pytest.mark.parametrize("format", FORMATS)
def test_every_report_gives_the_command_that_undoes_a_finding_as_masked_text(verdict, format):
    token = "ghp_" + "k7Qp2vXz9LmT4wRb" * 2 + "a1B2"
    finding = verdict.findings[0]._replace(undo=f"git rm -- scratch.txt {token} <b>\x1b[2J")
    report = render(verdict._replace(findings=(finding,)), format)
    assert "git rm -- scratch.txt [hidden]" in report
    assert "\x1b" not in report
    assert format != "html" or "<b>\\x1b" not in report


def test_the_text_quotes_the_scope_once_for_all_the_files_outside_it(repo):
    repo.base({"a.txt": "a"}).change({"b.txt": "b", "c.txt": "c"})
    report = repo.run("check", "--base", "main", "--allow", "a.txt").stdout
    assert (report.count("Not in `a.txt`"), report.count("the command line: allows `a.txt`")) == (2, 1)
