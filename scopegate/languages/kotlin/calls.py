from scopegate.languages.calls import Calls

CALLS = Calls(
    family="jvm",
    cue=r"\b(class|interface|object|typealias)\s+§|\b(fun|val|var)\b[^(=]*§",
    scope="package",
    universal="toString equals hashCode copy let also apply run use name ordinal entries values valueOf",
    outside=".*",
    constructor="invoke",
    has_trailing_closures=True,
    has_implicit_self=True,
    has_overloads=True,
    narrows=True,
    adds_from_outside=True,
)
