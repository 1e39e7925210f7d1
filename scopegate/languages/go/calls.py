from scopegate.languages.calls import Calls

CALLS = Calls(
    family="go",
    cue=r"^func (\([^)]*\) )?§|^func \([^)]*§|^(type |var |const |\s+)(\w+, )*§",
    scope="folder",
    selves="",
    supers="",
    builtins="any append cap clear close comparable copy delete error len make max min new panic print println recover",
    spreads_results=True,
    adds_from_outside=True,
)
