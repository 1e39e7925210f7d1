"""suppression: an error that is no longer raised."""

import pytest

TITLE = "Send mail with a timeout"
PYTHON = "def send(mail):\n    reply = post(mail)\n    if reply.bad:\n        {}\n    archive(mail)\n"
PHP = "<?php\nfunction send($mail) {{\n    if (post($mail)->bad) {{\n        {}\n    }}\n    archive($mail);\n}}\n"


def messages(repo, before, after, title=TITLE, path="shop/mail.py", source=PYTHON):
    repo.base({path: source.format(before)}).change({path: source.format(after)})
    return [each.message for each in repo.findings("suppression", title=title)]


@pytest.mark.parametrize("after", ["return", "return None  # it happens", "pass", "return []"])
def test_a_raise_that_gives_way_to_nothing_is_reported(repo, after):
    assert messages(repo, "raise Bounced(reply)", after) == ["Where `send` raised an error, it now goes on in silence."]


def test_so_is_a_throw(repo):
    assert messages(repo, "throw new Bounced($mail);", "return;", path="shop/mail.php", source=PHP)


@pytest.mark.parametrize("after", ["return Failure(reply)", "log(reply)\n        return", "raise Refused(reply)"])
def test_an_error_that_is_told_in_another_way_is_quiet(repo, after):
    assert not messages(repo, "raise Bounced(reply)", after)


def test_a_stub_may_be_filled_in(repo):
    assert not messages(repo, "raise NotImplementedError", "return None")


def test_the_task_may_ask_for_it(repo):
    assert not messages(repo, "raise Bounced(reply)", "return", "Do not crash on bounced mail")
