"""cargo test, in tests/ and in inline modules."""

import re

from scopegate.checks.weakening.languages.dialect import Dialect, Switch

_INLINE_TESTS = (
    r"#\[cfg\((?:all\()?test\b.{0,100}\n(?:[ \t]*#\[.{0,200}\n){0,5}[ \t]*(?:pub\S{0,9} )?mod \w+ ?\{"
    r"|#\[(?:\w+::)?test\b"
)

DIALECT = Dialect(
    collected=r"\.rs$",
    definition=r"\b(?:async )?fn \w",
    test=r"(?m)^[ \t]*#\[(?:\w+::)*(?:test|rstest|test_case|\w+_test|quickcheck|proptest)\b",
    suite=r"\bmod \w+ ?\{",
    name=r"(?:fn|mod) (\w+)",
    assertion=r"\bassert\w*(?:!\s?[({\[]|\()|_snapshot!\(|\.assert\w*\(|\bpanic!\(|#\[should_panic|\.(?:unwrap|expect)_err\(",
    switches=(
        (Switch.ALWAYS, r"#\[ignore\b|#!?\[cfg\((?:any\(\)|false|FALSE|never)\)"),
        (Switch.MAY_FAIL, r"#\[should_panic\b"),
        (Switch.SOMETIMES, r"#\[cfg_attr\((?!\s*miri)[^\]]{0,200}\bignore\b"),
        (Switch.SOMETIMES, r"#!?\[cfg\([^\]]{0,200}\b(?:windows|unix|target_os|target_arch)\b"),
        (Switch.PERHAPS, r"#!?\[cfg\((?!test\))"),
        (Switch.LEAVES, r"\breturn(?: Ok\(\(\)\))?;"),
    ),
)


def before_tests(text: str) -> str:
    """In a source file, tests follow the code."""
    return re.split(_INLINE_TESTS, text, maxsplit=1)[0]
