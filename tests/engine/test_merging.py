"""The gate judges what merging would change, wherever the base has gone since the branch left it."""

import random
import subprocess

import pytest

from scopegate.adoption.examples import filled
from scopegate.model.request import Request
from tests.engine.test_reading import judged, outline
from tests.repo import POLICY, Repo

RATES = "".join(f"RATE_{n} = {n}\n" for n in range(20))
RAISED = RATES.replace("= 15", "= 150")
HEADER = "# one\n# two\n# three\n"
PAY, MOVED = "shop/pay.py", "billing/pay.py"


def on_main(repo, files):
    """Commit to main, and leave pr behind."""
    repo.git("switch", "-q", "main")
    repo.change(files, "Move on").git("switch", "-q", "pr")
    return repo


def found(verdict, rule):
    assert verdict.failure is None, verdict.failure
    return {finding.path: finding for finding in verdict.findings if finding.rule == rule}


def line_at(repo, evidence):
    assert evidence.url.endswith(f"/blob/{evidence.commit}/{evidence.path}#L{evidence.line}")
    return repo.git("show", f"{evidence.commit}:{evidence.path}").split("\n")[evidence.line - 1]


@pytest.fixture
def shop(repo):
    return repo.base({POLICY: "forbidden: ['billing/**']\nprotected: ['shop/**']", PAY: RATES, "notes.txt": "1\n"})


@pytest.fixture
def moved(shop):
    return on_main(shop.change({PAY: RAISED}), {PAY: None, MOVED: HEADER + RATES})


@pytest.fixture
def criss_cross(shop, monkeypatch):
    """The branch undoes main's fix, which the later of its two merge bases lacks."""
    days = iter(range(1, 9))

    def later(*command):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"2040-01-0{next(days)}T00:00:00Z")
        shop.git(*command)

    shop.base({MOVED: RATES})
    later("switch", "-q", "main")
    fix = shop.change({MOVED: RAISED}).sha()
    later("switch", "-q", "pr")
    shop.change({"notes.txt": "2\n"}).git("switch", "-q", "main")
    later("merge", "-q", "--no-edit", "pr")
    shop.git("switch", "-q", "pr")
    later("merge", "-q", "--no-edit", fix)
    shop.change({MOVED: RATES})
    assert shop.git("diff", "main...pr") == ""
    return shop


def test_an_edit_follows_a_file_that_the_base_moved(moved):
    verdict = moved.check()
    assert outline(verdict) == [(MOVED, None, "modified", 1, 1)]
    evidence = found(verdict, "forbidden-path")[MOVED].evidence[0]
    assert (evidence.commit, line_at(moved, evidence)) == (moved.sha(), "RATE_15 = 150")
    assert MOVED in evidence.note


def test_a_moved_files_code_outlasts_the_rebase(moved):
    before = found(moved.check(), "forbidden-path")[MOVED].code
    moved.git("rebase", "-q", "main")
    assert found(moved.check(), "forbidden-path")[MOVED].code == before


def test_the_work_tree_a_patch_and_a_commit_hook_follow_it_too(moved):
    patch = moved.git("diff", "main...pr").encode()
    moved.git("reset", "-q", "--soft", "HEAD~")
    assert list(found(moved.evaluate(Request("main")), "forbidden-path")) == [MOVED]
    assert list(found(moved.evaluate(Request("main", patch=patch)), "forbidden-path")) == [MOVED]
    hook = moved.run("hooks", "pre-commit")
    assert (hook.returncode, MOVED in hook.stdout) == (1, True)


def test_restore_puts_back_the_file_that_the_branch_has(moved):
    assert moved.run("restore", "--base", "main").returncode == 0
    assert (moved.read(PAY), (moved.root / MOVED).exists()) == (RATES, False)


def test_restore_all_puts_back_what_the_base_has_too(shop):
    on_main(shop.change({PAY: RAISED}), {PAY: RAISED}).run("restore", "--all", "--base", "main")
    assert shop.read(PAY) == RATES


def test_merging_writes_nothing_into_the_repository(moved):
    before = set((moved.root / ".git").rglob("*"))
    assert moved.check().outcome == "blocked"
    assert set((moved.root / ".git").rglob("*")) == before


