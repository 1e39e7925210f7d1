"""JUnit, TestNG, xUnit, NUnit, MSTest, PHPUnit, XCTest and GoogleTest, read by their lines and indentation."""

from scopegate.checks.weakening.languages.dialect import Dialect, Switch

_MARK = r"(?:@|\[|#\[)"

DIALECT = Dialect(
    collected=r"(?:Tests?|IT|Spec|TestCase|_(?:unit)?test)\.\w+$|(?:^|/)[tT]est[^/]*\.\w+$",
    definition=r"\b(?:void|Task|fun|func|function) (?:\w+|`[^`\n]+`) ?\(|^TEST(?:_[FP])?\(",
    test=rf"{_MARK}(?:\w*Test|TestCase|TestMethod|Fact|Theory)\b|(?:void|func|function) test|\ATEST",
    suite=r"\bclass \w",
    name=r"\ATEST\w*\(\w+, ?(\w+)|\A\w+ (?:`([^`\n]+)`|(\w+))",
    assertion=r"\b(?:assert\w*|Assert\.\w+|XCTAssert\w*|(?:ASSERT|EXPECT)_\w+|verify|expectException\w*|fail) ?[(<{]"
    r"|\.Should\(|#expect\(",
    switches=(
        (Switch.ALWAYS, rf"{_MARK}(?:Disabled|Ignore)\b|\b(?:Fact|Theory)\(Skip ?=|@Test\(enabled ?= ?false"),
        (Switch.ALWAYS, r"\b(?:markTest(?:Skipped|Incomplete)|XCTSkip|GTEST_SKIP|Assert\.Ignore)\(|\bDISABLED_"),
        (
            Switch.SOMETIMES,
            r"@(?:Disabled|Enabled)(?:On|If|For)|\b(?:assume(?:True|False|That)|XCTSkip(?:If|Unless))\(",
        ),
    ),
)
