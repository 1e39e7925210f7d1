"""Our own parsers: CODEOWNERS, commands, issue references and edit histories."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.github.codeowners import CodeOwners
from scopegate.github.commands import command_lines
from scopegate.github.issues import references
from scopegate.github.merge_queue import queue_branch
from scopegate.github.revisions import revisions_of

OWNERS = """\
* @all
*.js    @js #inline comment
/build/logs/ @logs
docs/* docs@example.com @docs
apps/ @apps
/apps/github
**/tmp @tmp
/pages/[id].js @pages
/my\\ folder/ @spaces
!keep.js @never
/bad nobody
/a/**/z @deep
"""


@pytest.mark.parametrize(
    ("path", "owner"),
    [
        ("README", "@all"),
        ("x/y/keep.js", "@js"),
        ("x/Y.JS", "@all"),
        ("build/logs/a/b", "@logs"),
        ("x/build/logs/a", "@all"),
        ("docs/a.md", "@docs"),
        ("docs/deep/a.md", "@all"),
        ("x/apps/a", "@apps"),
        ("apps/github/a", None),
        ("x/y/tmp/a", "@tmp"),
        ("pages/[id].js", "@pages"),
        ("pages/i.js", "@js"),
        ("my folder/é", "@spaces"),
        ("bad", "@all"),
        ("a/z", "@deep"),
        ("a/b/c/z/d", "@deep"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_code_owners(path, owner, line_end):
    assert (None, *CodeOwners(OWNERS.replace("\n", line_end)).of(path))[-1] == owner


@given(st.text("a/*?[]\\ #!é\n@", max_size=30), st.text("a/[é", min_size=1, max_size=8))
def test_any_codeowners_can_be_read_and_its_last_line_wins(text, path):
    assert CodeOwners(f"{text}\n* @last").of(path.strip("/") or "a") == ("@last",)


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("/scopegate approve a b", ["approve a b"]),
        ("\ufeffOK\r\n  /ScopeGate\xa0approve\ta \r\n/scopegate revoke", ["approve a", "revoke"]),
        ("OK\r/scopegate approve a\r", ["approve a"]),
        ("`/scopegate approve a`", ["approve a"]),
        ("/scopegate allow `a b/**`", ["allow `a b/**`"]),
        ("> /scopegate approve a", []),
        ("Run /scopegate approve a", []),
        ("<!--\n/scopegate approve a\n-->", []),
        ("~~~\n/scopegate approve a\n~~~\n/scopegate revoke", ["revoke"]),
        ("```\n/scopegate approve a", []),
        ("    /scopegate approve a", []),
        ("/scopegate/cli.py is the file", []),
        (None, []),
    ],
)
def test_commands_start_their_line_and_are_not_quoted(body, lines):
    assert command_lines(body) == lines


@given(st.lists(st.sampled_from(["/scopegate approve a", "```", "~~~", "<!--", "-->", "text", ""]), max_size=8))
def test_a_quoted_reply_never_repeats_a_command(lines):
    assert command_lines("\n".join(f"> {line}" for line in lines)) == []


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ("Fixes #1, closes: #2 and RESOLVED GH-3", [("a/b", 1), ("a/b", 2), ("a/b", 3)]),
        ("- **Fixes** Other/Repo#4\r\nfix\xa0#4", [("other/repo", 4), ("a/b", 4)]),
        ("Closes https://git.invalid/c/d/issues/5#top", [("c/d", 5)]),
        ("Closes https://elsewhere.invalid/c/d/issues/5", []),
        ("Fixes [#5](https://git.invalid/c/d/issues/5)", [("c/d", 5)]),
        ("Fixes [the `rank` bug](https://git.invalid/a/b/issues/5)", [("a/b", 5)]),
        ("Fixes <https://git.invalid/a/b/issues/5>, fixes [#6](../issues/6)", [("a/b", 5), ("a/b", 6)]),
        ("fixes [c/d#5](https://redirect.git.invalid/c/d/issues/5)", []),
        ("fixes [https://git.invalid/c/d/issues/5](https://redirect.git.invalid/c/d/issues/5)", []),
        ('<li>Fixes <a href="https://redirect.git.invalid/c/d/issues/5">c/d#5</a></li>', []),
        ("~~~\nFixes #1\n~~~\n<code>Fixes c/d#2</code> <pre>\nFixes #3</pre> Fixes #4", [("a/b", 4)]),
        ("Escape ~~~ and <code> in titles.\nFixes #4", [("a/b", 4)]),
        ("See #1. Prefixes #2. `Fixes #3` <!-- Fixes #4 -->\n```\nFixes #5\n```\nFixes #99999999999", []),
    ],
)
def test_references(body, found):
    assert references(body, "A/b", "https://git.invalid") == found


def test_a_queue_ref_is_read_from_the_right():
    assert queue_branch("refs/heads/gh-readonly-queue/release/pr-1/pr-7-abc") == "release/pr-1"
    assert queue_branch("refs/heads/main") is None


def history(texts, body, total=None):
    edits = [{"editedAt": f"{n:03}", "deletedAt": None, "diff": text, "editor": None} for n, text in enumerate(texts)]
    edited = {"totalCount": total or len(texts), "nodes": edits[::-1]}
    node = {"body": body, "lastEditedAt": "999", "editor": None, "userContentEdits": edited}
    return [revision.text for revision in revisions_of(node)]


def test_a_history_that_may_be_incomplete_has_a_gap():
    assert history(["a", "", "c\r\n"], "c") == ["a", "", "c"]
    assert history(["a", "a summary"], "b") == history([], "b") == [None, "b"]
    assert history(map(str, range(100)), "99", 100)[:3] == ["0", None, "1"]
    assert history(map(str, range(100)), "99", 150)[:2] == [None, "0"]
