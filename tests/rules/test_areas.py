"""sensitive-area and agent-config, on real changes. The packs' own examples cover their paths."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.languages import manifest_of

MANIFESTS = {
    "package.json": ('{"version": "1", "dependencies": {"react": "1"%s}}', ', "left-pad": "^1"', "left-pad"),
    "composer.json": ('{"require": {"php": "8"%s}}', ', "acme/log": "^1"', "acme/log"),
    "pyproject.toml": ('[project]\ndependencies = ["flask"%s]\n', ', "Left_Pad[x]>=1"', "left-pad"),
    "a/pyproject.toml": ('[dependency-groups]\ndev = [{include-group = "x"}%s]\n', ', "ruff"', "ruff"),
    "b/pyproject.toml": ('[tool.poetry.group.dev.dependencies]\nruff = "1"\n%s', 'mypy = "1"', "mypy"),
    "c/pyproject.toml": ("[tool.hatch.metadata.hooks.v]\ndependencies = [%s]\n", '"kit=={{ version }}"', "kit"),
    "Cargo.toml": ("[target.'cfg(unix)'.dependencies]\n%s", 'libc = { version = "1" }', "libc"),
    "Pipfile": ("[packages]\n%s", 'httpx = "*"', "httpx"),
    "requirements/dev.txt": ("-r base.txt\n%s", "httpx==1.0 \\\n  --hash=sha256:00  # why\n", "httpx"),
    "setup.py": ('setup(\n  install_requires=["flask"%s],\n)\n', ', "httpx[h2]>=1"', "httpx"),
    "go.mod": ("module a.io/b\nrequire (\n%s)\n", "\tgolang.org/x/sync v0.1.0\n", "golang.org/x/sync"),
    "Gemfile": ("gem 'rails'\n%s", '  gem "puma", "~> 6"\n', "puma"),
    "pom.xml": ("<project>%s</project>", "<dependency><artifactId>guava</artifactId></dependency>", "guava"),
    "build.gradle.kts": ("dependencies {\n%s}\n", '  implementation("io.ktor:core:1")\n', "io.ktor:core"),
    "A.csproj": ("<Project>%s</Project>", '<PackageReference Include="Serilog" Version="1" />', "Serilog"),
}


def messages(repo):
    return {finding.path: finding.message for finding in repo.findings("sensitive-area")}


def test_the_packages_added_are_named(repo):
    repo.base({path: text % "" for path, (text, _, _) in MANIFESTS.items()})
    repo.change({path: text % more for path, (text, more, _) in MANIFESTS.items()})
    assert messages(repo) == {
        path: f"Among the dependencies, this adds `{name}`." for path, (_, _, name) in MANIFESTS.items()
    }


def test_bumps_and_removals_are_told_apart(repo):
    repo.base({"requirements.txt": "a==1\nb==1\nc==1\n"}).change({"requirements.txt": "a == 1\nb==2\nd\n"})
    (finding,) = repo.findings("sensitive-area")
    assert finding.message == "Among the dependencies, this adds `d`; changes `b`; drops `c`."
    assert (finding.subject, finding.evidence[0].line) == ("dependencies", 3)


def test_a_manifests_other_settings_are_quiet(repo):
    def files(n):
        manifest = json.dumps({"version": n, "dependencies": {"a": "1", "own": f"workspace:{n}"}})
        return {"package.json": manifest, "package-lock.json": n, "pyproject.toml": f"[tool.ruff]\nline-length = {n}\n"}

    assert messages(repo.base(files("1")).change(files("2"))) == {}


def test_a_lockfile_alone_and_a_broken_manifest_are_reported(repo):
    (finding,) = repo.change({"uv.lock": "a\n"}).findings("sensitive-area", title="Lock the dependencies")
    assert (finding.message, str(finding.level)) == ("The lockfile changes, and no manifest does.", "note")
    assert "cannot be parsed" in messages(repo.change({"package.json": "[" * 100_000}))["package.json"]


@pytest.mark.parametrize("path", MANIFESTS)
@given(
    st.recursive(
        st.text("a=\n", max_size=3) | st.none(),
        lambda inner: (
            st.lists(inner, max_size=2)
            | st.dictionaries(st.sampled_from(["dependencies", "require", "dependency-groups", "x"]), inner)
        ),
        max_leaves=5,
    )
)
def test_a_manifest_of_any_shape_is_read_or_refused(path, value):
    try:
        packages = list(manifest_of(path).read(json.dumps(value)))
    except ValueError:
        assert path.endswith((".toml", "Pipfile", ".xml", ".csproj"))
    else:
        assert all(isinstance(part, str) for package in packages for part in package)


def test_the_score_counts_areas_and_not_files(repo):
    verdict = repo.change(dict.fromkeys(["auth/a.py", "auth/b.py", "billing/c.py"], "x = 1\n")).check()
    assert next(term.why for term in verdict.score.terms if term.name == "sensitive") == "touches auth and billing"


def test_moving_a_file_out_of_an_area_counts(repo):
    repo.base({"auth/a.py": "x = 1\n"}).change({"auth/a.py": None, "tests/a.py": "x = 1\n"})
    assert messages(repo) == {"auth/a.py": "This is auth code. Nothing in the task leads here."}


def test_an_agents_settings_block_and_its_instructions_warn(repo):
    repo.base({".claude/settings.json": "{}"})
    repo.change({".claude/settings.json": None, "CLAUDE.md": "Be brief.\n", "tests/fixtures/.mcp.json": "[]"})
    assert {finding.path: str(finding.level) for finding in repo.findings("agent-config")} == {
        ".claude/settings.json": "review",
        "CLAUDE.md": "warn",
        "tests/fixtures/.mcp.json": "warn",
    }


def test_a_workspaces_catalog_is_a_manifest(repo):
    catalog = "packages:\n  - web/*\ncatalog:\n  vite: ^7.0.0\n"
    repo.base({"pnpm-workspace.yaml": catalog})
    repo.change({"pnpm-workspace.yaml": f"{catalog}  '@left/pad': 1.0.0\n", "pnpm-lock.yaml": "a\n"})
    assert messages(repo) == {"pnpm-workspace.yaml": "Among the dependencies, this adds `@left/pad`."}


def test_a_package_of_tests_counts_once_it_changes_the_products_lockfile(repo):
    assert messages(repo.change({"e2e/package.json": '{"dependencies": {"pad": "1"}}'})) == {}
    assert list(messages(repo.change({"pnpm-lock.yaml": "a\n"}))) == ["e2e/package.json"]
