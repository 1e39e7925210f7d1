"""Hooks and runs see a policy's layers."""

from tests.loop.shop import RANK, SEND, ok
from tests.loop.test_hooks import denied
from tests.repo import POLICY

TEAM = f"{SEND.rpartition('/')[0]}/scopegate.yml"
LAYERED = {POLICY: f"include: ['{TEAM}']\n", TEAM: "forbidden: ['*.py']\n"}


def test_the_edit_hook_follows_an_included_policy(shop):
    shop.base(LAYERED)
    assert (denied(shop, SEND), denied(shop, RANK)) == (True, False)


def test_a_run_pins_its_layers(shop, tmp_path):
    (tmp_path / "own.yml").write_text(f"mode: advise\ninclude: ['{TEAM}']\n")
    (tmp_path / "more.yml").write_text(f"forbidden: ['{RANK}']\n")
    policies = ("--policy", tmp_path / "own.yml", "--policy", tmp_path / "more.yml")
    ok(shop.base(LAYERED).run("start", "Tune search", *policies))
    (tmp_path / "more.yml").unlink()
    assert (denied(shop, SEND), denied(shop, RANK)) == (False, True)
    assert f"`{TEAM.removesuffix('scopegate.yml')}**/*.py`" in ok(shop.run("brief"))
    assert shop.write({RANK: "A = 1\n"}).run("status").returncode == 1
