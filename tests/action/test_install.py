"""The installer, against an index on loopback."""

import functools
import hashlib
import http.server
import importlib.metadata
import io
import os
import re
import subprocess
import threading
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate_action import log
from scopegate_action.launch import wheels
from tests.action.runner import ROOT, commands_in

FITS, FOREIGN = "tiny_lib-1.0-py2.py3-none-any.whl", "tiny_lib-1.0-cp27-cp27m-win32.whl"


def wheel(text):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("tiny_lib.py", text)
        archive.writestr("tiny_lib-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny-lib\nVersion: 1.0\n")
        archive.writestr("tiny_lib-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    return content.getvalue()


class Runner:
    def __init__(self, root):
        self.root, self.asked = root, []
        self.files = root / "index/files"
        self.files.mkdir(parents=True)
        (root / "index/simple/tiny-lib").mkdir(parents=True)
        hashes = {}
        for name in (FOREIGN, FITS):
            (self.files / name).write_bytes(content := wheel(name))
            hashes[name] = hashlib.sha256(content).hexdigest()
        links = [f'<a href="../../files/{name}#sha256={hash}">{name}</a>' for name, hash in hashes.items()]
        (root / "index/simple/tiny-lib/index.html").write_text("\n".join(["<!DOCTYPE html>", *links]))
        pins = [f"    --hash=sha256:{hash}" for hash in hashes.values()]
        (root / "pins.txt").write_text(" \\\n".join(["tiny-lib==1.0", *pins]) + "\n")

    def install(self):
        """The text of the installed module, or None."""
        (site := self.root / f"site-{os.urandom(4).hex()}").mkdir()
        done = wheels.Wheels(str(site)).install(wheels.read_pins(str(self.root / "pins.txt")), str(site))
        assert done == (site / "tiny_lib.py").exists()
        return (site / "tiny_lib.py").read_text() if done else None


@pytest.fixture
def runner(tmp_path, monkeypatch):
    runner = Runner(tmp_path)

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            runner.asked.append(self.headers["User-Agent"].partition("/")[0])

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path / "index"))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    runner.url = f"http://127.0.0.1:{server.server_port}/simple"
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    own = {"PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": runner.url, "RUNNER_TOOL_CACHE": str(tmp_path / "tools")}
    for name, value in (own | {"no_proxy": "127.0.0.1", "PIP_NO_CACHE_DIR": "1"}).items():
        monkeypatch.setenv(name, value)
    yield runner
    server.shutdown()
    server.server_close()


def test_it_takes_the_wheel_that_fits_and_only_once(runner):
    assert (runner.install(), runner.install(), runner.asked) == (FITS, FITS, ["pip"] * 2)


def test_a_cached_wheel_that_was_changed_is_replaced(runner):
    runner.install()
    next((runner.root / "tools").rglob(FITS)).write_bytes(wheel("changed"))
    assert runner.install() == FITS


def test_a_download_with_another_hash_is_refused(runner, capsys):
    (runner.files / FITS).write_bytes(wheel("changed"))
    assert runner.install() is None
    assert "Cannot install tiny-lib" in commands_in(capsys.readouterr().out)[0].data


def test_pips_settings_hold_and_no_tool_cache_is_needed(runner, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(runner.files))
    monkeypatch.delenv("RUNNER_TOOL_CACHE")
    assert (runner.install(), runner.asked) == (FITS, [])


def test_the_pins_are_those_under_test_and_hold_on_every_platform():
    text = (ROOT / "requirements/action.txt").read_text()
    versions = dict(re.findall(r"(?m)^(\S+)==(\S+)", text))
    assert versions == {name: importlib.metadata.version(name) for name in versions}
    pins = wheels.read_pins(str(ROOT / "requirements/action.txt"))
    assert [pin.name for pin in pins if pin.hashes] == list(versions)
    assert ";" not in text  # the installer reads no markers


@pytest.mark.rig
def test_every_pin_has_a_wheel_for_this_machine(tmp_path, monkeypatch):
    monkeypatch.delenv("RUNNER_TOOL_CACHE", raising=False)
    assert wheels.Wheels(str(tmp_path)).install(wheels.read_pins(str(ROOT / "requirements/action.txt")), str(tmp_path))


def test_windows_is_refused_by_name():
    start = ["bash", ROOT / "action/launch/start.sh"]
    done = subprocess.run(start, env=os.environ | {"RUNNER_OS": "Windows"}, capture_output=True, text=True)
    assert (done.returncode, "Linux or macOS" in commands_in(done.stdout)[0].data) == (2, True)


@given(st.lists(st.sampled_from(["::", "##[", "]", "error", "add-mask", "\n", "\r", "%0A", ",", "=", " ", "é"])))
def test_no_text_becomes_a_command(pieces):
    text, out = "".join(pieces), io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sys.stdout", out)
        log.quote(text)
        log.annotate("error", text, text, file=text)
    assert commands_in(out.buffer.getvalue().decode()) == [("error", {"file": text, "title": text}, text)]
