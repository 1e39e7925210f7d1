"""A user's clone of a repository on the stand-in, in which `scopegate check --pr` runs."""

import json
import os
import subprocess

from tests.repo import BIN


class Clone:
    """It holds what the default branch did when it was made. `options` are those of `git clone`."""

    def __init__(self, repo, folder, *options, login="maintainer"):
        self.root, self.token = folder / "clone", repo.github.user_token(login)
        command = ["git", "clone", "--quiet", "--single-branch", *options, f"file://{repo.git.path}", self.root]
        subprocess.run(command, check=True)
        self.git("remote", "set-url", "origin", repo.clone_url)
        github = repo.github
        self.env = {"GH_TOKEN": self.token, "GITHUB_SERVER_URL": github.url, "no_proxy": "127.0.0.1"}
        if not github.enterprise:
            self.env["GITHUB_API_URL"] = github.api_url

    def git(self, *arguments):
        return subprocess.check_output(["git", *arguments], cwd=self.root, text=True)

    def check(self, *arguments, **env):
        return self.run("check", *arguments, **env)

    def run(self, *arguments, **env):
        command = [BIN / "scopegate", *map(str, arguments)]
        done = subprocess.run(command, cwd=self.root, env=os.environ | self.env | env, capture_output=True, text=True)
        assert self.token not in done.stdout + done.stderr
        return done

    def report(self, pull, remarks=""):
        """The JSON report. Standard error must hold the `remarks`, or else nothing."""
        done = self.check("--pr", pull.number, "--format", "json")
        assert remarks in done.stderr if remarks else not done.stderr, done.stderr
        return json.loads(done.stdout)
