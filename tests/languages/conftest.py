import pytest

from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.graph.graph import Graph


@pytest.fixture
def imports(repo):
    """Commit files, and give each one's imports. With `follow`, these are the files that define what it imports."""

    def imports(files, follow=False):
        repo.change(files)
        with Repository(str(repo.root)) as repository, Objects(repository) as objects:
            graph = Graph.at(objects, repo.sha())
            found = {path: {found.target for found in graph.imports(path, follow)} for path in files}
        return {path: targets for path, targets in found.items() if targets}

    return imports


@pytest.fixture
def blocked(repo):
    """The (path, line) of each import behind a blocking broken-import, when a change is made to a base."""

    def blocked(base, change):
        findings = repo.base(base).change(change).findings("broken-import")
        evidence = [item for finding in findings if finding.level.name == "REVIEW" for item in finding.evidence]
        return {(item.path, item.line) for item in evidence if change.get(item.path, "") is not None}

    return blocked
