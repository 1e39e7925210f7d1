"""A small project, and the steps that these tests share."""

import copy
import json
import os
import pty
import stat
import subprocess

from tests.repo import BIN, POLICY

RANK, TEXT, SEND, CHARGE = "shop/search/rank.py", "shop/text.py", "shop/mail/send.py", "shop/billing/charge.py"
FILES = {
    POLICY: "forbidden: ['shop/billing/**']\n",
    ".gitignore": "*.log\n.env\n",
    "shop/__init__.py": "",
    TEXT: "def fold(text):\n    return text.lower()\n",
    RANK: "from shop.text import fold\n\nORDER = 1\n",
    SEND: "RETRIES = 1\n",
    CHARGE: "CENTS = 100\n",
}


def ok(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def start(repo, *options):
    ok(repo.run("start", "Rank ties by name", *(options or ("--allow", "shop/search/**"))))
    return repo


def touch(repo, *paths):
    return repo.write({path: repo.read(path) + "EXTRA = 2\n" for path in paths})


def blocking(report):
    return {(f["rule"], f["path"]) for f in report["findings"] if f["level"] in ("review", "forbid")}


def on_terminal(repo, typed, *arguments):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed.encode())
    try:
        command = [BIN / "scopegate", *arguments]
        return subprocess.run(command, cwd=repo.root, stdin=terminal, capture_output=True, text=True)
    finally:
        os.close(keyboard)
        os.close(terminal)


def at(repo, folder):
    """The same repository, as seen from another of its work trees."""
    other = copy.copy(repo)
    other.root = folder
    return other


def hook(repo, event, agent="claude", **payload):
    stdin = json.dumps({"cwd": str(repo.root), "session_id": "one", **payload})
    return json.loads(ok(repo.run(agent, event, stdin=stdin, program="scopegate-hook")) or "{}")


def picture(root):
    """Every file, link and folder outside .git, with its mode and bytes."""
    found = {}
    for folder, folders, files in os.walk(root):
        if folder == str(root) and ".git" in folders:
            folders.remove(".git")
        for name in folders + files:
            path = os.path.join(folder, name)
            mode, content = os.lstat(path).st_mode, None
            if stat.S_ISLNK(mode):
                content = os.readlink(path)
            elif stat.S_ISREG(mode):
                with open(path, "rb") as file:
                    content = file.read()
            found[os.path.relpath(path, root)] = (mode, content)
    return found
