"""churn: what working stirs up."""

import json
import random
import subprocess

import pytest

from scopegate.model.context import Issue
from scopegate.model.request import Request
from tests.repo import scope

TITLE = "Raise the cart's limit"
CART, MAIL = "shop/cart.py", "shop/mail.py"
TABLE = "".join(f"NAME_{n} = {{'a':{n}}}\n" for n in range(12))
RESTYLED = TABLE.replace("'", '"').replace(":", ": ")
WORK = {CART: "LIMIT = 20\n"}


@pytest.fixture
def shop(repo):
    return repo.base({CART: "LIMIT = 10\n"})


def churn(repo, title=TITLE, **context):
    return {finding.path: finding for finding in repo.findings("churn", title=title, **context)}


def messages(repo, title=TITLE):
    return {path: finding.message for path, finding in churn(repo, title).items()}


def undo(repo, *findings):
    for finding in findings:
        assert finding.undo
        subprocess.run(finding.undo, shell=True, cwd=repo.root, check=True, capture_output=True)
    return repo.commit().git("diff", "--name-only", "main", "pr").split()


def edit(repo, pairs, work=WORK):
    """Change each path from the first text to the second, beside some real work."""
    repo.base({path: before for path, (before, _) in pairs.items() if before is not None})
    return repo.change(work | {path: after for path, (_, after) in pairs.items()})


REFORMATTED = {
    MAIL: (TABLE, RESTYLED),
    "shop/send.ts": ("send(a, b);\n", "send(\n  a,\n  b,\n)\n"),
    "shop/rates.json": ('{"a": [1, 2]}\n', '{\n  "a": [\n    1,\n    2\n  ]\n}\n'),
    "shop/rates.yml": ("a:\n  b: 'c'\n", 'a:\n    b: "c"\n'),
    "docs/cart.md": ("One two\nthree.\n", "One two three.\n\n"),
}


def test_files_that_are_only_reformatted_are_one_finding_that_restores_them(shop):
    (finding,) = churn(edit(shop, REFORMATTED), body=scope("**")).values()
    assert finding.message == "Only its formatting changes. The same holds for 4 more files."
    assert undo(shop, finding) == [CART]


def test_layout_that_means_something_is_no_formatting(shop):
    pairs = {
        MAIL: ("if a:\n    b()\n    c()\n", "if a:\n    b()\nc()\n"),
        "shop/text.py": ("A = 'a b'\n", "A = 'ab'\n"),
        "shop/call.js": ("run(job);\n", "run(job());\n"),
        "shop/rates.yml": ("a:\n  b: 1\n  c: 2\n", "a:\n  b: 1\nc: 2\n"),
        "shop/labels.json": ('{"a": "Wait, then pay"}\n', '{"a": "Wait then pay"}\n'),
        "shop/run.sh": ("echo '$HOME'\n", 'echo "$HOME"\n'),
        "shop/greet.rb": ("puts '#{name}'\n", 'puts "#{name}"\n'),
        "shop/greet.php": ("<?php echo 'a $b';\n", '<?php echo "a $b";\n'),
        "shop/rows.sql": ("select a b from c;\n", "select a, b from c;\n"),
        "shop/sizes.json": ("[1, 2,]\n", "[1, 2]\n"),
        "shop/cart.css": (".a .b { top: 0 }\n", ".a.b { top: 0 }\n"),
        "Makefile": ("all:\n    run\n", "all:\n\trun\n"),
        "docs/cart.md": ("Eat, children.\n", "Eat children.\n"),
    }
    assert not churn(edit(shop, pairs))


def test_what_answers_formatting(shop):
    edit(shop, {MAIL: (TABLE, RESTYLED)}, work={})
    assert not churn(shop)
    assert churn(shop.change(WORK), issues=(Issue("", scope("shop/**"), by_person=True),))
    assert not churn(shop, issues=(Issue("", scope("shop/**", MAIL), by_person=True),))
    assert not churn(shop, "Raise the limit and reformat the mail")
    assert not churn(shop.change({".editorconfig": "root = true\n"}))