@pytest.mark.parametrize("history", ["moved", "criss_cross"])
def test_a_bare_blobless_clone_merges(request, history, tmp_path):
    bare = request.getfixturevalue(history).blobless_clone(tmp_path / "bare")
    assert list(found(judged(bare, Request("main", "pr")), "forbidden-path")) == [MOVED]


def test_a_new_file_counts_in_the_folder_to_which_the_base_moved_its_own(shop):
    on_main(shop.change({"shop/tax.py": "TAX = 1\n"}), {PAY: None, MOVED: RATES})
    verdict = shop.check()
    assert list(found(verdict, "protected-path")) == ["shop/tax.py"]
    assert line_at(shop, found(verdict, "forbidden-path")["billing/tax.py"].evidence[0]) == "TAX = 1"


def test_a_second_merge_base_hides_nothing(criss_cross):
    verdict = criss_cross.check()
    assert outline(verdict) == [(MOVED, None, "modified", 1, 1)]
    assert line_at(criss_cross, found(verdict, "forbidden-path")[MOVED].evidence[0]) == "RATE_15 = 15"


def test_what_the_base_has_already_is_no_change(shop):
    on_main(shop.change({PAY: RAISED, "notes.txt": "2\n"}), {PAY: RAISED})
    assert outline(shop.check()) == [("notes.txt", None, "modified", 1, 1)]


@pytest.mark.parametrize("mine", [RAISED, RATES.replace("RATE_15 = 15\n", "")], ids=["edit", "removal"])
@pytest.mark.parametrize(
    "theirs",
    [{"notes.txt": "2\n"}, {PAY: HEADER + RATES}, {PAY: RATES.replace("= 15", "= 16")}, {PAY: None}],
    ids=["another file", "the same file", "the same line", "deleted"],
)
def test_a_finding_stays_as_it_was_while_the_base_moves(shop, mine, theirs):
    before = shop.change({PAY: mine}).check()
    after = on_main(shop, theirs).check()
    was, now = (found(verdict, "protected-path")[PAY] for verdict in (before, after))
    assert (now.code, now.evidence[0]) == (was.code, was.evidence[0])
    assert now.evidence[1].commit == shop.sha("main")
    change = after.facts.change
    assert (change.base, change.head, change.files) == (before.facts.change.base, shop.sha(), before.files)
    assert change.base_tip == shop.sha("main")


def test_a_code_outlasts_the_bases_renaming_of_the_function_around_the_edit(shop):
    source = "def pay():\n" + "".join(f"    {line}\n" for line in RATES.splitlines())
    before = shop.base({PAY: source}).change({PAY: source.replace("= 15", "= 150")}).check()
    after = on_main(shop, {PAY: source.replace("pay", "charge")}).check()
    assert found(after, "protected-path")[PAY].code == found(before, "protected-path")[PAY].code


@pytest.mark.parametrize("lands", [PAY, MOVED])
def test_a_secret_in_a_file_that_the_base_changed_too_is_found_once_at_its_own_line(shop, lands):
    line = filled("TOKEN = 'ghp_<<36>>'")
    shop.change({PAY: f"{RATES}{line}\n"}).change({"notes.txt": "2\n"})
    verdict = on_main(shop, {PAY: None} | {lands: HEADER + RATES}).check()
    (finding,) = [finding for finding in verdict.findings if finding.rule == "secret"]
    assert (finding.path, line_at(shop, finding.evidence[0])) == (lands, line)


def test_a_conflict_hides_no_other_files_move(moved):
    on_main(moved.change({"notes.txt": "mine\n"}), {"notes.txt": "theirs\n"})
    verdict = moved.check()
    assert outline(verdict) == [(MOVED, None, "modified", 1, 1), ("notes.txt", None, "modified", 1, 1)]
    assert verdict.files[1].before == "1\n"


def test_a_conflict_in_a_moved_file_counts_where_the_file_now_is(shop):
    on_main(shop.change({PAY: RAISED}), {PAY: None, MOVED: RATES.replace("= 15", "= 16")})
    assert line_at(shop, found(shop.check(), "forbidden-path")[MOVED].evidence[0]) == "RATE_15 = 150"


