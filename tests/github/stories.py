"""Pull requests that the tests of both the App and the Action need."""

RATES = "".join(f"RATE_{number} = {number}\n" for number in range(20))


def moving_into_billing(shop):
    """One that moves a file into the forbidden folder, and one that edits the file where it was."""
    shop.push({"cart/rates.py": RATES})
    mover = shop.open_pull({"cart/rates.py": None, "billing/rates.py": RATES})
    return mover, shop.open_pull({"cart/rates.py": RATES.replace("= 7", "= 70")})


def revokes(pull, approve):
    pull.comment(approve, by="lead")
    return lambda: pull.comment("/scopegate revoke", by="lead")


def requests_changes(pull, approve):
    pull.comment(approve, by="lead")
    return lambda: pull.review("CHANGES_REQUESTED", by="lead")


def is_dismissed(pull, approve):
    return pull.review("APPROVED", approve, by="lead").dismiss


def requests_changes_and_is_dismissed(pull, approve):
    pull.review("APPROVED", approve, by="lead")
    return lambda: pull.review("CHANGES_REQUESTED", by="lead").dismiss(by="dev")


def allows_and_is_dismissed(pull, _):
    return pull.review("APPROVED", "/scopegate allow cart/**", by="lead").dismiss


def allows_on_a_line_and_is_dismissed(pull, _):
    return pull.review("APPROVED", by="lead", on_lines=["/scopegate allow cart/**"]).dismiss


def approves_on_a_line_of_a_request_for_changes(pull, approve):
    return pull.review("CHANGES_REQUESTED", by="lead", on_lines=[approve]).dismiss


# Each lets a drifting pull request through, and returns the act that takes this back.
SECOND_THOUGHTS = [
    requests_changes,
    is_dismissed,
    requests_changes_and_is_dismissed,
    allows_and_is_dismissed,
    allows_on_a_line_and_is_dismissed,
    approves_on_a_line_of_a_request_for_changes,
]
