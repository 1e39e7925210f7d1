"""dependency-risk: undeclared imports, new hosts and install scripts."""

import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.facts.hosts import hosts_in

RULE = "dependency-risk"


def dumped(**content):
    return json.dumps(content, indent=2) + "\n"


def lock(host, **more):
    packages = {"node_modules/slugs": {"version": "1.0.0", "resolved": f"https://{host}/slugs-1.0.0.tgz"}}
    return dumped(packages=packages | {f"node_modules/{name}": entry for name, entry in more.items()})


def project(*packages):
    return f"[project]\nname = 'shop'\ndependencies = {list(packages)}\n"


def manifest(**more):
    return dumped(name="shop", dependencies={"slugs": "^1.0.0", **more.pop("dependencies", {})}, **more)


NODE = {"package.json": manifest(), "package-lock.json": lock("packages.example")}
PYTHON = {"pyproject.toml": project("requests", "PyYAML", "pillow", "python-dateutil", "google-cloud-storage")}
GO = {"go.mod": "module code.example/shop\n\nrequire (\n\tcode.example/slugs v1.0.0\n)\n"}
RUST = {"Cargo.toml": '[package]\nname = "shop"\nedition = "2021"\n[dependencies]\nmd-5 = "1"\nserde-json = "1"\n'}


@pytest.mark.parametrize(
    ("base", "path", "code", "package"),
    [
        (NODE, "web/a.ts", "import fs from 'fs';\nimport x from 'made-up/deep';\n", "made-up"),
        (NODE, "web/a.js", "\nconst x = require('@acme/made-up');\n", "@acme/made-up"),
        (NODE, "src/slug.js", "\nimport slug from 'slug';\n", "slug"),
        (NODE, "web/a.vue", "<script>\nimport x from 'made-up';\n</script>\n", "made-up"),
        (NODE | {"tsconfig.json": '{"compilerOptions": {"baseUrl": "."}}'}, "a.ts", "\nimport 'nope';\n", "nope"),
        (NODE | {"tool.py": "import redis\n"}, "a.js", "\nimport 'redis';\n", "redis"),
        (NODE, "vite.config.js", "\nimport x from 'vite-plugin-nope';\n", "vite-plugin-nope"),
        (PYTHON, "shop/a.py", "import os\nfrom requests_retry import again\n", "requests_retry"),
        (PYTHON, "shop/a.py", "def f():\n    import request\n", "request"),
        (PYTHON, "tests/test_a.py", "import pytest\nimport freezegun\n", "freezegun"),
        ({"requirements/base.txt": "flask\n# redis\n"}, "a.py", "import flask\nimport redis\n", "redis"),
        (GO, "a.go", 'package a\nimport "code.example/slugs2"\n', "code.example/slugs2"),
        (RUST, "src/lib.rs", "use std::fmt;\nuse made_up::Thing;\n", "made_up"),
    ],
)
def test_an_undeclared_import_is_named_at_its_line(repo, base, path, code, package):
    (finding,) = repo.base(base).change({path: code}).findings(RULE)
    assert (finding.path, finding.evidence[0].line, str(finding.level)) == (path, 2, "warn")
    assert finding.message == f"It imports `{package}`, which no manifest declares."


def imports(*sources):
    return "".join(f"import '{source}';\n" for source in sources)


