"""What the Action fetches and installs before it is asked for."""

import io
import os
import subprocess

import pytest

from scopegate_action import step as steps
from scopegate_action.launch import head_start
from tests.action.runner import ROOT, Step
from tests.app.running import drifting

MIXED = {"search/rank.go": "package search\n", "search/run": "#!/usr/bin/env ruby\nputs 1\n", "search/a.md": "A\n"}


@pytest.fixture
def begin(monkeypatch, tmp_path):
    def run(step):
        for name, value in (step.env | {"no_proxy": "127.0.0.1", "XDG_CACHE_HOME": str(tmp_path)}).items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
        grammars = []
        head_start.run(grammars.extend, str(tmp_path))
        return sorted(grammars)

    return run


def test_only_the_grammars_of_changed_files_are_asked_for(shop, begin):
    shop.open_pull(MIXED)
    assert begin(Step(shop)) == ["tree_sitter_go", "tree_sitter_ruby"]


def test_the_step_then_fetches_nothing_and_finds_the_same(shop, begin, action, tmp_path, capsys):
    drifting(shop)
    alone = action(shop)
    begin(step := Step(shop))
    before = len(shop.github.requests)
    assert steps.run_step(str(tmp_path)) == alone.status == 1
    assert step.report["findings"] == alone.report["findings"]
    assert not [request.path for request in shop.github.requests[before:] if "info/refs" in request.path]


def test_the_step_judges_by_the_base_as_it_is_now(shop, begin, tmp_path, capsys):
    shop.open_pull({"search/new.py": "A = 1\n"})
    begin(step := Step(shop))
    shop.push({".github/scopegate.yml": "forbidden: ['search/**']\n"})
    assert steps.run_step(str(tmp_path)) == 1
    assert ("forbidden-path", "search/new.py") in step.blocking


@pytest.fixture
def launch(tmp_path):
    """Runs the Action as a runner does. `tmp_path` is the tool cache, and keywords add variables."""

    def run(repo, **settings):
        step = Step(repo)
        env = os.environ | step.env | {"RUNNER_TOOL_CACHE": str(tmp_path), "no_proxy": "127.0.0.1"} | settings
        done = subprocess.run(["bash", ROOT / "action/launch/start.sh"], env=env, capture_output=True, text=True)
        step.status, step.log = done.returncode, done.stdout
        return step

    return run


@pytest.mark.rig
def test_a_grammar_that_cannot_be_installed_is_an_error(shop, launch, tmp_path):
    drifting(shop)
    assert launch(shop).outputs["verdict"] == "blocked"
    (grammar,) = tmp_path.rglob("tree_sitter_*.whl")
    assert grammar.name.startswith("tree_sitter_python-")
    grammar.unlink()
    step = launch(shop, PIP_NO_INDEX="1")
    assert (step.status, step.outputs["verdict"]) == (2, "error")
    assert "Cannot install tree-sitter-python" in step.errors


def test_libraries_that_cannot_be_installed_are_an_error(shop, launch):
    drifting(shop)
    step = launch(shop, PIP_NO_INDEX="1", PIP_FIND_LINKS="", PIP_CONFIG_FILE=os.devnull)
    assert (step.status, step.outputs, "Cannot install" in step.errors) == (2, {"verdict": "error"}, True)


@pytest.mark.rig
def test_with_no_head_start_and_callers_in_another_language_the_report_is_the_same(shop, launch, action, tmp_path):
    caller = "import {price} from './price'\nprice(1, 2)\n"
    before, after = "export function price(a: number, b: number) {}\n", "export function cost(a: number) {}\n"
    shop.push({"web/price.ts": before, "web/cart.js": caller, "web/Cart.vue": f"<script>\n{caller}</script>\n"})
    shop.open_pull({"web/price.ts": after})
    shop.github.faults.fail("/info/refs")  # the head start tries only once
    assert launch(shop).report == action(shop).report
    installed = {wheel.name.partition("-")[0] for wheel in tmp_path.rglob("tree_sitter_*.whl")}
    assert installed == {"tree_sitter_javascript", "tree_sitter_typescript"}
