"""Try each assumption, print how it went, and clean up whatever happens."""

import re
from collections import Counter

from .cleanup import clean_up
from .gate import Gate
from .outcome import Failed, NotTried

HELD, FAILED, NOT_TRIED = "held", "FAILED", "not tried"


def assumption(step):
    """Mark a story's method as one to try, in the order written. Its docstring states the assumption."""
    step.is_needed = False
    return step


def needed(step):
    """As `assumption`, for one without which the rest of its story cannot be tried."""
    step.is_needed = True
    return step


def steps_of(story):
    return [step for step in vars(story).values() if hasattr(step, "is_needed")]


class Story:
    """Assumptions that share pull requests. Its docstring is their heading."""

    def __init__(self, sandbox, gate):
        self.sandbox, self.gate = sandbox, gate


class Installation(Story):
    """The gate"""

    @needed
    def answers(self):
        """A new pull request gets the gate's check on its head commit."""
        self.sandbox.create_trunk()
        self.gate.discover(self.sandbox.open_pull("first", self.sandbox.inside("first")))


def try_all(sandbox, stories):
    """Run the stories, and return the exit status."""
    gate, tally = Gate(sandbox), Counter()
    print(f"Trying {sandbox.url}, on branches under {sandbox.prefix}", flush=True)
    try:
        obstacle = _try_story(Installation(sandbox, gate), tally, "")
        for story in stories:
            _try_story(story(sandbox, gate), tally, obstacle)
    finally:
        is_clean = clean_up(sandbox, re.escape(sandbox.prefix))
    counts = f"{tally[HELD]} held, {tally[FAILED]} failed, {tally[NOT_TRIED]} not tried"
    print(f"{counts}, with {gate}." if gate.app else f"{counts}.")
    return 0 if is_clean and not tally[FAILED] else 1


def _try_story(story, tally, obstacle):
    """Returns why nothing that builds on the story can be tried, if that is so."""
    print(f"\n{story.__doc__}")
    for step in steps_of(type(story)):
        outcome, why = (NOT_TRIED, obstacle) if obstacle else _try_step(story, step)
        tally[outcome] += 1
        print(f"  {outcome:<10} {step.__doc__}" + (f"\n{'':13}{why}" if why else ""), flush=True)
        if step.is_needed and outcome != HELD and not obstacle:
            obstacle = "It builds on one above, which did not hold." if outcome == FAILED else why
    return obstacle


def _try_step(story, step):
    try:
        step(story)
    except NotTried as reason:
        return NOT_TRIED, str(reason)
    except Failed as failure:
        return FAILED, str(failure)
    except Exception as error:  # a refusal, or an answer of another shape, is a finding too
        return FAILED, f"{type(error).__name__}: {error}"
    return HELD, ""
