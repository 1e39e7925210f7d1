import pytest

PACKAGE = {"Cargo.toml": '[package]\nname = "shop-kit"\nedition = "2021"\n'}
CRATE = PACKAGE | {
    "src/lib.rs": "pub mod money;\nmod till;\npub use money::tax::Rate as Vat;\npub use money::*;\n",
    "src/money.rs": "pub mod tax;\npub struct Cents;\npub fn round() {}\n",
    "src/money/tax.rs": "pub struct Rate;\npub fn due() {}\n",
    "src/till.rs": "",
}


def test_mod_finds_its_file(imports):
    files = {
        "src/main.rs": 'mod a;\nmod b { pub(crate) mod c; }\n#[path = "os/unix.rs"]\nmod sys;\n// mod x;\n',
        "src/a/mod.rs": 'mod r#type;\n#[cfg_attr(unix, path = "../x.rs")]\nmod imp;\n',
        "src/a/type.rs": 'const S: &str = r#"" mod y; "#; /* /* */ mod y; */',
        "src/a/type/y.rs": "",
        "src/b/c.rs": "",
        "src/os/unix.rs": "mod pipe;",
        "src/os/pipe.rs": "",
        "src/x.rs": "",
    }
    assert imports(PACKAGE | files) == {
        "src/main.rs": {"src/a/mod.rs", "src/b/c.rs", "src/os/unix.rs"},
        "src/a/mod.rs": {"src/a/type.rs", "src/x.rs"},
        "src/os/unix.rs": {"src/os/pipe.rs"},
    }


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("use crate::{money::{self, tax::Rate}};", {"money", "money/tax"}),
        ("use super::money::tax::*;", {"money/tax"}),
        ("mod tests { use super::super::money::Cents; }\nfn f() {}", {"money"}),
        ("mod tests {}\nuse super::money::Cents;", {"money"}),
        ("fn f<'a>(x: &'a u8) { crate::money::tax::due('\"') }", {"money/tax"}),
        ("use crate::money as m;\nfn f() { m::tax::due() }", {"money", "money/tax"}),
        ("use crate::Vat;", {"money/tax"}),
        ("use crate::Cents;", {"money"}),
        ("use money::Cents;", set()),
    ],
)
def test_a_path_leads_to_the_file_that_defines_its_name(imports, code, files):
    found = imports(CRATE | {"src/till.rs": code}, follow=True)
    assert found.get("src/till.rs", set()) == {f"src/{name}.rs" for name in files}


@pytest.mark.parametrize(
    ("dependency", "name"),
    [
        ('shop-kit = { path = ".." }', "shop_kit"),
        ('kit = {\n  path = "..", # ours\n  package = "shop-kit",\n}', "kit"),
        ("shared.workspace = true", "shared"),
    ],
)
def test_crates_of_a_workspace_import_each_other(imports, dependency, name):
    workspace = '[workspace.dependencies]\nshared = { path = ".", package = "shop-kit" }\n'
    files = {
        "Cargo.toml": PACKAGE["Cargo.toml"] + workspace,
        "cli/Cargo.toml": f'[package]\nname = "cli"\n[[bin]]\npath = "run.rs"\n[dependencies]\n{dependency}\n',
        "cli/run.rs": f"use {name}::Vat;",
        "tests/api.rs": "use shop_kit::Cents;",
    }
    found = imports(CRATE | files, follow=True)
    assert (found["cli/run.rs"], found["tests/api.rs"]) == ({"src/money/tax.rs"}, {"src/money.rs"})


@pytest.mark.parametrize("manifest", ["[package", "package = 1\nbin = [2]\ntarget = {a = 3}\ndependencies = 4"])
def test_a_wrong_manifest_loses_no_module(imports, manifest):
    found = imports(CRATE | {"Cargo.toml": manifest, "src/till.rs": "use other::Thing;"})
    assert found["src/money.rs"] == {"src/money/tax.rs"}


def test_rings_end(imports):
    files = {"src/lib.rs": '#[path = "lib.rs"] mod me;\nmod c;\nuse a as b;\nuse b as a;', "src/c.rs": "use super::*;"}
    assert imports(PACKAGE | files, follow=True) == {"src/lib.rs": {"src/c.rs"}, "src/c.rs": {"src/lib.rs"}}


def test_a_deleted_file_behind_a_mod_blocks(blocked):
    assert blocked(CRATE, {"src/till.rs": None}) == {("src/lib.rs", 2)}


def test_a_use_of_a_deleted_module_blocks(blocked):
    change = {"src/money/tax.rs": None, "src/money.rs": "pub struct Cents;\n"}
    assert ("src/lib.rs", 3) in blocked(CRATE, change)


def test_an_invented_module_blocks(blocked):
    assert ("src/till.rs", 1) in blocked(CRATE, {"src/till.rs": "mod drawer;\n"})


@pytest.mark.parametrize(
    "change",
    [
        {"src/till.rs": None, "src/till/mod.rs": "\n"},
        {"src/money/tax.rs": None, "src/money.rs": "pub mod tax { pub struct Rate; }"},
        {"src/money/tax.rs": None, "src/money.rs": "make_module!(tax);"},
        {"src/money/tax.rs": None, "src/money.rs": 'include!(concat!(env!("OUT_DIR"), "/all.rs"));'},
        {"src/money/tax.rs": None, "src/money.rs": "pub use levies::tax;"},
        {"src/money/tax.rs": None, "src/lib.rs": "mod till;"},
        {"src/till.rs": '#[cfg(feature = "private")]\nmod drawer;'},
        {"src/till.rs": "macro_rules! m { () => { mod drawer; } }"},
        {"src/till.rs": "fn f() { quote! { mod drawer; } }"},
        {"src/till.rs": "mod drawer;", ".gitignore": "drawer.rs\n"},
        {"tests/ui/missing.rs": "mod drawer;"},
    ],
)
def test_a_module_that_may_exist_or_is_never_built_does_not_block(blocked, change):
    assert not blocked(CRATE, change)
