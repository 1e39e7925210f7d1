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


def pins_in_a_comment(pull):
    pull.comment("/scopegate pin", by="lead")


def pins_by_commit_after_a_push(pull):
    reviewed = pull.head
    pull.push({"search/rank.py": "WEIGHT = 3\n", "cart/total.py": "TAX = 3\n"})
    pull.comment(f"/scopegate pin `{reviewed[:7].upper()}`.", by="lead")


def pins_in_a_review_begun_before_a_push(pull):
    reviewed = pull.head
    pull.push({"cart/total.py": "TAX = 3\n"})
    with pull.repo.github.webhooks.held() as unsent:
        review = pull.review("COMMENTED", "/scopegate pin", by="lead")
        unsent.clear()
    review.commit_id = reviewed
    review.emit("submitted", "lead")


def pins_and_is_revoked_by_the_author(pull):
    pins_in_a_comment(pull)
    pull.comment("/scopegate revoke", by=pull.author.login)


def pins_in_a_review_that_is_dismissed(pull):
    pull.review("APPROVED", "/scopegate pin", by="lead").dismiss()


def allows_and_then_pins(pull):
    pull.comment("/scopegate allow cart/**", by="lead")
    pins_in_a_comment(pull)


# Each leaves a pull request that changed only search/rank.py pinned at that file.
PINNINGS = [
    pins_in_a_comment,
    pins_by_commit_after_a_push,
    pins_in_a_review_begun_before_a_push,
    pins_and_is_revoked_by_the_author,
    pins_in_a_review_that_is_dismissed,
    allows_and_then_pins,
]
