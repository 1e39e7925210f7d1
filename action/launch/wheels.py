"""The pinned wheels, unpacked. `pip install` would take longer than the verdict, even with every wheel at hand.

Other jobs can write to a runner's cache, so only wheels are kept there, and each is hashed again on every use.
"""

import io
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import EXTENSION_SUFFIXES
from typing import NamedTuple

from .. import log


class PinnedWheel(NamedTuple):
    """A requirement, and the digests of the wheels that may supply it."""

    name: str
    hashes: frozenset[str]

    def admits(self, wheel: bytes) -> bool:
        return sha256(wheel).hexdigest() in self.hashes


def read_pins(requirements: str) -> list[PinnedWheel]:
    with open(requirements, encoding="utf-8") as file:
        entries = re.findall(r"(?m)^([\w.-]+)==(.*)", file.read().replace("\\\n", ""))
    return [PinnedWheel(name, frozenset(re.findall(r"sha256:(\w+)", rest))) for name, rest in entries]


def install(requirements: str, site: str) -> bool:
    """Unpack every pinned wheel into a folder. Returns whether that worked."""
    store = _store(site)
    missing = _unpack_stored(read_pins(requirements), store, site)
    if missing:
        log.quote(_download_with_pip(requirements, store))
        missing = _unpack_stored(missing, store, site)
    if missing:
        names = ", ".join(pin.name for pin in missing)
        log.annotate("error", f"Cannot install {names} with the pip of {sys.executable}. The log has pip's reason.")
    return not missing


def _store(site: str) -> str:
    """The folder that keeps wheels: in the runner's tool cache if that can be written."""
    if cache := os.environ.get("RUNNER_TOOL_CACHE"):
        folder = os.path.join(cache, "scopegate", os.uname().machine + EXTENSION_SUFFIXES[0].removesuffix(".so"))
        with suppress(OSError):
            os.makedirs(folder, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    os.mkdir(folder := os.path.join(site, ".wheels"))
    return folder


def _unpack_stored(pins: Iterable[PinnedWheel], store: str, site: str) -> list[PinnedWheel]:
    """Unpack the wheels that are at hand, and return the pins for which the store has no wheel."""
    files = sorted(os.listdir(store))

    def unpack(pin: PinnedWheel) -> PinnedWheel | None:
        for name in files:
            if name.lower().startswith(f"{pin.name.replace('-', '_')}-") and name.endswith(".whl"):
                with suppress(OSError), open(os.path.join(store, name), "rb") as file:
                    if pin.admits(wheel := file.read()):
                        zipfile.ZipFile(io.BytesIO(wheel)).extractall(site)
                        return None
        return pin

    with ThreadPoolExecutor(4) as pool:
        return [pin for pin in pool.map(unpack, pins) if pin]


def _download_with_pip(requirements: str, store: str) -> str:
    """Download the wheels, and return what pip complained of."""
    options = ["--quiet", "--no-input", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"]
    command = [sys.executable, "-I", "-m", "pip", "download", *options, "--require-hashes", "-r", requirements]
    env = {name: value for name, value in os.environ.items() if name != "GITHUB_TOKEN"}
    return subprocess.run([*command, "--dest", store], env=env, capture_output=True, text=True, errors="replace").stderr
