"""Which of two guards asks for more. Only their words can tell, so a doubt counts as equal."""

from scopegate.checks.guards.guard import Guard, GuardForm


def is_login_only(guard: Guard) -> bool:
    """Whether any user who is logged in gets past it. `authorize_user` may apply a whole policy."""
    is_attribute = guard.form is GuardForm.DECLARED and guard.name == "authorize"
    if guard.form is GuardForm.FILTER or (guard.name.startswith("authorize") and not is_attribute):
        return False
    return guard.source.vocabulary.words["login_only"].cover(guard.words)


def is_privileged(guard: Guard) -> bool:
    """Whether it plainly asks for more than a login."""
    return has_rank(guard) or any(guard.source.vocabulary.has(key, guard.words) for key in ("rights", "privileges"))


def has_rank(guard: Guard) -> bool:
    return guard.source.vocabulary.names_a_rank(guard.words)


def is_weaker(new: Guard, old: Guard) -> bool:
    """Compare any two guards."""
    if is_login_only(old):
        return False
    if is_login_only(new):
        return is_privileged(old)
    roles = tuple(word for word in new.words if word != "user")  # most code calls whoever asks a user
    return has_rank(old) and old.source.vocabulary.steps_down(old.words, roles)


def is_demoted(new: Guard, old: Guard) -> bool:
    """Compare two versions of one named guard, in which every word that differs tells."""
    loses_its_arguments = set(new.words) < set(old.words) and is_login_only(new)
    loses_its_rank = has_rank(old) and not has_rank(new)
    steps_down = old.source.vocabulary.steps_down(old.words, new.words)
    return not is_login_only(old) and (loses_its_arguments or loses_its_rank or steps_down)


def can_replace(new: Guard, old: Guard) -> bool:
    """A check for forged requests and a check of rights do not stand in for each other. A branch may be either."""
    are_of_one_kind = len({guard.source.vocabulary.has("forgery", guard.words) for guard in (new, old)}) == 1
    return (are_of_one_kind or GuardForm.REFUSAL in (new.form, old.form)) and not is_weaker(new, old)
