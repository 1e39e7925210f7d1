"""go test, with testify, gotest.tools and Ginkgo."""

from scopegate.checks.weakening.languages.dialect import TITLE, Dialect, Switch

_SUBTEST = r"\b(?:\w+\.Run|[FPX]?It)\(\s*\""

DIALECT = Dialect(
    collected=r"(?:^|/)[^_./][^/]*_test\.go$",
    definition=rf"^func |{_SUBTEST}",
    test=rf"\Afunc (?:\([^()]*\) )?(?:Test|Fuzz)(?![a-z])|\A(?:ginkgo\.)?{_SUBTEST}",
    suite=r"\b[FPX]?(?:Describe|Context|When)\(\s*\"",
    name=rf"\Afunc (?:\([^()]*\) )?(\w+)|\(\s*{TITLE}",
    assertion=r"\b(?:assert|require)(?:\.(?!New\b)|(?=[A-Z]))\w+\(|\b(?:t|tb|tt)\.(?:Error|Fatal|Fail)\w*\("
    r"|\b(?:s|suite|is)\.(?:Require|Assert|Equal|NoErr|Error|True|False|Nil|NotNil|Len|Contains)\w*\(|\bExpect\(",
    switches=(
        (Switch.FOCUS, r"\bF(?:It|Describe|Context|When)\("),
        (Switch.ALWAYS, r"\b(?:t|tb|tt|T\(\))\.Skip(?:f|Now)?\(|\b[PX](?:It|Describe|Context|When)\("),
        (Switch.ALWAYS, r"^//(?:go:build| \+build) (?:ignore|never|skip|disabled)\b"),
        (Switch.SOMETIMES, r"\b[sS]kip(?:If|On|Unless)\w*\(|\bskip\.If\("),
        (Switch.PERHAPS, r"^//go:build "),
        (Switch.LEAVES, r"\breturn[ \t]*(?://|$)"),
    ),
    table=r"^\t+\}\{|(?:tests|[cC]ases) := (?:\[\]|map\[string\])\w+\{",
    fails_if=r"\bif (?!err\b)([^\n;]{1,300}) \{\n\t+(?:t|tb|tt)\.(?:Error|Fatal|Fail)",
    has_subtests=True,
)
