import os

from mcp import Client, StdioServerParameters

from tests.loop.shop import CHARGE, RANK, SEND, TEXT, blocking, picture, start, touch
from tests.repo import BIN


def client_for(repo):
    return Client(
        StdioServerParameters(command=str(BIN / "scopegate"), args=["mcp"], cwd=repo.root, env={**os.environ})
    )


async def test_the_tools_answer_and_change_nothing(shop):
    shop.base({"tests/test_rank.py": "import shop.search.rank\n"})
    async with client_for(shop) as client:

        async def call(name, **arguments):
            result = await client.call_tool(name, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools} == {"brief", "standing", "impact", "verdict"}
        assert all(tool.annotations.read_only_hint for tool in tools)
        assert [(await call("standing", path=path))["blocked"] for path in (CHARGE, SEND)] == [True, False]

        touch(start(shop), SEND).write({"odd\udcff.md": "Odd\n"})
        before = picture(shop.root), picture(shop.root / ".git")
        assert "Rank ties by name" in (await call("brief"))["result"]
        assert (await call("standing", path=str(shop.root / SEND)))["findings"][0]["rule"] == "out-of-scope"
        assert not (await call("standing", path=RANK))["blocked"]
        impact = await call("impact", path=TEXT)
        assert (impact["importers"], impact["tests"]) == ([f"{RANK}:1"], ["tests/test_rank.py"])
        impact = await call("impact", path=f"{TEXT}::fold")
        assert (impact["user_count"], impact["tests"]) == (1, ["tests/test_rank.py"])
        assert impact["users"][0].endswith("uses `fold`")
        assert blocking(await call("verdict")) == {("out-of-scope", SEND), ("out-of-scope", "odd\\udcff.md")}
        assert f"scopegate restore {SEND}" in [finding["undo"] for finding in (await call("verdict"))["findings"]]
        for path, said in (("../outside", "not a path inside"), ("missing.py", "no file"), (f"{TEXT}::a", "no `a`")):
            refused = await client.call_tool("impact", {"path": path})
            assert refused.is_error
            assert said in refused.content[0].text
        assert (picture(shop.root), picture(shop.root / ".git")) == before
