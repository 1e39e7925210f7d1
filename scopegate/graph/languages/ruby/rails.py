"""Rails loads a constant from the file that is named after it, with no `require`."""

import re
from collections import defaultdict

from scopegate.graph.languages.places import nearest
from scopegate.graph.tree import Tree, ancestors, join

_AUTOLOADED = r"(?:^|/)(?:app/[^/]+(?:/concerns)?|lib)/(.+)\.rb$"


class Autoloader:
    """Constants are compared without case or underscores, so that no list of acronyms is needed."""

    def __init__(self, tree: Tree) -> None:
        self._files = defaultdict(list)
        applications = [path for path in tree.named("application.rb") if f"/{path}".endswith("/config/application.rb")]
        folders = [path.removesuffix("config/application.rb") for path in applications]
        for path in (path for folder in folders for path in tree.under(folder.rstrip("/"))):
            if key := _key(path):
                self._files[key].append(path)

    def file_of(self, user: str, constant: str) -> str | None:
        """Ruby tries the innermost namespace first. A file's namespaces are taken from its own path."""
        names = constant.replace("_", "").lower().split("::")
        for namespace in ancestors(_key(user) if names[0] else "") if self._files else ():
            for key in ancestors(join("", "/".join(names))):
                if key and (files := self._files.get(join(namespace, key))):
                    return nearest(user, files)[0]
        return None


def _key(path: str) -> str:
    match = re.search(_AUTOLOADED, path)
    return match[1].replace("_", "") if match else ""