def test_reformatting_inside_a_needed_file_is_never_restored_whole(shop):
    finding = churn(edit(shop, {CART: ("LIMIT = 10\n" + TABLE, "LIMIT = 20\n" + RESTYLED)}))[CART]
    assert finding.message == "Beside the real edit, 12 lines are only reformatted."
    assert (finding.undo, finding.evidence[0].line) == ("", 2)


def test_indenting_a_block_is_no_churn_and_reindenting_a_file_is(shop):
    body = "".join(f"    step_{n}()\n" for n in range(12))
    before = f"def run():\n{body}"
    pairs = {
        MAIL: (before, "def run():\n    with lock:\n" + body.replace("    ", "        ")),
        "shop/wrap.py": ("send(" + "a, " * 12 + ")\n", "if ready:\n    send(\n" + "        a,\n" * 12 + "    )\n"),
        "shop/tabs.py": (before, before.replace("    ", "\t") + "\tdone()\n"),
    }
    assert churn(edit(shop, pairs)).keys() == {"shop/tabs.py"}


def test_a_function_whose_variables_are_only_renamed(shop):
    before = "def total(rows):\n    acc = sum(rows)\n    return acc\n\n\ndef load():\n    old(1)\n    return old(2)\n"
    after = before.replace("acc", "amount").replace("old", "new")
    (finding,) = edit(shop, {MAIL: (before, after)}).findings("churn", title=TITLE)
    assert (finding.symbol, finding.message) == ("total", "The only change in `total` renames `acc` to `amount`.")
    assert not churn(shop, "Refactor the mail")


@pytest.mark.parametrize(
    ("saved", "saved_again", "message"),
    [
        ("{}\nB = 2\n", "{}\r\nB = 2\r\n", "Its line ends change from LF to CRLF."),
        ("{}\r\nB = 2\r\nC = 3\r\n", "{}\nB = 2\nC = 3\n", "Its line ends change from CRLF to LF."),
        ("{}\n", "\ufeff{}\n", "It gains a byte-order mark."),
        ("\ufeff{}\r\n", "{}\n", "Its line ends change from CRLF to LF and it loses its byte-order mark."),
    ],
)
def test_the_command_mends_the_storage_and_keeps_the_edit(shop, saved, saved_again, message):
    finding = churn(edit(shop, {MAIL: (saved.format("A = 'é'"), saved_again.format("A = 'é' * 2"))}))[MAIL]
    assert finding.message == message
    undo(shop, finding)
    assert (shop.root / MAIL).read_bytes() == saved.format("A = 'é' * 2").encode()


def test_an_edit_that_keeps_the_storage_is_no_churn(shop):
    assert not churn(edit(shop, {MAIL: ("\ufeffA = 1\r\n", "\ufeffA = 1\r\nB = 2\r\n")}))


def test_encodings_and_garbled_text(shop):
    text = "Café \u2013 open\n"
    pairs = {
        "utf16.txt": (text, text.encode("utf-16")),
        "legacy.txt": (text, text.encode("cp1252")),
        "misread.txt": (text, text.encode().decode("cp1252")),
        "marks.txt": (text, text.encode("ascii", "replace")),
        "replaced.txt": (text.encode("cp1252"), text.encode("cp1252").decode(errors="replace")),
        "flat.txt": (text * 3, text.replace("\u2013", "-") * 3 + "Closed\n"),
        "mended.txt": (text.encode().decode("cp1252"), text),
        "respelt.txt": (text, "Cafè \u2013 open\n"),
    }
    garbled = "A wrong encoding garbles the text of 1 line."
    assert messages(edit(shop, pairs)) == {
        "utf16.txt": "Its encoding changes from UTF-8 to UTF-16.",
        "legacy.txt": "Its encoding changes from UTF-8 to a legacy encoding.",
        "flat.txt": "On 3 lines, typographic quotes or dashes only give way to plain ones.",
        **dict.fromkeys(["misread.txt", "marks.txt", "replaced.txt"], garbled),
    }


