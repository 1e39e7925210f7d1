"""Downloads from the index that pip is set to use, all at once. Whatever fails here is left to pip itself."""

import configparser
import gzip
import html
import os
import site
import socket
import ssl
import sys
import tempfile
import threading
import urllib.request
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from itertools import product
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from .wheels import Pin

_ONLY_PIP_KNOWS = ("no-index", "proxy", "client-cert")


def download(pins: Sequence[Pin], store: str) -> None:
    with suppress(Exception):  # such as a pip whose insides have changed
        settings = pip_settings()
        default, tags = _ask_pip()
        url = settings.get("index-url") or default
        if "@" in url or any(settings.get(name) for name in _ONLY_PIP_KNOWS):
            return
        index = Index(url, settings.get("cert"), tags)
        with _resolving_once(), ThreadPoolExecutor(len(pins)) as pool:
            list(pool.map(lambda pin: index.save(pin, store), pins))


def pip_settings() -> dict[str, str]:
    """The files and their order are those of https://pip.pypa.io/en/stable/topics/configuration/."""
    env, home = os.environ, os.path.expanduser("~")
    shared = [*(env.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":"), "/Library/Application Support"]
    shared += ["/opt/homebrew/share", *env.get("XDG_DATA_DIRS", "").split(":")] if sys.platform == "darwin" else []
    own = [f"{home}/.pip", f"{env.get('XDG_CONFIG_HOME') or f'{home}/.config'}/pip"]
    own += [f"{home}/Library/Application Support/pip"]
    chosen = env.get("PIP_CONFIG_FILE", "")
    folders = [*(f"{folder}/pip" for folder in shared), "/etc", *([] if os.path.exists(chosen) else own)]
    folders += [os.path.dirname(os.path.dirname(sys.executable))]
    parser = configparser.RawConfigParser()
    parser.read([] if chosen == os.devnull else [*(f"{folder}/pip.conf" for folder in folders), chosen])
    found = [item for name in ("global", "install", "download") if name in parser for item in parser.items(name)]
    found += [(name[4:].lower(), value) for name, value in env.items() if name.startswith("PIP_")]
    return {name.replace("_", "-").removeprefix("--"): value for name, value in found if value}


def _ask_pip() -> tuple[str, list[str]]:
    """Its default index, and the wheel tags that this Python takes, best first. Starting pip would take 0.3 s."""
    path = sys.path[:]
    sys.path += site.getsitepackages()
    try:
        tags = import_module("pip._vendor.packaging.tags").sys_tags()
        return import_module("pip._internal.models.index").PyPI.simple_url, [str(tag) for tag in tags]
    finally:
        sys.path[:] = path


@contextmanager
def _resolving_once() -> Iterator[None]:
    """A resolver may drop part of a burst of questions, and each that it drops costs five seconds."""
    original, lock = socket.getaddrinfo, threading.Lock()
    remembered = cache(original)

    def resolve(*arguments: Any, **options: Any) -> Any:
        with lock:
            return remembered(*arguments, **options)

    socket.getaddrinfo = resolve
    try:
        yield
    finally:
        socket.getaddrinfo = original


class Index:
    def __init__(self, url: str, certificates: str | None, tags: Sequence[str]) -> None:
        self._url, self._ranks = url.rstrip("/"), {tag: rank for rank, tag in enumerate(tags)}
        handler = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=certificates))
        self._opener = urllib.request.build_opener(handler)
        self._opener.addheaders += [("Accept", "text/html, */*;q=0.1"), ("Accept-Encoding", "gzip")]

    def save(self, pin: Pin, store: str) -> None:
        page, address = self._get(f"{self._url}/{pin.name}/")
        _, name, link = min(self._choices(page, pin))
        wheel, _ = self._get(urljoin(address, link))
        with tempfile.NamedTemporaryFile(dir=store, delete=False) as draft:  # jobs may share the store
            draft.write(wheel)
        os.replace(draft.name, os.path.join(store, name))

    def _choices(self, page: bytes, pin: Pin) -> Iterator[tuple[int, str, str]]:
        """A page can hold megabytes of links. Only those that end in a pinned hash are read."""
        for before, after in zip(pieces := page.split(b"#sha256="), pieces[1:], strict=False):
            if after[:64].decode(errors="replace") in pin.hashes:
                link = html.unescape(before.rpartition(b'"')[2].decode())
                name = os.path.basename(unquote(urlsplit(link).path))
                for tag in product(*(part.split(".") for part in name.removesuffix(".whl").split("-")[-3:])):
                    if (rank := self._ranks.get("-".join(tag))) is not None:
                        yield rank, name, link

    def _get(self, url: str) -> tuple[bytes, str]:
        with self._opener.open(url, timeout=15) as response:
            content = response.read()
            return gzip.decompress(content) if response.headers["Content-Encoding"] == "gzip" else content, response.url
