class GateError(Exception):
    """The gate cannot go on. The message is for a person: what failed, where, and what to do."""
