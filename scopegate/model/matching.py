"""Pair the things before a change with those after it, surest way first."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Set
from typing import Generic, TypeVar

from scopegate.model.similarity import InvertedIndex, likeness

T = TypeVar("T")


class Matching(Generic[T]):
    """Pairs old things with new ones, in passes that each work on what the earlier ones left.

    `pairs` holds each old thing with its successor. `lost` things have none, and `fresh` ones succeed nothing.
    """

    def __init__(self, before: Iterable[T], after: Iterable[T]) -> None:
        self.pairs: list[tuple[T, T]] = []
        self.lost, self.fresh = list(before), list(after)

    def pair_by(self, key: Callable[[T], Hashable]) -> None:
        """Pair the things whose keys are equal, in their order."""
        if not self.lost:
            return
        waiting = defaultdict(list)
        for at in reversed(range(len(self.fresh))):
            waiting[key(self.fresh[at])].append(at)
        self._record({at: found.pop() for at, old in enumerate(self.lost) if (found := waiting.get(key(old)))})

    def pair_alike(self, words: Callable[[T], Set[str]], least: float, fits: Callable[[T, T], bool]) -> None:
        """Pair the things that `fits` allows and whose words have a likeness of `least` or more, most alike first."""
        if not self.lost:
            return
        olds, news = list(map(words, self.lost)), list(map(words, self.fresh))
        index = InvertedIndex(enumerate(news))
        scored = [
            (-score, old, new)
            for old, held in enumerate(olds)
            for new in index.near(held)
            if fits(self.lost[old], self.fresh[new]) and (score := likeness(held, news[new])) >= least
        ]
        successors: dict[int, int] = {}
        taken = set()
        for _, old, new in sorted(scored):
            if old not in successors and new not in taken:
                successors[old] = new
                taken.add(new)
        self._record(successors)

    def _record(self, successors: dict[int, int]) -> None:
        """Move things into `pairs`. `successors` maps a position in `lost` to one in `fresh`."""
        taken = set(successors.values())
        self.pairs += [(self.lost[old], self.fresh[new]) for old, new in successors.items()]
        self.lost = [old for at, old in enumerate(self.lost) if at not in successors]
        self.fresh = [new for at, new in enumerate(self.fresh) if at not in taken]
