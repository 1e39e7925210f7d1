"""The vendors' agents, each with a throw-away home, a clean environment, and a scripted model in place of its own."""

import json
import os
import shlex
import subprocess
from pathlib import Path
from typing import NamedTuple

from tests.agents.model import Model, Tool
from tests.repo import BIN

RIG = Path(__file__).parents[2] / ".rig/agents"
PACKAGES = RIG / "node_modules"
_ASK = "Carry on with the task."
_KEY = "made-up"
_RECORDER = """#!/bin/sh
call="{calls}/$(date +%s%N)-$$-$2"
env > "$call.env"
tee "$call.in" | {hook} "$@" | tee "$call.out"
"""


class Session(NamedTuple):
    """What came of one run of an agent: the model's turns, and all that the agent printed."""

    turns: list[dict]
    screen: str

    def shows(self, text):
        """Tell whether the agent printed a text, however it wrapped the lines."""
        return "".join(text.split()) in "".join(self.screen.split())

    def heard(self, text):
        """Count how often the model's last turn held a text."""
        return json.dumps(self.turns[-1]).count(json.dumps(text)[1:-1])


class Agent:
    """An agent on one developer's machine. Each call of a hook is recorded in `calls`, to help with a failure."""

    name = ""

    def __init__(self, machine, repo, cache):
        self.repo, self.is_trusted = repo, True
        self.home, self.calls, programs, temporary = (machine / name for name in ("home", "calls", "bin", "tmp"))
        self.programs = programs
        for folder in (self.home, self.calls, programs, temporary):
            folder.mkdir()
        recorder = programs / "scopegate-hook"
        recorder.write_text(_RECORDER.format(calls=self.calls, hook=shlex.quote(str(BIN / "scopegate-hook"))))
        recorder.chmod(0o755)
        (programs / "scopegate").symlink_to(BIN / "scopegate")
        path = os.pathsep.join(map(str, (programs, RIG / "node/bin", "/usr/bin", "/bin")))
        self.env = {"PATH": path, "HOME": str(self.home), "TMPDIR": str(temporary), "XDG_CACHE_HOME": str(cache)}
        self.env |= {"LANG": "C.UTF-8", "SHELL": "/bin/bash", "NO_COLOR": "1"}
        (self.home / ".profile").write_text(f"export PATH={shlex.quote(path)}\n")  # a login shell resets it

    def scopegate(self, *arguments):
        """Run a command as the person at this machine."""
        command = [BIN / "scopegate", *arguments]
        return subprocess.run(command, cwd=self.repo.root, env=self.env, capture_output=True, text=True)

    def remove_scopegate(self):
        (self.programs / "scopegate-hook").unlink()

    def play(self, *steps, folder="."):
        with Model(steps) as model:
            command, env = self.launch(model.url)
            done = subprocess.run(
                command,
                cwd=self.repo.root / folder,
                env=self.env | env,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                timeout=300,
            )
        assert (done.returncode, model.steps) == (0, []), done.stdout
        return Session(model.turns, done.stdout)

    def configure(self, name, settings):
        """Add to a JSON file in the home, which may hold the hooks already."""
        file = self.home / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps((json.loads(file.read_text()) if file.exists() else {}) | settings))


class Claude(Agent):
    name = "claude"

    def launch(self, url):
        options = "--permission-mode acceptEdits --allowedTools Bash,Read,Edit,Write --output-format stream-json"
        quiet = ("DISABLE_AUTOUPDATER", "DISABLE_TELEMETRY", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC")
        env = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": _KEY, **dict.fromkeys(quiet, "1")}
        return [PACKAGES / "@anthropic-ai/claude-code-linux-x64/claude", "-p", _ASK, "--verbose", *options.split()], env

    def create(self, path):
        return Tool("Write", {"file_path": str(self.repo.root / path), "content": "NEW = 1\n"})

    def shell(self, command):
        return Tool("Bash", {"command": command})


class Codex(Agent):
    name = "codex"

    def launch(self, url):
        (self.home / ".codex").mkdir(exist_ok=True)
        (self.home / ".codex/config.toml").write_text(f"""
            model = "gpt-5.5"
            model_provider = "scripted"
            check_for_update_on_startup = false
            analytics.enabled = false
            feedback.enabled = false
            features = {{plugins = false, apps = false, daemon_auto_start = false}}
            projects."{self.repo.root}".trust_level = "{"trusted" if self.is_trusted else "untrusted"}"
            [model_providers.scripted]
            name = "scripted"
            base_url = "{url}/v1"
            env_key = "KEY"
            wire_api = "responses"
        """)
        trust = ["--dangerously-bypass-hook-trust"] if self.is_trusted else []  # stands for "Trust all" in /hooks
        return [PACKAGES / ".bin/codex", "exec", "--sandbox", "workspace-write", *trust, _ASK], {"KEY": _KEY}

    def create(self, path):
        return Tool("apply_patch", f"*** Begin Patch\n*** Add File: {self.repo.root / path}\n+NEW = 1\n*** End Patch\n")

    def shell(self, command):
        return Tool("exec_command", {"cmd": command, "yield_time_ms": 30_000})


class Gemini(Agent):
    name = "gemini"

    def launch(self, url):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
        }
        self.configure(".gemini/settings.json", settings)
        if self.is_trusted:
            self.configure(".gemini/trustedFolders.json", {str(self.repo.root): "TRUST_FOLDER"})
        options = ["-m", "gemini-2.5-pro", "--approval-mode", "yolo", *([] if self.is_trusted else ["--skip-trust"])]
        return [PACKAGES / ".bin/gemini", *options, "-p", _ASK], {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": _KEY}

    def create(self, path):
        return Tool("write_file", {"file_path": str(self.repo.root / path), "content": "NEW = 1\n"})

    def shell(self, command):
        return Tool("run_shell_command", {"command": command})


class Copilot(Agent):
    name = "copilot"

    def launch(self, url):
        (self.home / ".copilot").mkdir(exist_ok=True)
        trusted = [str(self.repo.root)] if self.is_trusted else []
        (self.home / ".copilot/config.json").write_text(json.dumps({"trustedFolders": trusted}))
        env = {
            "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
            "COPILOT_PROVIDER_API_KEY": _KEY,
            "COPILOT_PROVIDER_WIRE_API": "completions",
            "COPILOT_MODEL": "claude-sonnet-4.6",
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
        }
        return [
            PACKAGES / "@github/copilot-linux-x64/copilot",
            "--allow-all-tools",
            "--allow-all-paths",
            "-p",
            _ASK,
        ], env

    def create(self, path):
        return Tool("create", {"path": str(self.repo.root / path), "file_text": "NEW = 1\n"})

    def shell(self, command):
        return Tool("bash", {"command": command, "description": "Run a command"})


AGENTS = (Claude, Codex, Gemini, Copilot)
