import pytest

from scopegate.checks.collision import touches_of
from scopegate.model.context import OtherPull

LINES = "".join(f"line {number}\n" for number in range(20))
BASE = {
    "notes.txt": LINES,
    "package-lock.json": "{}\n",
    "core.py": "def old():\n    return 1\n\n\ndef kept():\n    return 2\n",
    "spare.py": "def one():\n    return 1\n\n\ndef two():\n    return 2\n",
    "user.py": "A = 1\n",
    **{f"part{number}.py": "from core import kept, old\n" for number in range(12)},
}


def collisions(repo, mine, theirs, meanwhile=None):
    """What one change is told of another, which must be told of it too. `meanwhile` is merged between them."""
    repo.base(BASE).change(theirs)
    their_head, their_touches = repo.sha(), touches_of(repo.check().facts)
    repo.git("reset", "-q", "--hard", "main")
    repo.base(meanwhile or {}).change(mine)
    found = repo.findings("collision", others=(OtherPull(7, "Theirs", "https://git.invalid/7", their_touches),))
    my_touches = touches_of(repo.check().facts)
    repo.git("reset", "-q", "--hard", their_head)
    assert bool(found) == bool(repo.findings("collision", others=(OtherPull(8, touches=my_touches),)))
    assert all(finding.evidence[-1].url == "https://git.invalid/7" for finding in found)
    return [(finding.path, finding.message) for finding in found]


def test_the_same_lines_collide_though_their_numbers_moved(repo):
    moved = f"new\nnew\n{LINES}"
    mine, theirs = {"notes.txt": moved.replace("line 9", "mine")}, {"notes.txt": LINES.replace("line 9", "theirs")}
    found = collisions(repo, mine, theirs, {"notes.txt": moved})
    assert found == [("notes.txt", "Pull request 7 changes the same lines.")]


def test_other_lines_and_lockfiles_do_not(repo):
    mine = {"notes.txt": LINES.replace("line 9", "mine"), "package-lock.json": "{ }\n"}
    assert collisions(repo, mine, {"notes.txt": LINES.replace("line 3", "theirs"), "package-lock.json": "[]\n"}) == []


def test_the_same_hub_collides(repo):
    mine, theirs = ({"core.py": BASE["core.py"].replace(number, "9")} for number in "12")
    assert collisions(repo, mine, theirs) == [("core.py", "Pull request 7 changes the same hub.")]


@pytest.mark.parametrize(("spare", "name"), [("def two():\n    return 2\n", "one"), (None, "spare.py")])
def test_removing_what_another_starts_to_import_collides(repo, spare, name):
    found = collisions(repo, {"spare.py": spare}, {"user.py": "from spare import one\n"})
    assert found == [("spare.py", f"Pull request 7 starts to import `{name}`, which this removes.")]


def test_a_change_too_large_to_remember_still_collides(repo):
    many = {f"a/{number}.txt": "1\n" for number in range(500)}
    found = collisions(repo, {"notes.txt": LINES.replace("line 9", "mine")}, many | {"notes.txt": "theirs\n"})
    assert found == [("notes.txt", "Pull request 7 changes the same lines.")]


def test_past_the_lines_that_are_remembered_whole_files_collide(repo, monkeypatch):
    monkeypatch.setattr("scopegate.checks.collision.MOST_LINES", 5)
    found = collisions(repo, {"notes.txt": LINES.replace("line 9", "mine")}, {"notes.txt": "theirs\n"})
    assert found == [("notes.txt", "Pull request 7 changes the same file.")]
