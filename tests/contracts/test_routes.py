import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.code.parsed import ParsedFile
from scopegate.code.routes import may_hold_routes
from scopegate.code.routes.address import segments, shape
from scopegate.code.routes.table import routes_in
from scopegate.languages import language_of
from scopegate.model.change import Side

EXAMPLES = tomllib.loads(Path(__file__).with_name("examples.toml").read_text())


def files_of(framework):
    return {path: text for path, text in EXAMPLES[framework].items() if path != "routes"}


def routes_of(files):
    return routes_in({path: ParsedFile(language_of(path), text) for path, text in files.items()})


def edited(repo, framework, *edits):
    files = files_of(framework)
    repo.base(files)
    for old, new in edits:
        assert any(old in text for text in files.values())
        files = {path: text.replace(old, new) for path, text in files.items()}
    return repo.change(files).findings("contract-change")


@pytest.mark.parametrize("framework", EXAMPLES)
def test_an_example_declares_its_routes(framework):
    files = files_of(framework)
    found = [
        " | ".join((str(route), *(files[path][start:end] for path, (start, end) in route.guards)))
        for route in routes_of(files)
    ]
    assert sorted(found) == sorted(EXAMPLES[framework]["routes"])
    assert all(may_hold_routes(Side(path, "100644", "", text)) for path, text in files.items())


@pytest.mark.parametrize(
    ("framework", "old", "new", "said"),
    [
        ("fastapi", "router.post", "router.put", "`POST /items` becomes `PUT /items`"),
        ("fastapi", '"/users"', '"/people"', "`/v1/users` becomes `/v1/people`"),
        ("flask", '["GET", "POST"]', '["GET"]', "`POST /shop/cart/<int:id>` is gone"),
        ("django", '"blog/"', '"news/"', "`/blog` becomes `/news`"),
        ("express", 'router.get("/:id"', '// router.get("/:id"', "`GET /:id` is gone"),
        ("next", "function GET", "function POST", "`GET /api/items/[id]` becomes `POST /api/items/[id]`"),
        ("trpc", "invite:", "add:", "`team.invite` becomes `team.add`"),
        ("rails", "%i[index show]", "%i[index]", "`GET /admin/pictures/:id` is gone"),
        ("laravel", "'old'", "'older'", "`GET /old/photos` and `GET /old/photos/{id}` are gone or changed"),
        ("spring", '{"/a", "/b"}', '"/a"', "`PUT /pets/b` is gone"),
        ("aspnet", "HttpDelete", "HttpPost", "`DELETE /purge` becomes `POST /purge`"),
        ("go", '"/v1"', '"/v2"', "`GET /v1/users/:id` becomes `GET /v2/users/:id`"),
    ],
)
def test_a_changed_route_is_named(repo, framework, old, new, said):
    (finding,) = edited(repo, framework, (old, new))
    assert finding.message.startswith(said)
    assert not finding.blocks


@pytest.mark.parametrize(
    ("framework", "edits"),
    [
        ("fastapi", [("def read", "def show"), ("{id}", "{item_id}"), ('"/items"', "PREFIX")]),
        ("fastapi", [('prefix="/items"', ""), ("items.router,", 'items.router, prefix="/items",')]),
        ("flask", [("<int:id>", "<key>"), ('route("/")', 'route("/", methods=["GET", "PUT"])')]),
        ("django", [("<pk>", "<id>"), ("<slug:name>", "<str:title>")]),
        ("express", [(":id", ":userId"), ("show", "users.show")]),
        ("trpc", [("authed.input(Query).query(() => ({ items: [] }))", "listRoute")]),
        ("laravel", [("->prefix('v1')", ""), ("'/teams", "'v1/teams"), ("'a', fn", "'v1/a', fn")]),
        ("aspnet", [("[controller]", "items"), ("{id:int}", "{key}")]),
        ("go", [('v1.GET("/users/:id", limit, show)', "}\nfunc users(g Group) {\ng.GET(`/users/:id`, show)")]),
    ],
)
def test_the_same_routes_in_other_words_pass(repo, framework, edits):
    assert edited(repo, framework, *edits) == []


def test_a_route_may_move_to_another_file_but_a_namesake_there_does_not_stand_in(repo):
    route = '@router.get("/{}")\ndef {}(): ...\n'.format
    repo.base({"a.py": route("x", "x") + route("", "all_a"), "b.py": route("", "all_b")})
    repo.change({"a.py": "", "b.py": route("", "all_b") + route("x", "x")})
    (finding,) = repo.findings("contract-change")
    assert (finding.path, finding.symbol, finding.evidence[0].line) == ("a.py", "all_a", 3)


@pytest.mark.parametrize(("path", "method"), [("Pets.java", "void all();"), ("Pets.kt", "fun all()")])
def test_a_client_declares_no_routes(path, method):
    pets = f'interface Pets {{\n  @GetMapping("/pets")\n  {method}\n}}\n'
    assert [str(route) for route in routes_of({path: pets})] == ["GET /pets"]
    assert routes_of({path: '@FeignClient("pets")\n' + pets}) == []


def test_a_route_file_may_pass_on_all_the_handlers_of_another(repo):
    repo.base({"app/api/route.ts": "export function GET() {}\n"})
    assert repo.change({"app/api/route.ts": 'export * from "../../handlers";\n'}).findings("contract-change") == []


def test_a_moved_page_changes_its_address_and_routes_of_tests_do_not_count(repo):
    page = "export default function Page() {}\n"
    repo.base({"app/a/page.tsx": page, "tests/app.py": '@app.get("/x")\ndef x(): ...\n'})
    repo.change({"app/a/page.tsx": None, "app/b/a/page.tsx": page, "tests/app.py": None})
    assert [finding.path for finding in repo.findings("contract-change")] == ["app/b/a/page.tsx"]


@given(st.sampled_from(sorted(EXAMPLES)), st.integers(0, 400), st.integers(0, 40))
def test_mangled_code_is_read_without_failing(framework, start, length):
    files = {path: text[:start] + text[start + length :] for path, text in files_of(framework).items()}
    assert all(route.line >= 1 and route.path in files for route in routes_of(files))


@given(st.from_regex(r"[a-z_]{1,8}", fullmatch=True))
def test_every_placeholder_has_one_shape(name):
    forms = ("{X}", "{X:[0-9]{4}}", "<int:X>", ":X", "[X]", "[...X]", "(?P<X>[^/]+)")
    assert {shape(segments("/a/" + form.replace("X", name))) for form in forms} == {("a", "{}")}
