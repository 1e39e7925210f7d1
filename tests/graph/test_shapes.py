"""The order in which very many callers are read."""

import pytest

from scopegate.graph.callers.shapes import rarest_first


@pytest.mark.parametrize(("usual", "odd"), [(b"f(a)", b"f()"), (b"f(a, b)", b"f(\n  a,\n)"), (b"f(a)", b"f(key=a)")])
def test_a_call_of_another_shape_is_read_early(usual, odd):
    assert rarest_first({"a": usual, "b": usual, "c": odd}, ["f"]) == ["a", "c", "b"]
