"""A bare git repository, written with plumbing commands."""

import os
import subprocess

from .records import now

GIT_ENV = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
CONFIG = """[core]
bare = true
fsync = none
[uploadpack]
allowFilter = true
allowAnySHA1InWant = true
"""


class Executable(str):
    """File content with the executable bit."""


class Symlink(str):
    """A link to this target."""


class Submodule(str):
    """A submodule at this commit."""


def _data(content):
    raw = content if isinstance(content, bytes) else content.encode()
    return b"data %d\n%s\n" % (len(raw), raw)


def _file_command(path, content):
    name = b'"%s"' % b"".join(b"\\%03o" % byte for byte in os.fsencode(path))
    if content is None:
        return b"D %s\n" % name
    if isinstance(content, Submodule):
        return b"M 160000 %s %s\n" % (content.encode(), name)
    mode = {Executable: b"100755", Symlink: b"120000"}.get(type(content), b"100644")
    return b"M %s inline %s\n%s" % (mode, name, _data(content))


class Storage:
    def __init__(self, path, default_branch, network=None):
        """A fork passes its parent as `network`: on GitHub the two share their objects."""
        self.path = path
        (path / "refs").mkdir(parents=True)
        (path / "HEAD").write_text(f"ref: refs/heads/{default_branch}\n")
        (path / "config").write_text(CONFIG)
        if network:
            (path / "objects").symlink_to(network.path / "objects")
        else:
            (path / "objects/info").mkdir(parents=True)

    def run(self, *args, stdin=b"", check=True):
        done = subprocess.run(["git", "--git-dir", self.path, *args], input=stdin, env=GIT_ENV, capture_output=True)
        if done.returncode and check:
            raise RuntimeError(f"git {' '.join(args)}: {(done.stderr or done.stdout).decode()}")
        return None if done.returncode else done.stdout

    def text(self, *args):
        return self.run(*args).decode(errors="replace").strip()

    def borrow(self, source):
        """Make every object of the local repository `source` ours without copying; return its HEAD."""
        ask = ["git", "-C", source, "rev-parse", "--path-format=absolute", "--git-path", "objects", "HEAD"]
        objects, head = subprocess.check_output(ask, text=True).splitlines()
        with (self.path / "objects/info/alternates").open("a") as alternates:
            print(objects, file=alternates)
        return head

    def commit(self, parents, files, message, author):
        header = f"commit refs/scratch\nmark :1\ncommitter {author.login} <{author.email}> {now()} +0000\n"
        links = "".join(f"{'merge' if index else 'from'} {sha}\n" for index, sha in enumerate(parents))
        changes = b"".join(_file_command(path, content) for path, content in files.items())
        script = header.encode() + _data(message) + links.encode() + changes + b"\nget-mark :1\nreset refs/scratch\n"
        return self.run("fast-import", "--quiet", stdin=script).decode().strip()

    def merge(self, ours, theirs, message, squash=False):
        tree = self.text("merge-tree", "--write-tree", ours, theirs)
        parents = ["-p", ours] if squash else ["-p", ours, "-p", theirs]
        identity = ["-c", "user.name=GitHub", "-c", "user.email=noreply@github.com"]
        return self.text(*identity, "commit-tree", tree, *parents, "-m", message)

    def set_ref(self, ref, sha):
        self.run("update-ref", *([ref, sha] if sha else ["-d", ref]))

    def resolve(self, expression):
        found = self.run("rev-parse", "--verify", "--quiet", "--end-of-options", expression, check=False)
        return found and found.decode().strip()

    def read(self, expression):
        """The (id, type, content) of an object, or None."""
        header, _, content = self.run("cat-file", "--batch", stdin=f"{expression}\n".encode()).partition(b"\n")
        return None if header.endswith(b" missing") else (*header.decode().split()[:2], content[:-1])

    def commits(self, *revisions):
        """Oldest first."""
        fields = ("sha", "tree", "parents", "name", "email", "date", "message")
        listing = self.text("log", "--reverse", "-z", "--format=%H%n%T%n%P%n%an%n%ae%n%aI%n%B", *revisions, "--")
        return [dict(zip(fields, entry.split("\n", 6), strict=True)) for entry in listing.split("\0") if entry]

    def changes(self, *revisions):
        """(status letter, path) pairs."""
        words = self.text("diff", "--name-status", "--no-renames", "-z", *revisions, "--").split("\0")
        return list(zip(words[::2], words[1::2], strict=False))

    def line_counts(self, *revisions):
        """(added, removed) for each file."""
        rows = [row.split("\t") for row in self.text("diff", "--numstat", *revisions, "--").splitlines()]
        return [(0, 0) if row[0] == "-" else (int(row[0]), int(row[1])) for row in rows]
