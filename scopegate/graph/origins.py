"""Follow re-exports to the file that defines a name."""

from collections.abc import Iterator

from scopegate.graph.tree import GitTree
from scopegate.languages.imports import Forwards, Link
from scopegate.model.memo import Memo


class Origins:
    def __init__(self, tree: GitTree) -> None:
        self._tree = tree
        self.forwards = Memo(self._forwards)
        self._origins: Memo[tuple[str, str], Link] = Memo(lambda key: self.of_name(*key))
        self._starred = Memo(self._star_names)

    def of(self, link: Link) -> list[Link]:
        """The link's names, grouped by the file that defines them and called what that file calls them."""
        forwards = self.forwards[link.path] if link.names else None
        if not forwards or (not forwards.stars and forwards.named.keys().isdisjoint(link.names)):
            return [link]
        names: dict[str, tuple[str, ...]] = {}
        for name in link.names:
            path, original = self._origins[link.path, name]
            names[path] = names.get(path, ()) + original
        return list(map(Link._make, names.items()))

    def behind_stars(self, path: str) -> Iterator[str]:
        """The files whose names this one passes on wholesale, at any remove."""
        queue, seen = [path], {path}
        for current in queue:
            for star in (self.forwards[current] or Forwards()).stars:
                if star not in seen:
                    seen.add(star)
                    queue.append(star)
                    yield star

    def of_name(self, path: str, name: str) -> Link:
        """The file that defines a name which `path` offers, and what it is called there."""
        seen = set()
        while (forwards := self.forwards[path]) and (path, name) not in seen:
            seen.add((path, name))
            if source := forwards.named.get(name):
                if not source.names:
                    return source
                path, name = source.path, source.names[0]
            elif forwards.stars:
                path = self._starred[path].get(name, path)
        return Link(path, (name,))

    def _forwards(self, path: str) -> Forwards | None:
        return self._tree.resolver(path).forwards(path)

    def _star_names(self, path: str) -> dict[str, str]:
        """Each name that a file offers, itself or through stars, with the file that it comes from."""
        names = {}
        for file in reversed([path, *self.behind_stars(path)]):  # the nearest wins
            names.update(dict.fromkeys(self._tree.resolver(file).offers(file), file))
            names.update(dict.fromkeys((self.forwards[file] or Forwards()).named, file))
        return names
