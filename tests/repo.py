"""A real git repository for a test to play in."""

import json
import os
import subprocess
import sys
from pathlib import Path

from scopegate.gate import evaluate
from scopegate.git.repository import Repository
from scopegate.model.context import Context
from scopegate.model.request import Request

POLICY = ".github/scopegate.yml"
BIN = Path(sys.executable).parent


class Repo:
    """`base(files)` commits to main, `change(files)` to the branch pr, and `check()` judges pr against main.

    Files map paths to text or bytes; None deletes.
    """

    def __init__(self, root, *init_options):
        self.root = Path(root)
        self.root.mkdir(parents=True, exist_ok=True)
        self.git("init", "-q", "-b", "main", *init_options)
        self.git("remote", "add", "origin", "https://github.com/example/shop.git")
        self.commit("Start")
        self.git("switch", "-qc", "pr")

    def git(self, *arguments, stdin=None):
        done = subprocess.run(["git", *arguments], cwd=self.root, input=stdin, capture_output=True)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return os.fsdecode(done.stdout)

    def sha(self, ref="HEAD"):
        return self.git("rev-parse", ref).strip()

    def read(self, path):
        return (self.root / path).read_text()

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def commit(self, message="Change things"):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self

    def base(self, files):
        """Commit to main, and merge it into pr."""
        self.git("switch", "-q", "main")
        self.write(files).commit("Update main")
        self.git("switch", "-q", "pr")
        self.git("merge", "-q", "--no-edit", "main")
        return self

    def change(self, files, message="Change things"):
        return self.write(files).commit(message)

    def blobless_clone(self, folder):
        """Make a bare clone in a folder, which fetches each blob from here when it needs it."""
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.git("clone", "-q", "--bare", "--filter=blob:none", self.root.as_uri(), str(folder))
        return folder

    def evaluate(self, request):
        with Repository(str(self.root)) as repository:
            return evaluate(repository, request)

    def check(self, **context):
        """The Verdict on pr. Keywords are fields of the Context."""
        return self.evaluate(Request("main", "pr", context=Context(**context)))

    def findings(self, rule, **context):
        verdict = self.check(**context)
        assert verdict.failure is None, verdict.failure
        return [finding for finding in verdict.findings if finding.rule == rule]

    def run(self, *arguments, stdin="", program="scopegate", env=None):
        """Run an installed command here."""
        command, env = [BIN / program, *map(str, arguments)], {**os.environ, **(env or {})}
        return subprocess.run(command, cwd=self.root, input=stdin, capture_output=True, text=True, env=env)

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--format", "json", **options).stdout)


def scope(*entries):
    return "\n".join(["```scope", *entries, "```", ""])
