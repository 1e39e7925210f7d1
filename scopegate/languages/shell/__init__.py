"""Shell scripts, with Bats and shUnit2, read by their lines and indentation."""

from scopegate.languages.language import HASH_COMMENTS, TITLE, Language, LinePatterns

_COMMAND = r"(?:^[ \t]*|(?<=&& )|(?<=\|\| )|(?<=then ))"

_PATTERNS = LinePatterns(
    comments=HASH_COMMENTS,
    strings=r"""\\.|<<-? ?['"\\]?(?P<end>\w+)(?s:.*?)(?:^[ \t]*(?P=end)$|\Z)|"(?:\\[\s\S]|[^"\\])*"?|'[^']*'?""",
    queries={
        "definitions": (
            ("definition.test", rf"^@test {TITLE}"),
            ("definition.test", r"^(?:function )?(?P<name>test[\w:-]*) ?\(\) ?\{"),
            ("definition.function", r"^(?:function )?(?P<name>[\w:-]+) ?\(\) ?\{"),
        ),
        "tests": (
            ("script", r"\A"),
            ("assertion", rf"{_COMMAND}(?:(?:assert|refute|expect_)\w*(?= |$)|fail |exit 1\b)|^[ \t]*\[\[? .*\]$"),
            ("mark.always", rf"{_COMMAND}skip(?= |$)"),
            ("mark.leaves", rf"{_COMMAND}exit 0\b"),
            ("condition", r"^[ \t]*(?:if |elif |else\b|case |\S.*? (?:&&|\|\|) )"),
            ("muted", r"^[ \t]*if false\b|^[ \t]*(?:assert|refute|expect_).* \|\| (?:true|:)$"),
        ),
    },
)

LANGUAGES = (
    Language(
        "shell",
        "sh bash zsh fish bats",
        syntax=_PATTERNS,
        collected=r"(?:^|/)test[^/.]*(?:\.(?:ba|z)?sh)?$|[_.-]test\.(?:ba|z)?sh$|\.bats$",
        has_imports=False,
        has_overloads=False,
        interpreters=("sh", "bash", "zsh", "dash", "ksh", "fish", "bats"),
    ),
)
