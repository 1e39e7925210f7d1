import inspect

from hypothesis import assume, given
from hypothesis import strategies as st

from scopegate.graph.callers.fitting import misfit
from scopegate.languages.python.calls import CALLS
from tests.code.reading import parsed

SIGNATURES = ["", "a", "a, b", "a, b=1", "a=1, b=1", "a, *, b", "a, *, b=1", "*more, b", "a, *more", "a, **rest"]


@given(st.sampled_from(SIGNATURES), st.integers(0, 3), st.sets(st.sampled_from("abc")))
def test_a_call_fits_just_when_python_would_bind_it(parameters, count, keywords):
    # A value passed twice is left to the language: it is not this rule's to find.
    assume(keywords.isdisjoint("ab"[:count]))
    arguments = ", ".join(["1"] * count + [f"{name}=1" for name in sorted(keywords)])
    file = parsed("cart.py", f"def total({parameters}): pass\ntotal({arguments})\n")
    (call,) = (each for each in file.module.references if each.name == "total")
    try:
        inspect.signature(eval(f"lambda {parameters}: 0")).bind(*range(count), **dict.fromkeys(keywords))
        binds = True
    except TypeError:
        binds = False
    assert (misfit(file.definitions[0], call, CALLS) is None) == binds
