from scopegate.languages.calls import Calls

CALLS = Calls(
    family="jvm",
    cue=r"\b(class|trait|object|enum|type|def|val|var)\s+§",
    scope="package",
    universal="toString equals hashCode copy apply unapply",
    outside=".*",
    constructor="apply",
    has_implicit_self=True,
    has_open_types=True,
    has_overloads=True,
    narrows=True,
)
