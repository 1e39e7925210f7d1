from contextlib import ExitStack

import pytest

from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.graph.graph import Graph


@pytest.fixture
def graph_of(repo):
    """Commit some files, and give the graph of the result."""
    with ExitStack() as stack:

        def graph_of(files):
            repo.change(files)
            objects = stack.enter_context(Objects(stack.enter_context(Repository(str(repo.root)))))
            return Graph.at(objects, repo.sha())

        yield graph_of
