"""The pinned wheels, unpacked. `pip install` would take longer than the verdict, even with every wheel at hand.

Other jobs can write to a runner's cache, so only wheels are kept there, and each is hashed again on every use.
"""

import io
import os
import platform
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import EXTENSION_SUFFIXES
from typing import NamedTuple

from .. import log

# pip makes an object for each file of each release, and the collector would go through them again and again.
_PIP = "import gc, runpy; gc.disable(); runpy.run_module('pip', run_name='__main__')"


class PinnedWheel(NamedTuple):
    """A requirement, and the digests of the wheels that may supply it."""

    name: str
    version: str
    hashes: frozenset[str]

    @property
    def stem(self) -> str:
        """The name as files and imports spell it."""
        return self.name.replace("-", "_")

    @property
    def requirement(self) -> str:
        return " ".join([f"{self.name}=={self.version}", *(f"--hash=sha256:{hash}" for hash in self.hashes)])

    def admits(self, wheel: bytes) -> bool:
        return sha256(wheel).hexdigest() in self.hashes


def read_pins(requirements: str) -> list[PinnedWheel]:
    with open(requirements, encoding="utf-8") as file:
        entries = re.findall(r"(?m)^([\w.-]+)==(\S+)(.*)", file.read().replace("\\\n", ""))
    return [PinnedWheel(name, version, frozenset(re.findall(r"sha256:(\w+)", rest))) for name, version, rest in entries]


class Wheels:
    """The folder that keeps wheels: in the runner's tool cache if that can be written, and else under `site`."""

    def __init__(self, site: str) -> None:
        self._store = _in_tool_cache() or os.path.join(site, ".wheels")
        os.makedirs(self._store, exist_ok=True)

    def install(self, pins: Sequence[PinnedWheel], folder: str) -> bool:
        """Unpack some wheels into a folder. Returns whether that worked, and tells the log why not."""
        if complaint := self.download(pins):
            log.quote(complaint)
        missing = []
        for pin in pins:
            if wheel := self._stored(pin):
                zipfile.ZipFile(io.BytesIO(wheel)).extractall(folder)
            else:
                missing.append(pin.name)
        if missing:
            names = ", ".join(missing)
            log.annotate("error", f"Cannot install {names} with the pip of {sys.executable}. The log has pip's reason.")
        return not missing

    def download(self, pins: Sequence[PinnedWheel]) -> str:
        """Download the wheels that are not at hand, and return what pip complained of."""
        missing = [pin.requirement for pin in pins if not self._stored(pin)]
        if not missing:
            return ""
        options = ["--quiet", "--no-input", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"]
        options += ["--progress-bar=off", "--require-hashes", "--dest", self._store, *_platforms()]
        env = {name: value for name, value in os.environ.items() if name != "GITHUB_TOKEN"}
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
            print(*missing, sep="\n", file=file, flush=True)
            command = [sys.executable, "-I", "-c", _PIP, "download", *options, "-r", file.name]
            return subprocess.run(command, env=env, capture_output=True, text=True, errors="replace").stderr

    def _stored(self, pin: PinnedWheel) -> bytes | None:
        for name in sorted(os.listdir(self._store)):
            if name.lower().startswith(f"{pin.stem}-") and name.endswith(".whl"):
                with suppress(OSError), open(os.path.join(self._store, name), "rb") as file:
                    if pin.admits(wheel := file.read()):
                        return wheel
        return None


def _in_tool_cache() -> str | None:
    if cache := os.environ.get("RUNNER_TOOL_CACHE"):
        folder = os.path.join(cache, "scopegate", os.uname().machine + EXTENSION_SUFFIXES[0].removesuffix(".so"))
        with suppress(OSError):
            os.makedirs(folder, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    return None


def _platforms() -> list[str]:
    """Name the two tags that the pins have on Linux. Before 23.3, pip holds each file against a thousand tags."""
    library, version = platform.libc_ver()
    if library != "glibc" or [int(part) for part in version.split(".")[:2]] < [2, 28]:
        return []
    return [f"--platform={tag}_{os.uname().machine}" for tag in ("manylinux_2_28", "manylinux_2_17")]
