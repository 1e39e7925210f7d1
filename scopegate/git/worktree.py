"""The files of a work tree, and what git's ignore rules and filters say about them."""

import os
from collections.abc import Collection, Mapping

from scopegate.git import process
from scopegate.git.process import GitError
from scopegate.git.repository import Repository

_MAGIC = {"GIT_LITERAL_PATHSPECS": "0"}


def all_paths(repository: Repository) -> list[str]:
    """List the tracked files, and the untracked ones that are not ignored."""
    listing = repository.git("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--deduplicate")
    return os.fsdecode(listing).split("\0")[:-1]


def ignored(repository: Repository, paths: Collection[str]) -> set[str]:
    """Those of the paths that are untracked and ignored. None may lie behind a link or inside a submodule."""
    return _check_ignore(repository.path, repository.env, paths)


def is_ignored(work_tree: str, path: str) -> bool:
    """Ask `ignored` about one path, quickly. The index is slow to load, and matters only if a rule matches."""
    env = process.environment()
    return bool(_check_ignore(work_tree, env, [path], "--no-index") and _check_ignore(work_tree, env, [path]))


def ignored_by(repository: Repository, rules: Mapping[str, bytes], paths: Collection[str]) -> set[str]:
    """Those of the paths that other .gitignore files, given by path, would ignore."""
    import tempfile  # it is slow to import, and the edit hook needs this module

    with tempfile.TemporaryDirectory(prefix="scopegate-") as folder:
        for path, content in rules.items():
            os.makedirs(os.path.dirname(os.path.join(folder, path)), exist_ok=True)
            with open(os.path.join(folder, path), "wb") as file:
                file.write(content)
        env = {"GIT_DIR": repository.git_dir, "GIT_WORK_TREE": folder}
        return _check_ignore(repository.path, repository.env | env, paths, "--no-index")


def all_ignored(repository: Repository) -> list[str]:
    """Every ignored file, or in its place the ignored folder that holds it."""
    options = ("--porcelain", "-z", "--no-renames", "--ignored=matching", "--untracked-files=all")
    records = repository.text("status", *options, "--ignore-submodules").split("\0")
    return [record[3:].removesuffix("/") for record in records if record.startswith("!! ")]


def in_lfs(repository: Repository) -> list[str]:
    return os.fsdecode(repository.git("ls-files", "-z", ":(attr:filter=lfs)", env=_MAGIC)).split("\0")[:-1]


def checked_out(repository: Repository, path: str, blob: str) -> bytes:
    """A blob as a checkout would write it, with line ends and filters applied."""
    return repository.git("cat-file", "--filters", f"--path={path}", blob, env=repository.use_scratch())


def _check_ignore(work_tree: str, env: Mapping[str, str], paths: Collection[str], *options: str) -> set[str]:
    names = os.fsencode("".join(f"./{path}\0" for path in paths))  # a leading colon would be read as magic
    try:
        answer = process.run(("check-ignore", "-z", "--stdin", *options), work_tree, {**env, **_MAGIC}, names)
    except GitError as error:
        if error.status != 1:
            raise
        return set()
    return {name.removeprefix("./") for name in os.fsdecode(answer).split("\0")[:-1]}
