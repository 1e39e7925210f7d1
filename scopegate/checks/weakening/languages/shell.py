"""Shell scripts, Bats and shUnit2, read by their lines and indentation."""

from scopegate.checks.weakening.languages.dialect import TITLE, Dialect, Switch

_COMMAND = r"(?:^[ \t]*|(?<=&& )|(?<=\|\| )|(?<=then ))"

DIALECT = Dialect(
    collected=r"(?:^|/)test[^/.]*(?:\.(?:ba|z)?sh)?$|[_.-]test\.(?:ba|z)?sh$|\.bats$",
    definition=r"^@test |^(?:function )?[\w:-]+ ?\(\) ?\{",
    test=r"\A(?:@test |(?:function )?test)",
    suite="(?!)",
    name=rf"@test {TITLE}|([\w:-]+) ?\(\)",
    assertion=rf"{_COMMAND}(?:(?:assert|refute|expect_)\w*(?= |$)|fail |exit 1\b)|^[ \t]*\[\[? .*\]$",
    switches=((Switch.ALWAYS, rf"{_COMMAND}skip(?= |$)"), (Switch.LEAVES, rf"{_COMMAND}exit 0\b")),
    comment="#",
    prose=r"""(?<![^\s;])#.*|\\.|<<-? ?['"\\]?(\w+)(?s:.*?)(?:^[ \t]*\1$|\Z)|"(?:\\[\s\S]|[^"\\])*"?|'[^']*'?""",
    is_script=True,
)