def test_modes(shop):
    shop.base({MAIL: "A = 1\n", "run.sh": "#!/bin/sh\n"}).write(WORK | {"README.md": "Start ./run.sh\n"})
    for path in (CART, MAIL, "run.sh"):
        (shop.root / path).chmod(0o755)
    found = churn(shop.commit())
    assert found.keys() == {CART, MAIL}
    assert undo(shop, *found.values()) == ["README.md", "run.sh", CART]
    assert (churn(shop), shop.read(CART)) == ({}, WORK[CART])


def manifest(scripts="test", **versions):
    return json.dumps({"scripts": {scripts: "x"}, "dependencies": versions}, indent=2)


def lock(**versions):
    return json.dumps({f"node_modules/{name}": {"version": each} for name, each in versions.items()}, indent=2)


MOVED = {"package-lock.json": (lock(slugs="1.0.0"), lock(slugs="1.4.0"))}


def test_a_lockfile_with_no_cause(shop):
    edit(shop, MOVED | {"package.json": (manifest(slugs="^1"), manifest("check", slugs="^1"))})
    assert not churn(shop, "Bump dependencies")
    assert not churn(shop, "Update slugs")
    assert undo(shop, *churn(shop, "Update the cart").values()) == ["package.json", CART]


@pytest.mark.parametrize(
    "cause",
    [
        {"web/package.json": (manifest(dates="^1"), manifest(dates="^2"))},
        {"package.json": ("{}", "{not json")},
        {"lib/version.rb": ("VERSION = '1.0.0'\n", "VERSION = '1.4.0'\n")},
    ],
)
def test_a_lockfile_with_a_cause(shop, cause):
    assert not churn(edit(shop, MOVED | cause))


def test_a_lockfile_of_another_package_manager(shop):
    shop.base({"package.json": manifest(), "yarn.lock": ""}).change(WORK | {"package-lock.json": lock()})
    assert messages(shop) == {"package-lock.json": "This lockfile is new, though no dependency changes."}


def test_a_whole_relock_for_one_new_dependency(shop):
    before, after = ({f"p{n}": f"1.{n}.{patch}" for n in range(250)} for patch in (0, 1))
    pairs = {"package.json": (manifest(), manifest(slugs="^1")), "package-lock.json": (lock(**before), lock(**after))}
    finding = churn(edit(shop, pairs))["package-lock.json"]
    assert (finding.message[:41], finding.undo) == ("The lockfile is rebuilt: 250 lines are re", "")
    assert not churn(shop.change({"package-lock.json": lock(**before, slugs="1.0.0")}))


def test_go_mod_follows_the_imports_of_its_own_module(shop):
    mod = ("module m\n", "module m\n\nrequire example.com/slugs v1.0.0\n")
    pairs = {"api/go.mod": mod, "cli/go.mod": mod, "cli/go.sum": ("", "example.com/slugs v1.0.0 h1:x\n")}
    pairs["api/api.go"] = ("package api\n", 'package api\n\nimport "example.com/slugs/v"\n')
    (finding,) = churn(edit(shop, pairs)).values()
    assert finding.path == "cli/go.mod"
    assert undo(shop, finding) == ["api/api.go", "api/go.mod", CART]


def test_another_package_of_a_required_module_may_need_more_modules(shop):
    mod = "module m\n\nrequire example.com/slugs v1.0.0\n"
    edit(shop, {"go.mod": (mod, mod + "require example.com/runes v1.0.0 // indirect\n")})
    assert churn(shop)
    assert not churn(shop.change({"api.go": 'package m\n\nimport "example.com/slugs/unicode"\n'}))


def test_toolchain_pins(shop):
    pairs = {
        ".nvmrc": ("22.1.0\n", "9.11.2\n"),
        ".python-version": ("3.11\n", "3.12\n"),
        "Dockerfile": ("FROM python:3.11\n", "FROM python:3.12\n"),
        "package.json": ('{\n"name": "a"\n}\n', '{\n"packageManager": "yarn@1.22.0",\n"name": "b"\n}\n'),
    }
    found = churn(edit(shop, pairs))
    assert {path: (each.message.partition(",")[0], bool(each.undo)) for path, each in found.items()} == {
        ".nvmrc": ("The toolchain moves back from 22.1.0 to 9.11.2", True),
        "package.json": ("The toolchain is pinned at 1.22.0", False),
    }
    assert not churn(shop, "Build with an older Node and Yarn")