def test_an_importer_that_the_base_gained_is_broken(shop):
    shop.base({"shop/__init__.py": ""}).change({PAY: None})
    on_main(shop, {"report.py": "import os\nfrom shop.pay import RATE_1\n"})
    (finding,) = found(shop.check(), "broken-import").values()
    assert "from shop.pay import RATE_1" in [line_at(shop, item) for item in finding.evidence if item.line]


def test_an_old_fork_does_not_bring_back_a_generated_mark(repo):
    repo.base({".gitattributes": "api.py linguist-generated\n", "api.py": "A = 1\n"}).change({"api.py": "A = 2\n"})
    assert on_main(repo, {".gitattributes": None}).check().files[0].kind == "source"


def scramble(repo, chance):
    """Commit a few random edits, moves, deletions and additions."""
    for _ in range(chance.randint(1, 3)):
        path = chance.choice(
            sorted(str(file.relative_to(repo.root)) for file in repo.root.glob("[abc]/*") if file.is_file())
        )
        lines, new = repo.read(path).splitlines(keepends=True), f"{chance.choice('abc')}/{chance.random()}"
        edited = [*lines]
        edited.insert(chance.randrange(len(lines)), f"{chance.random()}\n")
        options = [{path: "".join(edited)}, {path: None, new: "".join(edited)}, {path: None}, {new: f"{new}\n" * 9}]
        repo.write(chance.choices(options, [4, 3, 1, 1])[0])
    return repo.commit()


@pytest.mark.parametrize("seed", range(16))
def test_the_files_are_those_that_a_real_merge_changes(tmp_path, seed):
    chance, repo = random.Random(seed), Repo(tmp_path / "repo")
    files = {f"{folder}/f": "".join(f"{chance.random()}\n" for _ in range(30)) for folder in "abc"}
    repo.base({POLICY: "protected: ['**']"} | files | {f"{folder}/sub/keep": folder for folder in "abc"})
    scramble(repo, chance).git("switch", "-q", "main")
    scramble(repo, chance)
    verdict = judged(repo.blobless_clone(tmp_path / "bare"), Request("main", "pr"))
    for finding in found(verdict, "protected-path").values():
        item = finding.evidence[0]
        assert len(repo.git("show", f"{item.commit}:{item.path}").split("\n")) > (item.line or 0)
    if subprocess.run(["git", "merge", "-q", "--no-edit", "pr"], cwd=repo.root, capture_output=True).returncode:
        assert verdict.files
    else:
        changed = repo.git("diff", "--name-only", "--no-renames", "HEAD~", "HEAD").split()
        assert set(found(verdict, "protected-path")) == set(changed)


@pytest.mark.parametrize("base", [[], ["--base", "main"], ["--base", "main~0"]])
def test_a_tag_never_stands_in_for_a_branch(shop, base):
    shop.change({MOVED: "A = 1\n"}).git("tag", "main")
    assert shop.json("check", *base)["verdict"] == "blocked"


@pytest.mark.parametrize("impostor", ["branch", "tag"])
@pytest.mark.parametrize("base", [[], ["--base", "origin/main"]])
def test_nothing_stands_in_for_a_remotes_branch(shop, base, impostor):
    shop.git("update-ref", "refs/remotes/origin/main", "main")
    shop.change({MOVED: "A = 1\n"}).git(impostor, "origin/main")
    assert shop.json("check", *base)["verdict"] == "blocked"


def test_a_tag_never_stands_in_for_the_head(shop):
    shop.change({MOVED: "A = 1\n"}).git("tag", "pr", "main")
    assert shop.check().outcome == "blocked"
    assert shop.evaluate(Request("main", "refs/tags/pr")).files == ()


def test_a_tag_named_like_a_branch_that_only_the_remote_has_is_refused(shop):
    shop.git("update-ref", "refs/remotes/origin/develop", "main")
    shop.change({MOVED: "A = 1\n"}).git("tag", "develop")
    assert "`origin/develop`" in shop.evaluate(Request("develop")).failure.message


def test_a_tag_does_not_hide_an_agents_branch(repo):
    repo.git("switch", "-qc", "codex/fix")
    repo.git("tag", "codex/fix")
    assert repo.json("check")["agent"]["name"] == "codex"