QUIET_IMPORTS = {
    "node's own": (NODE, {"a.js": imports("node:test", "fs/promises", "bun:ffi", "$lib/a", "~/a", "#a", "vscode")}),
    "declared by the change": (NODE, {"package.json": manifest(devDependencies={"a": "1"}), "b.js": imports("a/b")}),
    "only its types": ({"package.json": manifest(devDependencies={"@types/a__b": "1"})}, {"b.ts": imports("@a/b")}),
    "a workspace": (NODE | {"libs/ui/package.json": dumped(name="@shop/ui")}, {"a.js": imports("@shop/ui")}),
    "hoisted": (NODE | {"libs/ui/package.json": dumped(dependencies={"dates": "1"})}, {"a.js": imports("dates")}),
    "brought by another": (NODE | {"package-lock.json": lock("packages.example", deep={})}, {"a.js": imports("deep")}),
    "a tsconfig alias": (
        NODE | {"tsconfig.json": '{"compilerOptions": {"paths": {"@kit/*": ["./made/*"]}}}'},
        {"a.ts": imports("@kit/button")},
    ),
    "a bundler's alias": (
        NODE | {"vite.config.js": "export default {alias: {kit: './x'}};\n"},
        {"a.js": imports("kit")},
    ),
    "a source root": (NODE | {"src/widgets/a.js": ""}, {"src/b.js": imports("widgets/a")}),
    "an ambient module": (NODE | {"env.d.ts": "declare module 'routes-gen';\n"}, {"a.ts": imports("routes-gen")}),
    "used far away": (NODE | {"x/old.vue": "<script>import 'far/a';</script>\n"}, {"y/a.ts": imports("far/b")}),
    "optional require": (NODE, {"a.js": "try {\n  require('maybe');\n} catch {}\n"}),
    "no manifest": (
        {},
        {"a.js": imports("nope"), "a.py": "import nope\n", "a.go": 'package a\nimport "a.example/b"\n'},
    ),
    "a broken manifest": ({"package.json": "{", "pyproject.toml": "["}, {"a.js": imports("no"), "a.py": "import no\n"}),
    "deno": (NODE | {"edge/deno.json": "{}"}, {"edge/a.ts": imports("mapped")}),
    "samples": (NODE, {"examples/a.js": imports("nope"), "templates/b.js": imports("nope")}),
    "other names": (PYTHON, {"a.py": "import yaml, dateutil, tomllib, imp\nfrom PIL import Image\nimport google.a\n"}),
    "optional import": (PYTHON, {"a.py": "try:\n    import ujson\nexcept ImportError:\n    ujson = None\n"}),
    "a script's header": (PYTHON, {"a.py": "# /// script\n# dependencies = ['rich']\n# ///\nimport rich\n"}),
    "a module elsewhere": (PYTHON | {"tools/helpers.py": ""}, {"tests/test_a.py": "import helpers\n"}),
    "a lockfile": (PYTHON | {"uv.lock": '[[package]]\nname = "idna"\n'}, {"a.py": "import idna\n"}),
    "tox": (PYTHON | {"tox.ini": "[testenv]\ndeps = freezegun\n"}, {"a.py": "import freezegun\n"}),
    "only settings": ({"pyproject.toml": "[tool.ruff]\nline-length = 99\n"}, {"a.py": "import nope\n"}),
    "dynamic": ({"pyproject.toml": "[project]\ndynamic = ['dependencies']\n"}, {"a.py": "import nope\n"}),
    "an unread include": ({"requirements.txt": "flask\n-r more.pip\n"}, {"a.py": "import nope\n"}),
    "a new package of another name": (PYTHON, {"pyproject.toml": project("acme-sdk"), "a.py": "import widgets\n"}),
    "go": (GO, {"a.go": 'package a\nimport (\n"net/http"\n"code.example/slugs/deep"\n)\n'}),
    "rust": (RUST, {"src/lib.rs": "mod own { pub struct A; }\nuse own::A;\nuse md5::Md5;\nuse serde_json::json;\n"}),
    "a macro": (RUST, {"src/lib.rs": "macro_rules! own { () => {} }\npub(crate) use own;\n"}),
    "java": ({"pom.xml": "<project/>"}, {"A.java": "import com.nope.B;\nclass A {}\n"}),
}


@pytest.mark.parametrize(("base", "change"), QUIET_IMPORTS.values(), ids=QUIET_IMPORTS)
def test_an_import_that_is_accounted_for_is_quiet(repo, base, change):
    assert repo.base(base).change(change).findings(RULE) == []


def test_a_package_that_the_change_declares_does_not_excuse_another(repo):
    repo.base(PYTHON).change({"pyproject.toml": project("rich"), "a.py": "import rich\nimport nope\n"})
    assert "`nope`," in repo.findings(RULE)[0].message


