"""The search for stale uses: which files are read for each suspect, and when it stops."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from scopegate.code.definition import VALUES, Definition
from scopegate.graph.callers.shapes import rarest_first
from scopegate.graph.callers.sources import Sources, calls_of
from scopegate.graph.callers.suspects import Suspect
from scopegate.graph.callers.uses import COMMON, Uses, is_constructor, is_telling
from scopegate.graph.graph import Graph
from scopegate.graph.unseen import is_sample_code
from scopegate.model.impact import MOST_STALE, BrokenImport, StaleDefinition, StaleUse
from scopegate.model.kinds import is_entry
from scopegate.model.memo import Memo

MOST_PARSED = 100  # unchanged files, for one definition
MOST_PARSED_IN_ALL = 600


def stale_definitions(
    base: Graph, head: Graph, suspects: Sequence[Suspect], changed: Collection[str], broken: Sequence[BrokenImport]
) -> Iterator[StaleDefinition]:
    """Those with a stale use, and those whose users were too many to read. `broken` are reported already."""
    families = defaultdict(list)
    for suspect in suspects:
        calls = calls_of(suspect.old.file.language)
        assert calls
        families[calls.family].append(suspect)
    for family, own in families.items():
        search = _Search(base, Sources(head, family, changed), own, changed, broken)
        reported = set()  # a C function and its prototype have the same uses
        for suspect, found in zip(own, map(search.stale, own), strict=True):
            if (found.uses or found.unread) and (suspect.old.name, found.uses) not in reported:
                reported.add((suspect.old.name, found.uses))
                yield found


class _Search:
    """Chooses the files to read, and the uses in them to judge."""

    def __init__(
        self,
        base: Graph,
        sources: Sources,
        suspects: Sequence[Suspect],
        changed: Collection[str],
        broken: Sequence[BrokenImport],
    ) -> None:
        self._base, self._sources, self._changed, self._broken = base, sources, changed, broken
        self._uses = Uses(sources, suspects)
        self._parsed: set[str] = set()
        self._importers = Memo(self._importers_of)
        if len(suspects) > COMMON:
            sources.expect({name for each in suspects for name in each.old.name.split(".")})

    def stale(self, suspect: Suspect) -> StaleDefinition:
        names, uses, allowance = self._names(suspect), list[StaleUse](), MOST_PARSED
        unread = 0 if self._is_imported(suspect.old) else self._sources.unsearched
        is_partial = bool(unread)
        for path in self._candidates(suspect, names):
            if sum(use.is_certain for use in uses) >= MOST_STALE or len(uses) >= 5 * MOST_STALE:
                break
            if path not in self._parsed and path not in self._changed:
                if not allowance or len(self._parsed) >= MOST_PARSED_IN_ALL:
                    unread += 1
                    continue
                allowance -= 1
                self._parsed.add(path)
            if source := self._sources.at(path):
                uses += self._uses.stale_in(source, suspect, names)
        if is_partial:  # what was not searched may supply a name
            uses = [use._replace(is_certain=False) for use in uses]
        uses.sort(key=lambda use: (not use.is_certain, use.path, use.line))
        return StaleDefinition(suspect.change, tuple(dict.fromkeys(uses)), unread)

    def _names(self, suspect: Suspect) -> set[str]:
        """The names by which its users know it. A constructor goes by its class, and by its heirs in the file."""
        old, new = suspect.old, suspect.change.new
        if not (old.parent and is_constructor(old, self._sources.of(old).calls)):
            return {old.own_name}
        source, name = self._sources.at(suspect.change.file.path), old.parent.own_name
        bases = source.types.bases.items() if source and new else ()
        heirs = (heir for heir, own in bases if source and name in (source.file.text_in(each.span) for each in own))
        return {name, *(heir.own_name for heir in heirs if heir)}

    def _is_imported(self, old: Definition) -> bool:
        """Whether only its own file or folder, and those who import that, can name it."""
        return not old.is_member and self._sources.of(old).calls.scope in ("file", "folder")

    def _candidates(self, suspect: Suspect, names: Collection[str]) -> list[str]:
        """The files that mention it, the likeliest first. If its name is common, they need some other tie to it."""
        old, file, sources = suspect.old, suspect.change.old_file, self._sources
        if "private" in old.modifiers and not sources.of(old).calls.reopens_types:
            return [file.path] if file.new else []
        tied = {*self._changed, *self._importers[file.paths[-1]]}
        if old.file.language.shares_folder:
            tied.update(sources.beside(file.path))
        if self._is_imported(old):
            paths = {path for name in names for path in sources.mentioning_among(tied, name)}
        else:
            paths = {path for name in names for path in sources.mentioning[name]}
        if "default" in old.modifiers and not old.is_member:  # each importer gives it a name
            paths.update(each.path for each in self._base.importers_of_names(file.paths[-1], ["default"], True))
        if old.is_member:
            tied.update(sources.mentioning_among(paths, old.name.split(".")[-2]))
        if len(paths) > COMMON and (old.kind in VALUES or not is_telling(old.own_name)):
            paths &= tied
        for each in self._broken:
            if old.name.partition(".")[0] in each.names or (not each.names and each.culprit in file.paths):
                paths.discard(each.path)
        paths = {path for path in paths if path in sources.graph.tree and not is_sample_code(path)}
        ordered = sorted(paths)
        if len(ordered) > MOST_PARSED:
            ordered = rarest_first(sources.contents(ordered), names)
        return sorted(ordered, key=lambda path: path not in tied)

    def _importers_of(self, path: str) -> set[str]:
        """Tests too, and those who import a file that passes its names on."""
        direct = {each.path for each in self._base.importers(path, everywhere=True)}
        entries = filter(is_entry, direct)
        return direct | {each.path for entry in entries for each in self._base.importers_of_names(entry, [""], True)}
