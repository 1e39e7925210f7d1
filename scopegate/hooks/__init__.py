"""`scopegate-hook AGENT EVENT`: the agent's JSON on standard input, an answer on standard output.

It always exits 0 once it knows the agent, because some agents take any other status for a refusal.
"""

import gc
import sys
from importlib import import_module

from scopegate.errors import GateError
from scopegate.hooks.call import Answer, Call
from scopegate.hooks.vendors import EVENTS, VENDORS


def main() -> int:
    gc.disable()  # the process is over in a moment
    words = sys.argv[1:]
    if len(words) != 2 or words[0] not in VENDORS or words[1] not in EVENTS:
        print(
            f"usage: scopegate-hook {'|'.join(VENDORS)} {'|'.join(EVENTS)}  (JSON on standard input)", file=sys.stderr
        )
        return 0 if words in (["-h"], ["--help"]) else 1
    agent, event = words
    try:
        call = Call.read(agent, sys.stdin.buffer.read())
        agent = call.agent
        # The edit hook runs before every edit, so each event loads its own module only.
        answer = Answer() if call.is_echo else import_module(f"{__name__}.{event}").answer(call)
    except Exception as error:
        cause = str(error) if isinstance(error, GateError) else f"internal error: {type(error).__name__}: {error}"
        answer = Answer(to_person=f"scopegate's {event} hook did not run, so nothing was checked. {cause}")
    if answer.to_agent or answer.to_person:
        from scopegate.model.credentials.masking import masked  # most edits get no answer, and need not load this

        answer = masked(answer)
    if answer.to_person:
        print(answer.to_person, file=sys.stderr)
    if reply := VENDORS[agent].reply(event, answer.to_agent, answer.to_person):
        print(reply)
    return 0
