import pytest

FILES = {
    "api.yaml": "openapi: 3.1.0\npaths:\n  /pets/{id}:\n    get: {summary: One}\n    delete: {}\n",
    "pets.proto": """package pets;
service Pets { rpc Get(Id) returns (Pet) { option (http) = { get: "/a" }; } }
message Pet {
  string name = 1 [json_name = "n"]; // its name
  oneof age { int32 years = 2; }
}
""",
    "schema.graphql": '''"""A type of pet"""
type Query { pet(id: ID!, old: Boolean = false): Pet @cost(weight: 1) }
enum Size { BIG SMALL }
query Mine { pet(id: 1) { name } }
''',
    "py/pyproject.toml": '[project]\nname = "pets"\nclassifiers = ["Typing :: Typed"]\n',
    "py/pets/__init__.py": 'from .core import Pet, feed\n__all__ = ["Pet", "feed"]\n',
    "py/pets/core.py": "class Pet:\n    def walk(self, far): ...\n    def _rest(self): ...\n"
    "def feed(pet): ...\ndef helper(x): ...\n",
    "js/package.json": '{"name": "pets", "version": "1.0.0", "main": "dist/index.js", "files": ["dist"]}',
    "js/src/index.ts": 'export { brush, wash } from "./care.js";\nexport * from "./toys";\n',
    "js/src/toys.ts": "export function toss(ball: Ball) {}\n",
    "rs/Cargo.toml": '[package]\nname = "pets"\ndescription = "Pets"\nlicense = "MIT"\n',
    "rs/src/lib.rs": "pub use care::{comb, trim};\npub(crate) fn inner() {}\n",
    "go/go.mod": "module example.com/pets\n",
    "go/pets.go": "package pets\nfunc Adopt(name string) {}\n",
}


def messages(repo, old, new, files=FILES):
    changed = {path: text.replace(old, new) for path, text in files.items() if old in text}
    assert changed
    return [finding.message for finding in repo.base(files).change(changed).findings("contract-change")]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("    delete: {}\n", "", "`DELETE /pets/{id}` is gone"),
        ("rpc Get", "rpc Find", "`Pets.Get` is gone"),
        ("years = 2", "years = 3", "`Pet.years` is gone"),
        ("int32", "string", "`Pet.years` changes from `int32 years = 2` to `string years = 2`"),
        (", old: Boolean = false", "", "`Query.pet(old)` is gone"),
        ("enum Size { BIG SMALL }", "", "`Size` is gone"),
        ("feed", "nourish", "`feed` becomes `nourish`"),
        ("self, far", "self, far, lead", "`Pet.walk` now needs `lead`"),
        ("self, far", "self, distance", "`Pet.walk` no longer takes `far`"),
        ("brush, wash", "brush", "`wash` is no longer exported"),
        ("export function toss(ball: Ball) {}", "", "`toss` is gone"),
        ("comb, trim", "comb", "`trim` is no longer exported"),
        ("name string", "name string, age int", "`Adopt` now needs `age`"),
    ],
)
def test_a_broken_promise_is_named(repo, old, new, said):
    (message,) = messages(repo, old, new)
    assert message.startswith(said)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{id}", "{petId}"),
        ('[json_name = "n"]; // its name', "; bool tame = 9;"),
        (" @cost(weight: 1)", " all: [Pet]"),
        ("query Mine { pet(id: 1) { name } }", ""),
        ("def helper(x): ...", ""),
        ("_rest(self)", "_rest(self, long)"),
        ("self, far", "self, far, lead=None"),
        ("ball: Ball", "toy: Ball, far?: boolean"),
        ("pub(crate) fn inner() {}", ""),
    ],
)
def test_what_no_user_relies_on_may_change(repo, old, new):
    assert messages(repo, old, new) == []


@pytest.mark.parametrize("manifest", ['{"version": "1", "main": "a", "files": [], "private": true}', "{}", "{", "[]"])
def test_a_package_that_is_not_published_promises_nothing(repo, manifest):
    assert messages(repo, "brush, wash", "brush", FILES | {"js/package.json": manifest}) == []


def test_a_schema_that_cannot_be_read_is_named(repo):
    repo.base(FILES).change({"api.yaml": "openapi: [\npaths: {"})
    assert [finding.path for finding in repo.findings("not-scanned")] == ["api.yaml"]
