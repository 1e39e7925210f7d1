from scopegate.languages.calls import Calls

CALLS = Calls(
    family="php",
    cue=r"\b(class|interface|trait|enum|function|const|case)\s+&?§|define\(.§",
    scope="package",
    selves="$this",
    own_types="self static",
    supers="parent",
    transparent="null",
    universal="cases from tryFrom name value",
    outside=r"[a-z\d_]+|[A-Z\d_]+",
    takes_extra_arguments=True,
    ignores_case=True,
    narrows=True,
)
