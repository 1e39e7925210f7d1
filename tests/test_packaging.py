import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import re2

from tests.repo import POLICY

ROOT = Path(__file__).parent.parent
PACKAGES = {"scopegate": "scopegate", "rules": "scopegate_rules", "app": "scopegate_app", "action": "scopegate_action"}


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A wheel built from a copy of the source, installed into a folder of its own."""
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    for folder in PACKAGES:
        shutil.copytree(ROOT / folder, source / folder)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)
    return target


def test_the_wheel_holds_every_file_under_our_own_names(installed):
    assert {path.name for path in installed.iterdir() if path.suffix != ".dist-info"} == {"bin", *PACKAGES.values()}
    for folder, package in PACKAGES.items():
        assert files_in(installed / package) == files_in(ROOT / folder)


def test_the_installed_command_judges_a_change(installed, repo):
    repo.base({POLICY: "forbidden: [vault/]"}).change({"vault/a.py": "A = 1\n"})
    env = {**os.environ, "PYTHONPATH": str(installed)}
    where = subprocess.check_output(
        [sys.executable, "-c", "import scopegate; print(scopegate)"], cwd=repo.root, env=env
    )
    assert os.fsencode(installed) in where
    assert repo.json("check", program=installed / "bin/scopegate", env=env)["verdict"] == "blocked"


@pytest.mark.parametrize(("command", "extra"), [("scopegate-app serve", "app"), ("scopegate mcp", "mcp")])
def test_a_command_without_its_extra_names_it(installed, repo, tmp_path, command, extra):
    program, *arguments = command.split()
    without_libraries = [sys.executable, "-S", installed / "bin" / program, *arguments]
    (tmp_path / "re2").symlink_to(Path(re2.__file__).parent)  # all output is masked, errors too
    env = {**os.environ, "PYTHONPATH": f"{installed}{os.pathsep}{tmp_path}"}
    done = subprocess.run(without_libraries, cwd=repo.root, env=env, input="", capture_output=True, text=True)
    assert (done.returncode, extra in done.stderr, "extra" in done.stderr) == (2, True, True), done.stderr


@pytest.mark.parametrize("recipe", ["Makefile", "Dockerfile"])
def test_a_new_release_of_a_dependency_cannot_break_a_pinned_install(recipe):
    installs = [line for line in (ROOT / recipe).read_text().splitlines() if "--require-hashes" in line]
    assert installs
    assert all("--no-deps" in line for line in installs)
