"""cargo test, in tests/ and in inline modules."""

from scopegate.checks.weakening.languages.dialect import Dialect, Switch

INLINE_TESTS = r"#\[cfg\((?:all\()?test\b.*\]\s*(?:#\[.*\]\s*)*(?:pub(?:\(\w+\))? )?mod \w+ ?\{"

DIALECT = Dialect(
    collected=r"\.rs$",
    definition=r"\b(?:async )?fn \w",
    test=r"(?m)^[ \t]*#\[(?:\w+::)*(?:test|rstest|test_case|\w+_test|quickcheck|proptest)\b",
    suite=r"\bmod \w+ ?\{",
    name=r"(?:fn|mod) (\w+)",
    assertion=r"\bassert\w*(?:!\s?[({\[]|\()|\.assert\w*\(|\bpanic!\(|#\[should_panic|\.(?:unwrap|expect)_err\(",
    switches=(
        (Switch.ALWAYS, r"#\[ignore\b|#!?\[cfg\((?:any\(\)|false|FALSE|never)\)"),
        (Switch.SOMETIMES, r"#\[cfg_attr\((?!\s*miri)[^\]]{0,200}\bignore\b"),
        (Switch.PERHAPS, r"#!?\[cfg\((?!test\))"),
        (Switch.LEAVES, r"\breturn(?: Ok\(\(\)\))?;"),
    ),
)
