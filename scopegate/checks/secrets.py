"""Masking, for reports that show changed lines. The `secret` rule itself is data: rules/secrets.yml."""

import re
from collections.abc import Sequence

from scopegate.model.rule import Rule, compiled

MASK = "[hidden]"
_KEY_TAIL = r"(\[hidden\](?:\\r)?(?:\\n|[\"'`,+ \t]{0,8}\n[\"'` \t]{0,40}))[A-Za-z0-9+/]{1,76}=*(?=[\"'`\\]|$)"
_SETTING = r"([\s#]{0,20}(?:export )?(?:[A-Z0-9_]{1,100}|[a-z_.]{1,100}) ?=)(?!=)"


def masked(path: str, lines: Sequence[str], packs: Sequence[Rule]) -> list[str]:
    """The same lines, without whatever could be a secret. Placeholders go too: hiding too much costs little."""
    rules = [rule for rule in packs if rule.id == "secret" and rule.added]
    is_environment = any(rule.subject == "environment file" and path in rule.paths for rule in rules)
    text = "\n".join(map(_without_value, lines) if is_environment else lines).encode(errors="replace")
    for rule in rules:
        if rule.subject != "environment file" and (not rule.paths or path in rule.paths):
            text = compiled(rule.added).sub(lambda _: MASK.encode(), text)
    # A key's last line is too short to be told by itself.
    return re.sub(_KEY_TAIL, rf"\1{MASK}", text.decode(), flags=re.MULTILINE).split("\n") if lines else []


def _without_value(line: str) -> str:
    """A line that is not a setting may be the rest of a value, or a comment that quotes one."""
    setting = re.match(_SETTING, line)
    return line.strip() and (setting[1] if setting else "") + MASK