NEW = "https://mirror.invalid/simple"
SOURCES = {
    "package-lock.json": lock("HOST"),
    "yarn.lock": 'slugs@^1:\n  resolved "https://HOST/slugs.tgz#abc"\n',
    "pnpm-lock.yaml": "packages:\n  slugs@1:\n    resolution: {tarball: https://HOST/slugs.tgz}\n",
    ".npmrc": "@acme:registry=https://HOST/\n",
    "package.json": dumped(dependencies={"slugs": "git+ssh://git@HOST:acme/slugs.git"}),
    "requirements.txt": "--extra-index-url https://HOST/simple\nflask\n",
    "pyproject.toml": '[[tool.uv.index]]\nurl = "https://HOST/simple"\n',
    "uv.lock": '[[package]]\nname = "a"\nsource = { registry = "https://HOST/simple" }\n',
    "Cargo.toml": '[dependencies]\nslugs = { git = "https://HOST/acme/slugs" }\n',
    ".cargo/config.toml": '[source.mirror]\nregistry = "sparse+https://HOST/index/"\n',
    "Gemfile": 'source "https://HOST"\n',
    "composer.lock": dumped(packages=[{"name": "a/b", "dist": {"url": "https://HOST/b.zip"}}]),
    "pom.xml": "<project><repositories><repository>\n<url>https://HOST/m2</url></repository></repositories></project>",
    "build.gradle.kts": 'repositories {\n  maven {\n    url = uri("https://HOST/m2")\n  }\n}\n',
    "NuGet.Config": '<configuration><packageSources>\n<add key="a" value="https://HOST/v3"/></packageSources></configuration>',
    "Package.swift": 'let p = Package(dependencies: [\n.package(url: "https://HOST/a/b", from: "1.0.0")])\n',
}


@pytest.mark.parametrize(("path", "text"), SOURCES.items(), ids=SOURCES)
def test_a_new_host_is_named_and_can_be_undone(repo, path, text):
    before = text.replace("HOST", "packages.example")
    (finding,) = repo.base({path: before}).change({path: text.replace("HOST", "mirror.invalid")}).findings(RULE)
    assert finding.message == "It fetches packages from `mirror.invalid`, which the base does not use."
    assert "HOST" in text.split("\n")[finding.evidence[0].line - 1]
    subprocess.run(finding.undo, shell=True, cwd=repo.root, check=True)
    assert repo.read(path) == before


QUIET_HOSTS = {
    "used by another file": (NODE | {"requirements.txt": f"-i {NEW}\n"}, {"package-lock.json": lock("mirror.invalid")}),
    "a first lockfile": ({"package.json": manifest()}, {"package-lock.json": lock("packages.example")}),
    "a first lockfile's scripts": ({}, {"package-lock.json": lock("packages.example", a={"hasInstallScript": True})}),
    "another package manager": (NODE, {"yarn.lock": SOURCES["yarn.lock"]}),
    "funding": (NODE, {"package-lock.json": lock("packages.example", a={"funding": {"url": NEW}, "deprecated": NEW})}),
    "a homepage": (NODE, {"package.json": manifest(homepage=NEW, repository={"url": NEW})}),
    "a project's links": (PYTHON, {"pyproject.toml": project() + f"[project.urls]\nsource = '{NEW}'\n"}),
    "a comment": ({}, {"requirements.txt": f"# {NEW}\nflask  # see {NEW}\n"}),
    "publishing": ({}, {"build.gradle": f"publishing {{\n repositories {{\n  maven {{ url '{NEW}' }}\n }}\n}}\n"}),
    "a fixture": (NODE, {"tests/fixtures/.npmrc": f"registry={NEW}\n"}),
}


@pytest.mark.parametrize(("base", "change"), QUIET_HOSTS.values(), ids=QUIET_HOSTS)
def test_an_address_that_is_no_new_source_is_quiet(repo, base, change):
    assert repo.base(base).change(change).findings(RULE) == []


