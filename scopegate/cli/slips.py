"""Say what was probably meant by arguments that a command does not take."""

import re
from difflib import get_close_matches


def advice_on(unknown: list[str], usage: str) -> str:
    """Explain the first of the arguments that were left over. `usage` lists the command's options."""
    if not unknown[0].startswith("-"):
        return (
            f"`{' '.join(unknown)}` was not expected. "
            "Put a value after its option, and put quotes around one that has spaces."
        )
    option = unknown[0].partition("=")[0]
    formats = re.search(r"--format \{(.*?)\}", usage)
    if formats and option.lstrip("-") in formats[1].split(","):
        return f"there is no option `{option}`. Did you mean `--format {option.lstrip('-')}`?"
    close = get_close_matches(option.lstrip("-"), re.findall(r"--([\w-]+)", usage), n=1, cutoff=0.7)
    return f"there is no option `{option}`. " + (f"Did you mean `--{close[0]}`?" if close else "See --help.")
