"""Which changed files may configure a check. This runs on every change, so it looks at paths alone."""

from scopegate.model.change import FileChange
from scopegate.model.kinds import Kind, is_test_data

_TOOLING = (
    "config .toml .ini .cfg rc. lint codecov package.json biome.json deno.json makefile justfile taskfile .mk -ci.y "
    "knip. action.y script/ scripts/ ci/"
)


def is_tooling(file: FileChange) -> bool:
    path = file.paths[-1].lower()
    if not file.is_handwritten:
        return file.path.startswith(".github/workflows/")  # it runs, whatever wrote it
    if is_test_data(path) or file.kind in (Kind.DOCS, Kind.EXAMPLE):
        return False
    if file.kind is Kind.SOURCE and not (path.endswith(".sh") or ".config." in path or "rc." in path):
        return False
    return path[0] == "." or "/." in path or any(cue in path for cue in _TOOLING.split())
