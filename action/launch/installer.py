"""When each pin is installed: the libraries at the start, and a grammar when it is first looked for."""

import os
import sys
from collections.abc import Iterable
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, ModuleSpec, SourceFileLoader
from threading import Lock
from types import ModuleType

from .wheels import Wheels, read_pins


class Installer:
    """Making one puts it on `sys.path`, as the finder of grammars. One that cannot be installed is not found."""

    def __init__(self, requirements: str, site: str) -> None:
        pins = read_pins(requirements)
        self._grammars = {pin.stem: pin for pin in pins if pin.name.startswith("tree-sitter-")}
        self._libraries = [pin for pin in pins if pin.stem not in self._grammars]
        self._wheels, self._site, self._folder = Wheels(site), site, os.path.join(site, ".grammars")
        self._is_installed: dict[str, bool] = {}
        self._lock = Lock()
        sys.path_importer_cache[self._folder] = self
        sys.path.append(self._folder)

    def install_libraries(self) -> bool:
        return self._wheels.install(self._libraries, self._site)

    def download_grammars(self, names: Iterable[str]) -> None:
        """Download some ahead of their use, with one run of pip."""
        self._wheels.download([self._grammars[name] for name in names])

    def find_spec(self, name: str, target: ModuleType | None = None, /) -> ModuleSpec | None:
        if name not in self._grammars:
            return None
        with self._lock:
            if name not in self._is_installed:
                self._is_installed[name] = self._wheels.install([self._grammars[name]], self._folder)
        finder = FileFinder(self._folder, (SourceFileLoader, SOURCE_SUFFIXES))
        return finder.find_spec(name) if self._is_installed[name] else None