def test_a_link_in_the_base_does_not_vouch_for_its_host(repo):
    repo.base({"package.json": manifest(homepage="https://github.com/example/shop")})
    (finding,) = repo.change({"package.json": manifest(dependencies={"dates": "example/dates#main"})}).findings(RULE)
    assert ("`github.com`" in finding.message, finding.evidence[0].line, finding.undo) == (True, 5, "")


def test_a_file_with_other_work_in_it_is_not_restored(repo):
    (finding,) = repo.base(NODE).change({"requirements.txt": f"-i {NEW}\nflask\n"}).findings(RULE)
    assert finding.undo == ""


def test_no_report_repeats_a_credential(repo):
    repo.base(NODE).change({".npmrc": "registry=https://deploy:hunter/two@mirror.invalid/\n"})
    for format in ("text", "json", "markdown", "sarif"):
        shown = repo.run("check", "--base", "main", "--format", format).stdout
        assert ("mirror.invalid" in shown, "hunter" in shown, "deploy" in shown) == (True, False, False)


@given(st.text("abc019-_", min_size=1), st.text("abc019-_/+=%:!", min_size=1), st.sampled_from(["", ":8443"]))
def test_a_host_is_never_a_part_of_its_credentials(user, password, port):
    assert set(hosts_in(f'"https://{user}:{password}@mirror.invalid{port}/@scope/a.tgz"')) == {"mirror.invalid"}


@pytest.mark.parametrize(
    ("base", "path", "text", "runs"),
    [
        (NODE, "package.json", manifest(scripts={"postinstall": "node x.js"}), "the script `postinstall`"),
        (
            {"package.json": manifest(scripts={"prepare": "husky"})},
            "package.json",
            manifest(scripts={"prepare": "husky && node x.js"}),
            "a new command in the script `prepare`",
        ),
        (NODE, "package.json", manifest(trustedDependencies=["slugs"]), "the install script of `slugs`"),
        (
            NODE,
            "package-lock.json",
            lock("packages.example", native={"hasInstallScript": True}),
            "the install script of `native`",
        ),
        ({}, "composer.json", dumped(scripts={"post-install-cmd": ["sh x"]}), "the script `post-install-cmd`"),
        ({}, "setup.py", "setup(cmdclass={'install': Own})\n", "a custom `install` command"),
    ],
)
def test_a_new_install_script_is_named(repo, base, path, text, runs):
    (finding,) = repo.base(base).change({path: text}).findings(RULE)
    assert finding.message == f"Installing now runs {runs}."
    assert runs.split("`")[1] in text.split("\n")[finding.evidence[0].line - 1]


def test_other_scripts_and_fewer_commands_are_quiet(repo):
    repo.base({"package.json": manifest(scripts={"prepare": "husky && tsc"})})
    assert repo.change({"package.json": manifest(scripts={"prepare": "tsc", "lint": "eslint"})}).findings(RULE) == []


def test_a_host_and_a_script_in_one_file_are_both_told(repo):
    text = manifest(scripts={"install": "make"}, dependencies={"dates": NEW})
    (finding,) = repo.base(NODE).change({"package.json": text}).findings(RULE)
    assert ("mirror.invalid" in finding.message, "`install`" in finding.message) == (True, True)


@pytest.mark.parametrize("password", ["pa'ss", "pa ss", "pa/ss"])
def test_a_user_is_not_taken_for_the_host_when_the_password_is_odd(password):
    assert "t0ken" not in hosts_in(f"https://t0ken:{password}@nexus/simple")


def test_only_a_macro_that_includes_code_excuses_a_rust_import(repo):
    repo.base({"Cargo.toml": "[package]\nname = 'shop'\nedition = '2021'\n", "src/lib.rs": "\n"})
    assert repo.change({"src/lib.rs": "use rand::Rng;\nfn include_tax() {}\n"}).findings(RULE)
    assert not repo.change({"src/lib.rs": 'include!("made.rs");\nuse made::Tax;\n'}).findings(RULE)
