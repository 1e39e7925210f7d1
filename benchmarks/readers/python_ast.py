"""Prints the definitions that Python's `ast` finds, for benchmarks.definitions. Those inside functions are left out."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path


def definitions(node: ast.AST) -> Iterator[tuple[int, str, str]]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        yield node.lineno, node.name, "function"
    elif isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        for name in (name for target in targets for name in ast.walk(target)):
            if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                yield name.lineno, name.id, "variable"
    else:
        if isinstance(node, ast.ClassDef):
            yield node.lineno, node.name, "class"
        for child in ast.iter_child_nodes(node):
            yield from definitions(child)


if __name__ == "__main__":
    for path in sys.stdin.read().splitlines():
        for row in definitions(ast.parse(Path(path).read_bytes())):
            print(path, *row, sep="\t")
