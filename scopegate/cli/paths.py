"""Read a path as people type it: from the current folder, from the root, or whole."""

import os
import re
import unicodedata
from collections.abc import Collection

from scopegate.errors import GateError
from scopegate.model.paths import folders_above, parent


class TypedPaths:
    """Finds what was typed among some files of the work tree at `root`. `folder` is where it was typed."""

    def __init__(self, root: str, folder: str, files: Collection[str]) -> None:
        self._root, self._folder = os.path.realpath(root), os.path.realpath(folder)
        self._folders = {"", *(above for path in files for above in folders_above(path))}
        self._files = files
        self._paths = {*files, *self._folders}

    def read(self, typed: str) -> tuple[str, str]:
        """Give the path from the root, which need not exist, and the name after `::` or ""."""
        if "::" not in typed or self.exists(self._path(typed)):
            return self._path(typed), ""
        path, _, name = (part.strip() for part in unquoted(typed).partition("::"))
        if not (path and name):
            raise GateError(f"`{typed}` needs a path before `::` and a name after it, as in `src/cart.py::Cart.total`.")
        return self._path(path), unquoted(name)

    def exists(self, path: str) -> bool:
        return path in self._paths or os.path.lexists(os.path.join(self._root, path))

    def is_folder(self, path: str) -> bool:
        return path in self._folders or os.path.isdir(os.path.join(self._root, path))

    def files_in(self, folder: str) -> list[str]:
        return [path for path in self._files if path.startswith(f"{folder}/")]

    def mistake_in(self, path: str) -> str:
        """Say what makes a missing path no path at all, if anything does."""
        if "*" in path:
            return "Name a file or a folder, not a pattern."
        if (place := re.fullmatch(r"(.+?)(?::\d+)+", path)) and self.exists(place[1]):
            return f"Leave out the line: write `{place[1]}`, or `{place[1]}::NAME` for one definition."
        return ""

    def hint(self, path: str) -> str:
        """Suggest the path that a missing one was meant to be."""
        from difflib import get_close_matches

        if mistake := self.mistake_in(path):
            return f" {mistake}"
        name = path.rpartition("/")[2].lower()
        alike = [each for each in self._paths if each.lower().endswith(name[-3:])]
        beside = {each.rpartition("/")[2]: each for each in self._paths if parent(each) == parent(path)}
        close = get_close_matches(path, alike, 1, 0.8)
        close = close or [beside[each] for each in get_close_matches(name, beside, 1, 0.8)]
        close = close or sorted(each for each in self._paths if each.lower().rpartition("/")[2] == name)
        return f" Did you mean `{close[0]}`?" if close else ""

    def _path(self, typed: str) -> str:
        if not typed.strip():
            raise GateError("A path is empty. Write `.` for the current folder.")
        tidy = unquoted(typed).replace("\\", "/")
        spellings = dict.fromkeys((typed, tidy, *(unicodedata.normalize(form, tidy) for form in ("NFC", "NFD"))))
        for spelling in spellings:
            found = [path for path in self._readings(spelling) if self.exists(path)]
            if len(found) > 1:
                raise GateError(
                    f"`{typed}` could be `{found[0]}` or `{found[1]}`. "
                    f"Write `./{spelling}` for the first, or `:/{spelling}` for the second."
                )
            if found:
                return found[0]
        if readings := self._readings(tidy):
            return readings[0]
        raise GateError(f"`{typed}` is not inside {self._root}.")

    def _readings(self, typed: str) -> list[str]:
        """Reports give paths from the root, so one that does not start with `.` or `..` may be meant that way."""
        if typed.startswith(":/"):
            places = [os.path.join(self._root, typed[2:])]
        elif typed.partition("/")[0] in (".", ".."):
            places = [os.path.join(self._folder, typed)]
        else:
            places = [os.path.join(start, typed) for start in (self._folder, self._root)]
        inside = (self._inside(os.path.normpath(place)) for place in places)
        return list(dict.fromkeys(path for path in inside if path is not None))

    def _inside(self, place: str) -> str | None:
        """The way from the root to a place. Links may lead to the root, and none below it is followed."""
        parts: list[str] = []
        found = None
        while True:
            if os.path.realpath(place) == self._root:
                found = "/".join(reversed(parts))
            place, name = os.path.split(place)
            if not name:
                return found
            parts.append(name)


def unquoted(text: str) -> str:
    """Strip the spaces, backticks and curly quotes that come with pasted text."""
    return text.strip().strip("`\u2018\u2019\u201c\u201d")
