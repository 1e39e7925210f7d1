"""Pair the things before a change with those after it, surest way first."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Set
from typing import Generic, TypeVar

from scopegate.model.similarity import Index, likeness

T = TypeVar("T")


class Matching(Generic[T]):
    """`pairs` holds each old thing with its successor. `lost` things have none, and `fresh` ones succeed nothing."""

    def __init__(self, before: Iterable[T], after: Iterable[T]) -> None:
        self.pairs: list[tuple[T, T]] = []
        self.lost, self.fresh = list(before), list(after)

    def pair_by(self, key: Callable[[T], Hashable]) -> None:
        waiting = defaultdict(list)
        for at in reversed(range(len(self.fresh) if self.lost else 0)):
            waiting[key(self.fresh[at])].append(at)
        self._settle({at: found.pop() for at, old in enumerate(self.lost) if (found := waiting.get(key(old)))})

    def pair_alike(self, words: Callable[[T], Set[str]], least: float, fits: Callable[[T, T], bool]) -> None:
        olds, news = list(map(words, self.lost)), list(map(words, self.fresh if self.lost else ()))
        index = Index(enumerate(news))
        scored = [
            (-score, old, new)
            for old, held in enumerate(olds)
            for new in index.near(held)
            if fits(self.lost[old], self.fresh[new]) and (score := likeness(held, news[new])) >= least
        ]
        heirs: dict[int, int] = {}
        taken = set()
        for _, old, new in sorted(scored):
            if old not in heirs and new not in taken:
                heirs[old] = new
                taken.add(new)
        self._settle(heirs)

    def _settle(self, heirs: dict[int, int]) -> None:
        taken = set(heirs.values())
        self.pairs += [(self.lost[old], self.fresh[new]) for old, new in heirs.items()]
        self.lost = [old for at, old in enumerate(self.lost) if at not in heirs]
        self.fresh = [new for at, new in enumerate(self.fresh) if at not in taken]
