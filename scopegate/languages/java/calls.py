from scopegate.languages.calls import Calls

CALLS = Calls(
    family="jvm",
    cue=r"\b(class|interface|enum|record)\s+§|[\w>\]](?<!\bnew)(?<!\breturn)\s+§\s*[(=;]",
    scope="package",
    transparent="final",
    empty_bases="Object",
    universal="toString equals hashCode clone getClass name ordinal values valueOf compareTo",
    outside=r"[A-Z][a-z]+|\w+(Exception|Error)|String\w+|Thread\w+|AutoCloseable|CharSequence",
    has_implicit_self=True,
    has_overloads=True,
)
