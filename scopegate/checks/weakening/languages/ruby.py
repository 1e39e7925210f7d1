"""RSpec, Minitest and Elixir's ExUnit, read by their lines and indentation."""

from scopegate.checks.weakening.languages.dialect import TITLE, Dialect, Switch

_LINE = r"^[ \t]*"

DIALECT = Dialect(
    collected=r"_(?:spec|test)\.(?:rb|exs)$|(?:^|/)test_[^/]*\.rb$",
    definition=rf"{_LINE}(?:[xf]?(?:it|specify|scenario|test)[ (]+['\"{{d]|defp? \w)",
    test=r"\A\s*(?!defp? (?!test_))\w",
    suite=rf"{_LINE}(?:(?:RSpec\.)?[xf]?(?:describe|context|feature)[ (]|class \w)",
    name=rf"\A\s*(?:defp?|class) (\w+)|\A.*?{TITLE}|\A\s*(\S.*)",
    assertion=r"\b(?:assert|refute)\w*[ (]|\bexpect ?[({]|\bis_expected\b|\.(?:should|must_\w+|wont_\w+)\b",
    switches=(
        (Switch.FOCUS, rf"{_LINE}f(?:it|describe|context)[ (]|, (?::focus\b|focus: true)"),
        (Switch.ALWAYS, rf"{_LINE}(?:x(?:it|specify|scenario|describe|context)|skip|pending)(?:[ (](?!=)|$)"),
        (Switch.ALWAYS, r", (?::skip\b|skip: )|@(?:module)?tag :skip"),
    ),
    comment="#",
    prose=r"""#(?!\{).*|<<[~-]['"]?(\w+)(?s:.*?)(?:^[ \t]*\1$|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?""",
)
