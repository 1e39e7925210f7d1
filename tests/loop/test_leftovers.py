"""The stop hook sends an agent back once for what it left behind."""

import subprocess

import pytest

from tests.loop.shop import CHARGE, RANK, TEXT, hook, start, touch
from tests.repo import POLICY

CART = "def total(prices):\n    return sum(prices)\n"
BACKUP = {f"{RANK}.orig": "ORDER = 0\n"}


def test_an_agent_is_sent_back_once_in_a_session(shop):
    hook(shop, "start")
    reason = hook(touch(shop, RANK).write(BACKUP), "stop")["reason"]
    assert f"{RANK}.orig:1 (litter)" in reason
    assert "title" not in reason  # a title would quiet the warning, and clean up nothing
    assert hook(shop, "stop") == {}
    assert hook(shop.write({f"{TEXT}.bak": "A = 1\n"}), "stop") == {}
    assert "litter" in hook(shop, "stop", session_id="another")["reason"]


@pytest.mark.parametrize(
    ("rule", "files"),
    [
        ("code-lost", {TEXT: "def fold((text):\n    return text.lower()\n"}),
        ("change-undone", {"shop/cart.py": CART}),
        ("dependency-risk", {"web/slug.js": "import slug from 'safe-slug-maker';\n"}),
    ],
)
def test_lost_work_and_made_up_packages_are_leftovers_too(shop, rule, files):
    fixed = CART.replace("    return", "    if not prices:\n        raise ValueError('The cart is empty')\n    return")
    shop.base({"package.json": '{"dependencies": {"slugs": "1"}}', "shop/cart.py": CART}).base({"shop/cart.py": fixed})
    hook(shop, "start")
    assert f"({rule})" in hook(touch(shop, RANK).write(files), "stop")["reason"]
    assert hook(shop, "stop") == {}


def test_a_block_and_its_end_do_not_bring_the_leftovers_up_again(shop):
    before = shop.read(CHARGE)
    hook(shop, "start")
    first, second = (hook(touch(shop, CHARGE).write(BACKUP), "stop")["reason"] for _ in range(2))
    assert ("forbidden-path" in first, "litter" in first) == (True, True)
    assert ("forbidden-path" in second, "litter" in second) == (True, False)
    assert hook(shop.write({CHARGE: before}), "stop") == {}


def test_a_persons_uncommitted_work_is_never_the_agents_to_undo(shop):
    hook(touch(shop, TEXT).write(BACKUP), "start")
    assert hook(touch(shop, RANK), "stop") == {}
    reason = hook(shop.write({TEXT: shop.read(TEXT).replace("\n", "\r\n")}), "stop")["reason"]
    assert "(churn)" in reason
    assert "Mend only what you did yourself" in reason
    assert ".orig" not in reason
    assert "git " not in reason


@pytest.mark.parametrize("policy", ["mode: advise", "levels: {litter: note}"])
def test_nobody_is_sent_back_in_advise_mode_or_for_a_note(shop, policy):
    hook(shop.base({POLICY: policy}), "start")
    assert hook(shop.write(BACKUP), "stop") == {}


def test_other_warnings_send_nobody_back(shop):
    hook(shop, "start")
    assert shop.write({"auth/limits.py": "TRIES = 3\n"}).json("check")["verdict"] == "warn"
    assert hook(shop, "stop") == {}


def commands(shop):
    return [finding["undo"] for finding in shop.json("status")["findings"] if finding["rule"] == "churn"]


def test_a_run_gives_a_command_that_works(shop):
    before = start(shop, "--allow", "shop/**").read(TEXT)
    (command,) = commands(touch(shop, RANK).write({TEXT: before.replace("\n", "\r\n")}))
    subprocess.run(command, shell=True, cwd=shop.root, check=True)
    assert (shop.root / TEXT).read_bytes() == before.encode()


def test_a_run_that_began_with_uncommitted_work_gives_no_command(shop):
    before = start(touch(shop, TEXT), "--allow", "shop/**").read(TEXT)
    assert commands(touch(shop, RANK).write({TEXT: before.replace("\n", "\r\n")})) == [None]
