from scopegate.languages.calls import Calls

CALLS = Calls(
    family="javascript",
    cue=r"\b(function\*?|class|interface|type|enum|const|let|var)\s+§|^[\s\w*]*§\??\s*[(<:=]|prototype\.§",
    scope="file",
    transparent="null undefined Readonly Promise",
    universal="toString valueOf toLocaleString hasOwnProperty constructor name length then catch finally",
    outside=r"[a-z]+|[A-Z][a-z]\w*|URL\w*|(set|clear|request|cancel|queue|parse|encode|decode|structured|use)[A-Z]\w*"
    r"|is(NaN|Finite)|(before|after)(All|Each)|__\w+",
    harmless_decorators=r"@(Injectable|Component|Controller|Directive)\b.*",
    unchecked="JavaScript components",
    narrows=True,
)
