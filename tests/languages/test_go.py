import pytest

MODULE = {"go.mod": "module example.com/shop // the shop\n"}
STORE = {
    "db/open.go": "package db\n\nfunc Open() {}\n",
    "db/errors.go": "package db\n\nvar (\n\tErrGone, ErrBusy = one(), two()\n)\n",
    "db/rows.go": "package db\n\ntype (\n\tRow struct {\n\t\tOpen bool\n\t}\n)\n\nfunc (r Row) ErrBusy() {}\n",
    "db/open_test.go": "package db\n\nfunc TestOpen() { Open() }\n",
}


def main(imports, body):
    return f"package main\n\nimport (\n\t{imports}\n)\n\nfunc main() {{\n\t{body}\n}}\n"


@pytest.mark.parametrize(
    ("line", "body", "files"),
    [
        ('"example.com/shop/db"', "db.Open()", {"open"}),
        ('store "example.com/shop/db"', "f(store.ErrBusy, []store.Row{}, db.Open)", {"errors", "rows"}),
        ('"example.com/shop/db"', 'db.Open("db.Row", `\ndb.Row`) // db.Row', {"open"}),
        ('_ "example.com/shop/db"', "", {"open", "errors", "rows"}),
        ('// "example.com/shop/db"', "db.Open()", set()),
        ('"example.com/shopping/db"', "db.Open()", set()),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_import_names_the_files_that_define_what_is_used(imports, line, body, files, newline):
    tree = MODULE | STORE | {"main.go": main(line, body)}
    found = imports({path: text.replace("\n", newline) for path, text in tree.items()})
    assert found.get("main.go", set()) == {f"db/{name}.go" for name in files}


def test_files_of_one_package_need_no_import(imports):
    others = {
        "db/scan.go": "package db\n\nfunc (r Row) Open() {}\n",
        "db/outer_test.go": "package db_test\n\nfunc TestIt() { Open() }\n",
    }
    assert imports(MODULE | STORE | others) == {"db/open_test.go": {"db/open.go"}, "db/scan.go": {"db/rows.go"}}


def test_a_replacement_gives_a_module_another_name(imports):
    files = {
        "app/go.mod": "module app\n\nreplace (\n\tupstream.io/kit/v2 v2.0.0 => ../fork\n)\n",
        "app/main.go": main('"upstream.io/kit/v2"', "kit.Run()"),
        "fork/go.mod": "module fork\n",
        "fork/run.go": "package kit\n\nfunc Run() {}\n",
        "fork/stop.go": "package kit\n\nfunc Stop() {}\n",
    }
    assert imports(files) == {"app/main.go": {"fork/run.go"}}


def test_vendored_code_imports_nothing(imports):
    vendored = {f"vendor/x.io/{path}": text for path, text in STORE.items()}
    assert imports(MODULE | vendored | {"vendor/modules.txt": "# x.io\n"}) == {}


USER = main('"example.com/shop/db"', "db.Open()")
DELETION = dict.fromkeys(STORE)


def test_a_deleted_package_blocks(blocked):
    assert blocked(MODULE | STORE | {"main.go": USER, "db/README.md": "Rows."}, DELETION) == {("main.go", 4)}


def test_an_invented_package_blocks(blocked):
    assert ("main.go", 4) in blocked(MODULE, {"main.go": USER})


@pytest.mark.parametrize(
    ("base", "change"),
    [
        ({"main.go": USER}, {"go.mod": "module example.com/shop\n\nrequire example.com/shop/db v1.0.0\n"}),
        ({"main.go": USER}, {".gitignore": "*.pb.go\n"}),
        ({"main.go": USER}, {"db/rows.proto": 'syntax = "proto3";\n'}),
        ({"main.go": f"//go:build ignore\n\n{USER}"}, {}),
        ({"testdata/main.go": USER}, {}),
    ],
    ids=["now a dependency", "ignored", "generated", "build tag", "test data"],
)
def test_a_package_that_may_still_be_found_does_not_block(blocked, base, change):
    assert not blocked(MODULE | STORE | base, DELETION | change)


@pytest.mark.parametrize(
    ("wiring", "blocks"),
    [
        ({}, False),
        ({"go.work": "go 1.22\n\nuse (\n\t.\n\t./tool\n)\n"}, True),
        ({"tool/go.mod": "module tool\n\nreplace example.com/shop => ../\n"}, True),
    ],
)
def test_another_module_breaks_only_if_it_builds_against_this_copy(blocked, wiring, blocks):
    tool = {"tool/go.mod": "module tool\n\nrequire example.com/shop v1.0.0\n", "tool/main.go": USER}
    assert bool(blocked(MODULE | STORE | tool | wiring, DELETION)) is blocks
