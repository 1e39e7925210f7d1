"""Repositories and peers for the benchmarks, built once from registry packages."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.harness import ENV, WORK, apart

PYPI = {"homeassistant": ("2026.12.4", "3.14.2"), "django": ("6.1.4", "3.13"), "flask": ("3.1.2", "3.11")}
NPM = {"three": "0.188.0", "effect": "3.22.6"}
_IDENTITY = (
    "-c",
    "user.name=Example",
    "-c",
    "user.email=dev@example.com",
    "-c",
    "commit.gpgSign=false",
    "-c",
    "gc.auto=0",
)


def git(repository: Path, *arguments: str) -> str:
    return subprocess.check_output(["git", *_IDENTITY, *arguments], cwd=repository, text=True).strip()


def repository(name: str) -> Path:
    """A package from PYPI or NPM, unpacked and committed on the branch main."""
    return built(f"inputs/{name}", lambda folder: _commit_package(name, folder))


def releases(name: str, versions: Sequence[str]) -> Path:
    """A history on the branch main, with a commit for each of some releases of a package from PYPI."""

    def build(folder: Path) -> None:
        git(folder, "init", "--quiet", "--initial-branch=main")
        for version in versions:
            shutil.rmtree(folder / name, ignore_errors=True)
            _unpack_wheel(name, version, folder)
            shutil.rmtree(next(folder.glob("*.dist-info")))
            git(folder, "add", "--all", "--force")
            git(folder, "commit", "--quiet", "--message", f"Release {version}")
        git(folder, "gc", "--quiet")

    return built(f"inputs/{name}-{versions[0]}-to-{versions[-1]}", build)


def python_peer(requirement: str) -> Path:
    """The bin folder of an environment that holds a peer."""

    def install(folder: Path) -> None:
        _call(sys.executable, "-m", "venv", folder)
        _call(folder / "bin/pip", "install", "--quiet", requirement)

    return built(f"peers/{requirement.replace('==', '-')}", install) / "bin"


def node_peer(*packages: str) -> Path:
    """The .bin folder of a project that holds a peer."""
    folder = built(
        f"peers/{packages[0]}", lambda folder: _call("npm", "install", "--silent", "--prefix", folder, *packages)
    )
    return folder / "node_modules/.bin"


def built(name: str, build: Callable[[Path], object]) -> Path:
    folder, mark = WORK / name, WORK / f"{name}.built"
    if not mark.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        if not apart(build, folder):
            raise SystemExit(f"Could not build {name}.")
        mark.touch()
    return folder


def _commit_package(name: str, folder: Path) -> None:
    if name in NPM:
        with tempfile.TemporaryDirectory() as downloads:
            _call("npm", "pack", "--silent", "--pack-destination", downloads, f"{name}@{NPM[name]}")
            _call("tar", "-xzf", next(Path(downloads).iterdir()), "--strip-components=1", "-C", folder)
    else:
        _unpack_wheel(name, PYPI[name][0], folder)
    for built_output in [*folder.glob("homeassistant/**/translations"), folder / "dist", folder / "build"]:
        shutil.rmtree(built_output, ignore_errors=True)  # a project's repository does not hold these
    git(folder, "init", "--quiet", "--initial-branch=main")
    git(folder, "add", "--all", "--force")
    git(folder, "commit", "--quiet", "--message", f"Import {name}")
    git(folder, "gc", "--quiet")


def _unpack_wheel(name: str, version: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as downloads:
        options = ("--quiet", "--no-deps", "--python-version", PYPI[name][1], "--dest", downloads)
        _call(sys.executable, "-m", "pip", "download", *options, f"{name}=={version}")
        shutil.unpack_archive(next(Path(downloads).iterdir()), folder, "zip")


def _call(*words: str | Path) -> None:
    subprocess.run(words, check=True, env=ENV, stdout=subprocess.DEVNULL)
