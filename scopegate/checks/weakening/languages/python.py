"""pytest and unittest."""

from scopegate.checks.weakening.languages.dialect import Dialect, Switch

_MARK = r"(?:@(?:\w+\.){0,3}|\bpytestmark ?\+?= ?[^=@]{0,300}?\bmark\.)"

DIALECT = Dialect(
    collected=r"(?:^|/)(?:test[^/]*|[^/]*_tests?)\.py$",
    definition=r"\b(?:async )?def \w",
    test=r"\A(?![\s\S]*@[\w.]{0,40}fixture)[\s\S]*\bdef test",
    suite=r"\bclass \w",
    name=r"(?:def|class) (\w+)",
    assertion=r"\bassert\b|\b_?assert(?:_|[A-Z])\w*\(|\bpytest\.(?:raises|warns|fail|deprecated_call)\(|\bself\.fail\("
    r"|(?<![\w.])(?:raises|expect)\(|\braise AssertionError",
    switches=(
        (Switch.ALWAYS, rf"{_MARK}(?:skip\b|skip[iI]f\(\s*(?:True|1)\b|skipUnless\(\s*False\b)"),
        (Switch.ALWAYS, r"\bpytest\.(?:skip|xfail)\(|\.skipTest\(|\braise [\w.]{0,20}SkipTest|\b__test__ = False"),
        (Switch.ALWAYS, r"\bskip\((?<= {4}skip\()[\"']"),
        (Switch.MAY_FAIL, rf"{_MARK}(?:xfail|expectedFailure)"),
        (Switch.SOMETIMES, rf"{_MARK}_?skip\w"),
        (Switch.PERHAPS, r"@(?:\w+\.){0,3}(?:\w{1,40}_(?:skip|only)\b|flaky\b)|\bimportorskip\("),
        (Switch.PERHAPS, r"\bmarks=\[?\s*pytest\.mark\.(?:skip|xfail)"),
        (Switch.LEAVES, r"\breturn(?: None)?[ \t]*(?:#|$)"),
    ),
    table=r"\bparametrize\(\s*(?:\"[^\"]*\"|'[^']*'|[(\[][^()\[\]]*[)\]]),\s*[\[(]|\.expand\(\s*\["
    r"|(?:CASES|cases) = [\[{]",
    hidden_suite=r"class (?!Test|\w*(?:Mixin|Base))\w+(?:\(\))?:",
    comment="#",
    has_shadowing=True,
)
