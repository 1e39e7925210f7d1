"""`hooks install` and `hooks uninstall` edit people's own files, and must lose nothing in them."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.hooks import json_text, settings
from tests.loop.shop import ok
from tests.repo import POLICY

CLAUDE, GEMINI = ".claude/settings.json", ".gemini/settings.json"
THEIRS = {"type": "command", "command": "make"}
AS_SAVED = {
    "windows": '{\r\n\t"model": "\u00e9"\r\n}\r\n',
    "one line": '{"model":"x"}',
    "own layout": '{\n  "permissions": {"allow": ["a", "b"]},\n\n  "n": 1.50, "e": "\\u00e9", "big": 1e999\n}',
    "repeated key": '{"env": {"A": "1"}, "env": {"B": "2"}}\n',
    "comments": '// Mine\n{\n  /* "hooks": {}, */\n  "url": "http://a/*b*/" // why, and "how"  \n}\n// The end',
    "only a comment": "{\n  // Nothing yet\n}\n",
    "a version": '{"version": 1}\n',
    "other hooks": json.dumps({"hooks": {"AfterAgent": [{"hooks": [THEIRS]}], "Other": []}, "a": 1}, indent=4) + "\n",
    "a hook in a comment": '{\n  "hooks": {\n    "AfterAgent": [\n      // {"command": "make"}\n    ]\n  }\n}\n',
}


@pytest.fixture
def own():
    file = Path(os.environ["HOME"], CLAUDE)
    file.parent.mkdir()
    return file


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_installing_only_adds_and_uninstalling_gives_back_every_byte(shop, text):
    own = Path(os.environ["HOME"], GEMINI)
    own.parent.mkdir()
    own.write_bytes(text.encode())
    ok(shop.run("hooks", "install", "--user", "gemini"))
    once = own.read_bytes().decode()
    rest = iter(once)
    assert all(character in rest for character in text)
    assert once.count("\r") == (once.count("\n") if "\r" in text else 0)
    hooks = json_text.parse(once)["hooks"]
    commands = [
        hooks[name][-1]["hooks"][0]["command"].split()[2] for name in ("SessionStart", "BeforeTool", "AfterAgent")
    ]
    assert commands == ["start", "edit", "stop"]
    assert "already" in ok(shop.run("hooks", "install", "--user", "gemini"))
    ok(shop.run("hooks", "uninstall", "--user", "gemini"))
    assert own.read_bytes() == text.encode()


@pytest.mark.parametrize(
    "text", ['{"a": 1,\n}', "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}', "{} /* open", "{} // mine"]
)
def test_settings_that_the_agent_cannot_read_are_left_alone(shop, text):
    done = shop.write({CLAUDE: text}).run("hooks", "install", "claude")
    assert (done.returncode, shop.read(CLAUDE)) == (2, text)
    assert "left as it is" in done.stderr


def test_a_byte_order_mark_goes_since_codex_would_not_read_the_hooks(shop):
    ok(shop.write({".codex/hooks.json": b"\xef\xbb\xbf{}"}).run("hooks", "install", "codex"))
    assert (shop.root / ".codex/hooks.json").read_bytes().startswith(b'{\n  "hooks"')


def test_earlier_hooks_are_replaced_and_a_command_in_their_group_stays():
    earlier = {"type": "command", "command": "scopegate-hook claude stop"}
    text = json.dumps({"hooks": {"Stop": [{"hooks": [earlier, THEIRS]}, {"hooks": [earlier]}]}}, indent=2)
    text = settings.installed(text, "claude", CLAUDE, is_users=False)
    assert (text.count("scopegate-hook claude stop"), text) == (1, json.dumps(json.loads(text), indent=2))
    assert settings.uninstalled(text, "claude", CLAUDE) == json.dumps(
        {"hooks": {"Stop": [{"hooks": [THEIRS]}]}}, indent=2
    )


def test_a_linked_private_file_stays_linked_and_private(shop, own, tmp_path):
    target = tmp_path / "dotfile.json"
    target.write_text('{"env": {}}')
    target.chmod(0o600)
    own.symlink_to(target)
    for action, is_hooked in (("install", True), ("uninstall", False)):
        ok(shop.run("hooks", action, "--user", "claude"))
        assert (own.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o600)
        assert ("scopegate-hook" in target.read_text()) == is_hooked


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_repository_of_dotfiles_is_not_taken_for_a_hooked_project(shop, own, is_linked):
    shop.base({POLICY: None, CLAUDE: "{}\n"})
    own.symlink_to(shop.root / CLAUDE)
    env = {} if is_linked else {"HOME": str(shop.root)}
    ok(shop.run("hooks", "install", "--user", "claude", env=env))
    assert ok(shop.run("claude", "start", "--user", stdin="{}", env=env, program="scopegate-hook")) == ""
    for action in ("install", "uninstall"):
        assert "Add `--user`" in shop.run("hooks", action, "claude", env=env).stderr
    assert shop.read(CLAUDE).count(" --user || ") == 3


def test_a_permission_that_names_the_program_is_no_install(shop):
    shop.write({CLAUDE: '{"permissions": {"allow": ["Bash(scopegate-hook:*)"]}}'})
    assert "No hooks are installed" in shop.run("hooks", "status").stdout


GAPS = st.lists(st.sampled_from([" ", "\n", "\r\n", '// a, "b"]\n', "/* }, */"]), max_size=3).map("".join)


@given(st.lists(st.tuples(GAPS, GAPS), max_size=3), GAPS, st.data())
def test_an_edit_changes_one_value_and_no_comment(gaps, last, data):
    text = "[" + ",".join(f"{before}{n}{after}" for n, (before, after) in enumerate(gaps)) + f"{last}]"
    values = [*range(len(gaps)), {"new": []}]
    longer = json_text.appended(text, (len(gaps),), values[-1])
    assert json_text.parse(longer) == values
    index = data.draw(st.integers(0, len(gaps)))
    shorter = json_text.removed(longer, (index,))
    assert json_text.parse(shorter) == values[:index] + values[index + 1 :]
    assert shorter.count("/") == text.count("/")
