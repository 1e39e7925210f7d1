from scopegate.languages.calls import Calls

CALLS = Calls(
    family="c",
    cue=r"\b(class|struct|union|enum|define|using|typedef)\b.*§|(^|[\w>](?<!\breturn)[\s*&]+|::)§\s*[(=;\[]|\}\s*§",
    scope="program",
    supers="",
    transparent="const struct class volatile",
    outside=".*",
    has_implicit_self=True,
    has_overloads=True,
    adds_from_outside=True,
)
