"""How the trial of an assumption ends, if it does not hold."""


class Failed(Exception):
    """GitHub or the gate did something else. The message says what."""


class NotTried(Exception):
    """The sandbox cannot show whether it holds. The message says why."""


def expect(is_true, otherwise):
    if not is_true:
        raise Failed(otherwise)
