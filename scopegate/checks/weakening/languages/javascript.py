"""Jest, Vitest, Mocha, node:test, Playwright, Cypress, AVA, Deno and Bun."""

from scopegate.checks.weakening.languages.dialect import TITLE, Dialect, Switch

_START = r"(?<![\w.$])"
_RUNNER = rf"{_START}(?:it|test|describe|suite|context|specify)(?:\.(?:describe|concurrent|serial|sequential))*"
_MODIFIERS = (
    r"(?:\.(?:only|skip|todo|fixme|fails?|failing|concurrent|serial|sequential|parallel|effect)|\[['\"`]\w+['\"`]\])*"
)
_CALLED = rf"{_MODIFIERS}(?:\.(?:each|for|skipIf|runIf|if)\b|\(\s*(?:['\"`]|[\w.]+,\s*(?:async|function|\()))"
_WRAPPER = r"(?:(?:it|test)[A-Z]\w*|e2e)\(['\"`][^\n]{0,300}['\"`], (?:async )?\("
_TEST = rf"{_START}(?:(?:[xf]?it|x?test|specify|(?:Deno|t)\.test){_CALLED}|{_WRAPPER})"

DIALECT = Dialect(
    collected=r"(?:[._-](?:test|spec|cy|e2e)(?:-d)?|(?:^|/)(?:test(?:-[^/]*)?|(?:__tests__|test)/[^_].*))\.[cm]?[jt]sx?$",
    definition=rf"{_TEST}|\b(?:async )?function \w|\bconst \w+ = (?:async )?\([^()]*\)(?::[^=\n]{{1,80}})? =>",
    test=rf"\A{_TEST}",
    suite=rf"{_START}(?:[xf]?describe|suite|x?context|test\.describe){_CALLED}",
    name=rf"\A(?:async )?(?:function|const) (\w+)|\(\s*(?:{TITLE}|([\w.]+),)",
    assertion=rf"{_START}(?:expect(?:\.soft|\.poll|[A-Z]\w*)?|assert\w*(?:\.\w+)*)[(<]|\.should[.(]"
    r"|\.expect\(|\bt\.(?:assert\.\w+|is|not|true|false|truthy|falsy|ok|same|\w*[eE]qual|throws\w*|regex|like)\(",
    switches=(
        (Switch.FOCUS, rf"{_RUNNER}\.only\b|{_START}f(?:it|describe)\(\s*['\"`]"),
        (Switch.SOMETIMES, rf"{_RUNNER}\.(?:(?:skip|fixme)\((?!\s*(?:['\"`)]|true\b|[\w.]+,\s*(?:async|\())))"),
        (Switch.SOMETIMES, rf"{_RUNNER}\.(?:skipIf\((?!true)|(?:runIf|if)\((?!false))|\? \w+\.skip\b|: \w+\.skip\b"),
        (Switch.ALWAYS, rf"{_RUNNER}\.(?:skip|todo|fixme|skipIf|runIf)\b|{_START}x(?:it|test|describe|context)[(.]"),
        (Switch.ALWAYS, r"\b(?:this|t|ctx|context)\.(?:skip|todo)\(|['\"`], \{ ?(?:skip|todo|ignore): (?:true|['\"])"),
        (Switch.SOMETIMES, r"['\"`], \{ ?(?:skip|ignore): (?!false)"),
        (Switch.SOMETIMES, rf"{_START}(?:it|test|describe)(?:If|Unless|Skip|Only)\w*\(['\"`]"),
        (Switch.ALWAYS, rf"{_RUNNER}\[['\"`](?:skip|todo|fixme)['\"`]"),
        (Switch.FOCUS, rf"{_RUNNER}\[['\"`]only['\"`]"),
        (Switch.MAY_FAIL, rf"{_RUNNER}\.(?:fails?|failing)\b"),
        (Switch.LEAVES, r"\breturn(?: done\(\))?[ \t]*(?:[;}]|//|$)"),
    ),
    table=r"\.(?:each|for)\(\s*\[|(?:CASES|[cC]ases) = \[",
    has_subtests=True,
)
