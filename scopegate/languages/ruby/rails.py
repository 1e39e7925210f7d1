"""Rails loads a constant from the file that is named after it, with no `require`."""

from collections import defaultdict
from collections.abc import Sequence

from scopegate.languages.imports import Tree, nearest
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import name_of, parent


class Autoloader:
    """Finds the file of a constant. Names are compared without case or underscores, so acronyms need no list."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._files = defaultdict(list)
        settings = [path for path in tree.named("application.rb") if f"/{path}".endswith("/config/application.rb")]
        applications = [parent(parent(path)) for path in settings if kind_of(path) is Kind.SOURCE]
        for path in (path for folder in applications for path in tree.under(folder)):
            if path.endswith(".rb") and kind_of(path) is Kind.SOURCE:
                self._files[_plain(name_of(path).removesuffix(".rb"))].append(path)

    def file_of(self, user: str, constant: str, nesting: Sequence[str]) -> str | None:
        """The file that defines a constant, which the file `user` names within the namespaces of `nesting`.

        Ruby tries the innermost namespace first. What follows the longest known name is one of its own.
        """
        names = constant.removeprefix("::").split("::")
        namespaces = [""] if constant.startswith("::") else [*reversed(nesting), ""]
        for namespace in namespaces:
            for length in range(len(names), 0, -1):
                wanted = "::".join([namespace, *names[:length]]).removeprefix("::")
                named = self._files.get(_plain(names[length - 1]), ())
                if files := [file for file in named if wanted in self._tree.scan(file).declares]:
                    return nearest(user, files)[0]
        return None


def _plain(name: str) -> str:
    return name.replace("_", "").lower()
