"""The imports of Vue, Svelte and Astro components, which stand in their script blocks."""

from scopegate.languages.imports import Exports, Scan
from scopegate.languages.javascript import imports, scripts_of


class Resolver(imports.Resolver):
    @staticmethod
    def scan(source: bytes) -> Scan:
        kept, position = [], 0
        for start, end in scripts_of(source):
            kept += [b"\n" * source.count(b"\n", position, start), source[start:end], b";"]
            position = end
        return imports.Resolver.scan(b"".join(kept))

    def exports(self, path: str) -> Exports | None:
        """A compiler decides what a component exports."""
        return None
