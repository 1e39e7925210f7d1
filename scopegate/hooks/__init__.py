"""`scopegate-hook AGENT EVENT [--user]`: the agent's JSON on standard input, an answer on standard output.

It always exits 0 once it knows the agent, because some agents take any other status for a refusal.
"""

import gc
import os
import sys
from importlib import import_module

from scopegate.errors import GateError
from scopegate.hooks import installs
from scopegate.hooks.call import Answer, Call, Hook
from scopegate.hooks.vendors import EVENTS, VENDORS


def main() -> int:
    gc.disable()  # the process is over in a moment
    words = sys.argv[1:]
    if len(words) < 2 or words[0] not in VENDORS or words[1] not in EVENTS or words[2:] not in ([], ["--user"]):
        usage = f"usage: scopegate-hook {'|'.join(VENDORS)} {'|'.join(EVENTS)} [--user]  (JSON on standard input)"
        print(usage, file=sys.stderr)
        return 0 if words in (["-h"], ["--help"]) else 1
    hook, call = Hook(words[0], words[1], is_users="--user" in words), None
    try:
        call = Call.read(hook, sys.stdin.buffer.read())
        # The edit hook runs before every edit, so each event loads its own module only.
        answer = import_module(f"{__name__}.{hook.event}").answer(call) if installs.is_to_answer(call) else Answer()
    except Exception as error:
        cause = str(error) if isinstance(error, GateError) else f"internal error: {type(error).__name__}: {error}"
        answer = Answer(to_person=f"scopegate's {hook.event} hook did not run, so nothing was checked. {cause}")
    if call and hook.event == "stop" and answer.to_person and call.hides_messages:
        from scopegate.hooks.notices import relayed

        answer = relayed(call, answer)
    if answer.to_agent or answer.to_person:
        from scopegate.model.credentials.masking import masked  # most edits get no answer, and need not load this

        answer = masked(answer)
    if answer.to_person:
        print(answer.to_person, file=sys.stderr)
    if reply := (call.vendor if call else VENDORS[hook.agent]).reply(hook.event, answer.to_agent, answer.to_person):
        print(reply)
    sys.stdout.flush()
    os._exit(0)  # taking the interpreter apart would add a twentieth to the edit hook