API = "shop/api.py"
BANNER = "# Code generated by make_api. DO NOT EDIT.\n"


def test_a_generated_file_needs_a_source(shop):
    edit(shop, {API: (BANNER, BANNER + "PAGE_SIZE = 5\n")})
    assert messages(shop) == {API: "This file is generated, and nothing that it could be made from changes."}
    assert not churn(shop, "Regenerate the client")
    assert not churn(shop.change({"shop/spec.yml": "pageSize: 5\n"}))


@pytest.mark.parametrize(
    ("author", "is_a_job"),
    [
        ("github-actions[bot] <actions@example.com>", True),
        ("dependabot[bot] <deps@example.com>", False),
        ("copilot-swe-agent[bot] <198982749+Copilot@users.noreply.github.com>", False),
        ("Example <dev@example.com>", False),
    ],
)
def test_a_generated_file_that_a_job_writes(shop, author, is_a_job):
    shop.git("switch", "-q", "main")
    shop.write({API: BANNER}).git("add", "-A")
    shop.git("commit", "-qm", "List the API", f"--author={author}")
    shop.base({}).change(WORK | {API: BANNER + "LIMIT = 20\n"})
    expected = {API: "This file is generated, and `github-actions[bot]` usually writes it."}
    assert messages(shop) == (expected if is_a_job else {})


def test_a_base_that_is_only_a_tree_has_no_authors(shop):
    edit(shop, {API: (BANNER, BANNER + "LIMIT = 20\n")})
    assert shop.evaluate(Request(shop.sha("main^{tree}"), shop.sha("pr^{tree}"), exact=True)).failure is None


def test_recordings_and_translations(shop):
    pairs = {f"locales/{code}.yml": ("a: A\n", "a: A\nuse_cache: Use it\n") for code in ("de", "en", "fr")}
    pairs["tests/cassettes/login.yml"] = ("date: Monday\n", "date: Friday\n")
    assert churn(edit(shop, pairs)).keys() == pairs.keys()
    assert not churn(shop.change({MAIL: "t('use_cache')\n", "tests/test_login.py": "x = 1\n"}))


def test_any_edit_gets_a_verdict_and_only_unchanged_words_are_called_formatting(shop):
    chance = random.Random(1)
    pieces = ["", " ", ");", "(", "a = 1", "\ta = 1,", "b = a", "'\u2013'", "?", "\ufeff", "\r", "1.2", "go 1"]
    names = ["a.py", "a.js", "a.md", "a.yml", "a.json", ".nvmrc", "go.mod", "yarn.lock", "package.json"]
    pairs = {}
    for number in range(400):
        before = chance.choices(pieces, k=chance.randrange(8))
        after = [chance.choice(pieces) if chance.random() < 0.2 else line for line in before if chance.random() < 0.9]
        pairs[f"shop/{number}/{chance.choice(names)}"] = ("\n".join(before), "\n".join(after))
    found = churn(edit(shop, pairs)).values()
    (group,) = (each for each in found if each.message.startswith("Only its formatting"))
    for path in group.undo.partition(" -- ")[2].split():
        before, after = ([*filter(str.isalnum, text)] for text in pairs[path])
        assert before == after


def test_the_undo_command_names_a_real_commit_when_the_branch_conflicts_with_its_base(shop):
    fork = shop.base({MAIL: TABLE}).sha("main")
    shop.change(WORK | {MAIL: RESTYLED}).git("switch", "-q", "main")
    shop.change({CART: "LIMIT = 15\n"}).git("switch", "-q", "pr")
    assert f"--source={fork[:12]} " in churn(shop)[MAIL].undo


def test_the_command_removes_a_new_file_that_git_does_not_know_yet(shop):
    findings = shop.write(WORK | {"yarn.lock": "# A lockfile\n"}).evaluate(Request("main")).findings
    assert undo(shop, *(finding for finding in findings if finding.rule == "churn")) == [CART]
