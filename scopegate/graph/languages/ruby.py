"""Ruby: `require`, `require_relative`, `autoload` and `load`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from scopegate.graph.language import Language, Link, Scan
from scopegate.graph.languages.lexing import STRING, text
from scopegate.graph.languages.nearness import nearest
from scopegate.graph.tree import Tree, ancestors, join, parent

_REQUIRE = (
    rb"(?<![\w:@$])(?P<verb>require_relative|require|load|autoload[ (] ?:\w+,)[ \t]*(?:\([ \t]*)?"
    rb"(?P<expanded>File\.expand_path[ (])?['\"](?P<here>#\{__dir__\}/)?(?P<feature>[^'\"\n#]+)['\"]"
    rb"(?(expanded), ?(?P<base>__dir__|__FILE__))(?![ \t]*[+%.])"
)
# Telling a string from a regular expression takes a parser. Strings end with their line here, so a mistake does too.
_TOKEN = b"|".join(
    [
        _REQUIRE,
        rb"#[^\n]*|\n=begin\b(?s:.*?)(?:\n=end\b|\Z)|\n__END__\r?\n(?s:.*)",
        rb"<<(?:[-~]|(?=['\"A-Z]))['\"`]?(?P<heredoc>[A-Za-z_]\w*)['\"`]?",
        STRING,
        STRING.replace(b'"', b"'"),
    ]
)
_UNCONDITIONAL = r"require(?:_relative)?\b[^#;]*?['\")]\s*(?:#.*)?"
_EXTENSIONS = (".rb", ".so", ".bundle")


class Reader(Language):
    @staticmethod
    def scan(source: bytes) -> Scan:
        """A statement is a feature to find on the load path or, after `./`, a path from the file's folder."""
        statements, lines, line, position = [], [], 0, 0
        source = b"\n" + source
        for match in _requires(source):
            line += source.count(b"\n", position, match.start())
            position = match.start()
            is_relative = match["verb"] == b"require_relative" or match["here"] or match["base"]
            start = "./itself/" if match["base"] == b"__FILE__" else "./" if is_relative else ""
            feature = text(match["feature"])
            if is_relative or match["verb"] != b"load" or feature.endswith(".rb"):
                statements.append(start + feature.removeprefix("./"))
                lines.append(line)
        return Scan(statements, lines)

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        feature = statement.removesuffix(".rb") + ".rb"
        if statement.startswith("./"):
            files = (join(parent(path), form) for form in (feature, statement))
            return tuple(Link(file) for file in files if self.tree.ids.get(file))[:1]
        roots = (join(folder, root) for folder in ancestors(parent(path)) for root in ("lib", "spec", "test"))
        own = [file for root in roots if (file := join(root, feature)) in self.tree]
        found = own or nearest(path, self._in_libraries.get(feature, [])) or [feature] * (feature in self.tree)
        return tuple(map(Link, found[:1]))

    def expected(self, path: str, statement: str) -> Sequence[str]:
        """Any gem could supply a feature on the load path, so only a relative one is sure."""
        stem = join(parent(path), statement.removesuffix(".rb"))
        if not statement.startswith("./") or stem.startswith("..") or re.search(r"(?:templates?|fixtures?)/", path):
            return ()
        is_linked = any(self.tree.ids.get(above) == "" for above in [*ancestors(stem), f"{stem}.rb"])
        # A grammar or template of the same name generates the file, and an extension is compiled into place.
        if is_linked or self.tree.has_prefix(f"{stem}.") or self.tree.named("extconf.rb"):
            return ()
        return [stem + extension for extension in _EXTENSIONS]

    def misses(self, path: str, statement: str, gone: str, before: Tree) -> bool:
        if not statement.startswith("./"):
            return False
        return not self.tree.has_prefix(gone.removesuffix("rb")) and not self.tree.has_prefix(f"ext/{gone[4:-3]}")

    def is_guarded(self, text: str, line: int) -> bool:
        """A line that is indented, or says more, may depend on a condition or be rescued."""
        rows = text.split("\n")
        is_rescued = any(row.startswith("rescue") for row in rows[line:])
        return is_rescued or not re.fullmatch(_UNCONDITIONAL, rows[line - 1])

    @cached_property
    def _in_libraries(self) -> dict[str, list[str]]:
        """The files of every gem in the tree, by feature."""
        files = defaultdict(list)
        for path in self.tree.written_in("ruby"):
            above, library, feature = f"/{path}".partition("/lib/")
            if library and not re.search(r"/(?:spec|test|fixtures)\b", above):
                files[feature].append(path)
        return files


def _requires(source: bytes) -> Iterator[re.Match[bytes]]:
    search, position = re.compile(_TOKEN).search, 0
    while match := search(source, position):
        position = match.end()
        if match["heredoc"]:
            lines = re.compile(rb"\n[ \t]*(\w+)(?=\r?\n)").finditer(source, position)
            position = next((line.end() for line in lines if line[1] == match["heredoc"]), len(source))
        elif match["verb"]:
            yield match
