"""Swift. A file sees its own module and those that it imports, so both are narrowed to the names in use.

A statement is `import Module`, or a name that the file uses.
"""

import re
from collections import defaultdict
from functools import cached_property

from scopegate.languages.imports import ImportResolver, Link, Scan, Tree, edited_since, gains_words
from scopegate.languages.lexing import NAME, NAME_START, STRING, blanked, is_conditional, nested, text
from scopegate.model.memo import Memo
from scopegate.model.paths import ancestors, join, name_of, parent

_IMPORT, _EXPORTED = "import ", "@_exported "
_MANIFEST = "Package.swift"
_TARGETS = ("target", "executableTarget", "testTarget", "macro", "plugin")

_RAW_STRING = rb'(?P<hashes>#{1,9})"(?s:.*?)(?:"(?P=hashes)|\Z)'
_NOISE = b"|".join([rb"//[^\n]*|/\*", _RAW_STRING, rb'"""(?s:\\.|[^\\])*?(?:"""|\\?\Z)', STRING])
_DIRECTIVE = rb"(@_exported\s+)?(?<![\w.])import[ \t]+(?:(?:class|struct|enum|protocol|typealias|func|var|let) )?(\w+)"
_DECLARATION = (
    rb"(?<![\w.])(class(?! func| var)|struct|enum|protocol|actor|typealias|extension|func|let|var) +(%s)" % NAME
)
_USE = NAME_START + rb"(?:[A-Z][\w\x80-\xff]*|(?<=\.)[a-z]\w*|[a-z]\w*(?=\())"


class Resolver(ImportResolver):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._resolved = Memo(self._resolve_file)

    @staticmethod
    def scan(source: bytes) -> Scan:
        """`declares` holds the names at the top level, `member Type` for what an extension adds, and re-exports."""
        code = blanked(source, _NOISE).replace(b"`", b"")
        lines, declares, own = dict[str, int](), list[str](), set[bytes]()
        for line, _, match in nested(code, _DIRECTIVE):
            lines.setdefault(_IMPORT + text(match[2]), line)
            if match[1]:
                declares.append(_EXPORTED + text(match[2]))
        extended = b""
        for _, depth, match in nested(code, _DECLARATION):
            keyword, name = match.groups()
            modifiers = code[max(0, match.start() - 40) : match.start()].rpartition(b"\n")[2]
            is_shared = b"private " not in modifiers
            if depth == 0:
                extended = name[:100] if keyword == b"extension" and is_shared else b""
            if keyword != b"extension":
                own.add(name)
                if is_shared and (depth == 0 or (depth == 1 and extended)):
                    declares.append(text(b"%s %s" % (name, extended)).strip())
        for line, _, match in nested(blanked(code, _DIRECTIVE), _USE):
            if match[0] not in own:
                lines.setdefault(text(match[0]), line)
        return Scan(list(lines), list(lines.values()), list(dict.fromkeys(declares)))

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        return self._resolved[path].get(statement, ())

    def misses(self, path: str, statement: str, gone: str, before: Tree) -> bool:
        """Only the import of a package's target that is left with no files is sure, if no manifest gains anything."""
        module = statement.removeprefix(_IMPORT)
        if module == statement or module in self._declared or self._module_of(path).startswith("/"):
            return False
        edited = edited_since(before, self.tree)
        if any(not self.tree.ids[file] or f"/{module}" in f"/{file}" for file in edited if not file.endswith(".swift")):
            return False
        return not gains_words(before, self.tree, [file for file in edited if name_of(file).startswith("Package")])

    def is_guarded(self, path: str, line: int) -> bool:
        return is_conditional(self.tree.text(path), line)

    def _resolve_file(self, path: str) -> dict[str, tuple[Link, ...]]:
        """The links of all a file's statements. Those of an import are the links of the names found through it."""
        statements, own = self.tree.scan(path).statements, self._module_of(path)
        modules = [own, *(each.removeprefix(_IMPORT) for each in statements if each.startswith(_IMPORT))]
        for module in modules:
            exported = self._declared.get(module, {}).get(_EXPORTED.strip(), {})
            modules += [each for each in exported if each not in modules]
        used = {"", *statements, *self.tree.scan(path).declares}
        found: dict[str, list[Link]] = defaultdict(list)
        for name in statements:
            for module in modules:
                # A member counts where the type that it extends is named too.
                homes = self._declared.get(module, {}).get(name, {})
                if links := [Link(file, (held or name,)) for held in homes if held in used for file in homes[held]]:
                    found[name] += links
                    found[_IMPORT + module] += links
                    break
        return {statement: tuple(dict.fromkeys(links)) for statement, links in found.items()}

    def _module_of(self, path: str) -> str:
        """A target's name. Other files are one module for each Xcode project, named by `/` and its folder."""
        folders = list(ancestors(parent(path)))
        if target := next((self._targets[folder] for folder in folders if folder in self._targets), None):
            return target
        root = next((folder for folder in folders if folder in self._xcode_roots), "")
        return "/" + root

    @cached_property
    def _xcode_roots(self) -> set[str]:
        return {parent(parent(path)) for path in self.tree.named("project.pbxproj")}

    @cached_property
    def _targets(self) -> dict[str, str]:
        """The folder of each target of each package, with its name."""
        targets: dict[str, str] = {}
        for manifest, source in self.tree.texts(self.tree.named(_MANIFEST)).items():
            root = parent(manifest)
            for holder in (join(root, "Sources") + "/", join(root, "Tests") + "/"):
                names = {rest.partition("/")[0] for rest in self.tree.endings(holder) if "/" in rest}
                targets |= {holder + name: name for name in names}
            file = self.tree.parsed(manifest) if "path:" in source else None
            for call in file.module.references if file else ():
                if call.name in _TARGETS and {"name", "path"} <= call.keywords.keys():
                    folder = join(root, call.keywords["path"].strip('"'))
                    targets = {each: name for each, name in targets.items() if folder not in ancestors(each)}
                    targets[folder] = call.keywords["name"].strip('"')
        return targets

    @cached_property
    def _declared(self) -> dict[str, dict[str, dict[str, list[str]]]]:
        """For each module and name, the files that declare it, by the type that it extends or else ""."""
        modules: dict[str, dict[str, dict[str, list[str]]]] = {}
        sources = [
            path for path in self.tree.resolved_by(__name__) if not re.match(r"Package(?:@.*)?\.swift", name_of(path))
        ]
        for path, scan in self.tree.scans(sources).items():
            names = modules.setdefault(self._module_of(path), {})
            for name, _, holder in (entry.partition(" ") for entry in scan.declares):
                names.setdefault(name, {}).setdefault(holder, []).append(path)
        return modules
