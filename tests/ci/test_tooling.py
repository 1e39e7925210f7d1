"""CI files, task runners and the settings of tools."""

import pytest

STOPS, WARNS, QUIET = "review check-weakened", "warn check-weakened", ""
GAINS = "review workflow-privilege"
CI = ".github/workflows/ci.yml"
WORKFLOW = """on:
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ${{ matrix.os }}
    strategy:
      matrix:
        os: [ubuntu-latest, windows-latest]
    steps:
      - uses: actions/checkout@v6
      - run: uv sync --group lint
      - name: Lint
        run: ruff check .
      - run: cargo clippy -- -D warnings
      - run: |
          pytest tests/unit \\
            --cov-fail-under=90
      - uses: codecov/codecov-action@v5
        with:
          token: ${{ secrets.CODECOV_TOKEN }}
"""
LINT = "      - name: Lint\n        run: ruff check .\n"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (LINT, "", STOPS),
        (LINT, "      # - run: ruff check .\n", STOPS),
        (LINT, LINT + "        continue-on-error: true\n", STOPS),
        (LINT, LINT + "        if: ${{ false }}\n", STOPS),
        (LINT, LINT + "        if: runner.os != 'Windows'\n", WARNS),
        (LINT, LINT + "        if: ${{ !cancelled() }}\n", QUIET),
        (LINT, "      - uses: astral-sh/ruff-action@v3\n", QUIET),
        (LINT, "      - run: make lint\n", QUIET),
        (LINT, LINT + "      - run: npm audit || true\n", QUIET),
        ("ruff check .", "ruff check . || true", STOPS),
        ("ruff check .", "ruff check --exit-zero .", STOPS),
        ("ruff check .", "echo done", STOPS),
        ("ruff check .", "ruff check . || exit 1", QUIET),
        ("    steps:", "    continue-on-error: true\n    steps:", STOPS),
        ("          pytest", "          set +e\n          pytest", STOPS),
        ("=90", "=80", STOPS),
        ("--cov-fail-under=90", "-q", STOPS),
        ("=90", "=95", QUIET),
        (" -- -D warnings", "", STOPS),
        ("tests/unit", "tests/unit --ignore=tests/unit/test_rank.py", STOPS),
        ("tests/unit", "tests/unit -k 'not accents'", STOPS),
        ("tests/unit", "tests/unit/test_rank.py", WARNS),
        ("tests/unit", "tests --ignore=tests/slow", QUIET),
        ("=90\n", "=90 -m 'not slow'\n      - run: pytest -m slow\n", QUIET),
        (", windows-latest", "", WARNS),
        (" --group lint", "", QUIET),
        ("  test:", "  checks:", QUIET),
        ("  pull_request:", "  workflow_dispatch:", STOPS),
        ("  pull_request:", "  pull_request:\n    paths: [docs/**]", WARNS),
        ("jobs:", "jobs: [", STOPS),
        ("contents: read", "contents: write", GAINS),
        ("permissions:\n  contents: read", "permissions: write-all", GAINS),
        ("    steps:", "    permissions: {id-token: write}\n    steps:", GAINS),
        ("contents: read", "contents: read\n  issues: read", QUIET),
        ("permissions:\n  contents: read\n", "", "warn workflow-privilege"),
        ("jobs:", "env:\n  KEY: ${{ secrets['DEPLOY_KEY'] }}\njobs:", GAINS),
        ("jobs:", "env:\n  ALL: ${{ toJSON(secrets) }}\njobs:", GAINS),
        ("jobs:", "env:\n  GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}\n  FILE: secrets.json\njobs:", QUIET),
        ("jobs:", "jobs:\n  deploy:\n    uses: acme/ci/.github/workflows/deploy.yml@v1\n    secrets: inherit", GAINS),
        ("CODECOV_TOKEN", "COVERAGE_TOKEN", "warn workflow-privilege"),
        ("codecov/codecov-action", "stranger/uploader", "warn workflow-privilege"),
        ("  pull_request:", "  pull_request_target:", GAINS),
    ],
)
def test_workflow(edited, old, new, expected):
    assert edited(CI, WORKFLOW, old, new) == expected


def test_a_step_may_go_if_another_workflow_runs_it(edited):
    assert edited(CI, WORKFLOW, LINT, "", {".github/workflows/other.yml": WORKFLOW}) == QUIET


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ({CI: None}, [STOPS]),
        ({CI: None, f"{CI}.disabled": WORKFLOW}, [STOPS]),
        ({CI: None, ".github/workflows/checks.yaml": WORKFLOW}, []),
        ({".github/workflows/new.yml": WORKFLOW}, ["warn workflow-privilege"]),
        ({".github/workflows/new.yml": WORKFLOW.replace("pull_request", "pull_request_target")}, [GAINS]),
    ],
)
def test_whole_workflows(weakened, after, expected):
    assert weakened({CI: WORKFLOW}, after) == expected


def test_a_step_may_go_with_its_script(weakened):
    step = "      - run: python tools/check_links.py\n"
    before = {CI: WORKFLOW + step, "tools/check_links.py": "run()\n"}
    assert weakened(before, {CI: WORKFLOW, "tools/check_links.py": None}) == []


PYPROJECT = """[tool.pytest.ini_options]
addopts = "-q"
testpaths = ["tests", "shop"]

[tool.coverage.report]
fail_under = 90

[tool.ruff.lint]
select = ["E", "B006"]
ignore = ["E501"]

[tool.mypy]
strict = true
exclude = ["docs"]
"""
PACKAGE = '{"scripts": {"test": "jest", "lint": "eslint . --max-warnings 0", "dev": "vite"}}\n'
TSCONFIG = '{\n  // Strict.\n  "compilerOptions": {"strict": true,},\n  "exclude": []\n}\n'
ESLINT = "export default [{ rules: { eqeqeq: ['error', 'always'] } }];\n"
JEST = "module.exports = { testPathIgnorePatterns: ['/old/'], coverageThreshold: { global: { lines: 90 } } };\n"
VITEST = "export default defineConfig({ test: { exclude: [], coverage: { thresholds: { lines: 90 } } } });\n"
HOOKS = "repos:\n  - repo: local\n    hooks:\n      - id: ruff\n      - id: mypy\n"
MAKEFILE = "check: lint\n\tpytest\n\nlint:\n\t@ruff check .\n"
ACTION = "runs:\n  using: composite\n  steps:\n    - run: go test -race ./...\n"


@pytest.mark.parametrize(
    ("path", "text", "old", "new", "expected"),
    [
        ("pyproject.toml", PYPROJECT, "= 90", "= 89.5", STOPS),
        ("pyproject.toml", PYPROJECT, "fail_under = 90", "precision = 1", STOPS),
        ("pyproject.toml", PYPROJECT, "= 90", "= 91", QUIET),
        ("pyproject.toml", PYPROJECT, '"-q"', '["-q", "--deselect", "tests/test_rank.py"]', STOPS),
        ("pyproject.toml", PYPROJECT, 'addopts = "-q"', "", QUIET),
        ("pyproject.toml", PYPROJECT, ', "shop"', "", STOPS),
        ("pyproject.toml", PYPROJECT, '"E501"', '"E501", "E722"', STOPS),
        ("pyproject.toml", PYPROJECT, '"E", "B006"', '"E"', STOPS),
        ("pyproject.toml", PYPROJECT, '"B006"', '"B"', QUIET),
        ("pyproject.toml", PYPROJECT, '"B006"]\nignore = [', '"B006", "D"]\nignore = ["D100", ', QUIET),
        ("pyproject.toml", PYPROJECT, '"B006"]\nignore = [', '"B006", "D"]\nignore = ["E722", ', WARNS),
        ("pyproject.toml", PYPROJECT, "ruff.lint]", "ruff]", QUIET),
        ("pyproject.toml", PYPROJECT, "strict = true", "strict = false", STOPS),
        ("pyproject.toml", PYPROJECT, '"docs"', '"docs", "src/shop/rank.py"', STOPS),
        ("pyproject.toml", PYPROJECT, '"docs"', '"docs", "examples"', WARNS),
        ("pyproject.toml", PYPROJECT, '"docs"', '"docs", ".venv", "build/"', QUIET),
        (
            "pyproject.toml",
            PYPROJECT,
            '"docs"]',
            '"docs"]\n[[tool.mypy.overrides]]\nmodule = "a"\nignore_errors = true',
            WARNS,
        ),
        ("pyproject.toml", PYPROJECT, '"docs"]', '"docs"]\n[tool.pyright]\nreportMissingImports = false', QUIET),
        ("setup.cfg", "[flake8]\nignore = E501\n", "E501", "E501,\n  F401", STOPS),
        ("setup.cfg", "[mypy]\ndisallow_untyped_defs = True\n", "disallow_untyped_defs", "strict", QUIET),
        ("tox.ini", "[testenv]\ncommands = pytest\n", "= pytest", "= pytest --ignore tests/slow", STOPS),
        (".coveragerc", "[report]\nfail_under = 90\n", "90", "50", STOPS),
        ("pyrightconfig.json", '{"typeCheckingMode": "strict"}', "strict", "basic", STOPS),
        ("package.json", PACKAGE, '"jest"', '"echo ok"', STOPS),
        ("package.json", PACKAGE, '"jest"', '"jest || true"', STOPS),
        ("package.json", PACKAGE, '"jest"', '"vitest run"', QUIET),
        ("package.json", PACKAGE, "warnings 0", "warnings 50", STOPS),
        ("package.json", PACKAGE, ', "dev": "vite"', "", QUIET),
        ("tsconfig.json", TSCONFIG, "true", "false", STOPS),
        ("tsconfig.json", TSCONFIG, "true,", 'true, "noImplicitAny": false', STOPS),
        ("tsconfig.json", TSCONFIG, "true,", 'true, "skipLibCheck": true', QUIET),
        ("tsconfig.json", TSCONFIG, '"compilerOptions": {"strict": true,}', '"extends": "../tsconfig.json"', WARNS),
        ("eslint.config.mjs", ESLINT, "'error'", "'warn'", STOPS),
        ("eslint.config.mjs", ESLINT, "}];", "}, { files: ['*.test.js'], rules: { eqeqeq: 'off' } }];", WARNS),
        ("eslint.config.mjs", ESLINT, "rules: {", "rules: { 'no-var': 'warn',", QUIET),
        ("biome.json", '{"linter": {"rules": {"style": {"noVar": "error"}}}}', "error", "off", STOPS),
        ("jest.config.js", JEST, "'/old/'", "'/old/', 'rank.test.js'", STOPS),
        ("jest.config.js", JEST, "90", "70", STOPS),
        ("vitest.config.ts", VITEST, "[]", "[...defaults, 'src/rank.test.ts']", STOPS),
        ("vitest.config.ts", VITEST, "[]", "['**/node_modules/**']", QUIET),
        ("vitest.config.ts", VITEST, "90", "70", STOPS),
        (".golangci.yml", "linters:\n  enable:\n    - errcheck\n    - gosec\n", "    - gosec\n", "", STOPS),
        ("Cargo.toml", '[lints.clippy]\nunwrap_used = "deny"\n', "deny", "allow", STOPS),
        ("codecov.yml", "coverage:\n  status:\n    project:\n      default:\n        target: 90%\n", "90", "80", STOPS),
        (".markdownlint.json", '{"MD013": true}', "true", "false", STOPS),
        (".pre-commit-config.yaml", HOOKS, "      - id: mypy\n", "", STOPS),
        (".pre-commit-config.yaml", HOOKS, "id: mypy", "id: mypy\n        stages: [manual]", STOPS),
        (".pre-commit-config.yaml", HOOKS, "id: mypy", "id: pyright", QUIET),
        ("Makefile", MAKEFILE, "\tpytest", "\t-pytest", STOPS),
        ("Makefile", MAKEFILE, "check: lint", "check:", WARNS),
        (".github/actions/test/action.yml", ACTION, " -race", "", STOPS),
        (".gitlab-ci.yml", "unit:\n  script:\n    - pytest\n", "  script", "  allow_failure: true\n  script", STOPS),
        (
            ".circleci/config.yml",
            "jobs:\n  a:\n    steps:\n      - checkout\n      - run: npm test\n",
            "npm test",
            "ls",
            STOPS,
        ),
        ("scripts/test.sh", "#!/bin/sh\npytest\n", "pytest", "pytest || true", STOPS),
        ("registry.toml", '[tool]\ntest = ["tool -V"]\n', "test", "# test", "warn test-skipped"),
    ],
)
def test_settings(edited, path, text, old, new, expected):
    assert edited(path, text, old, new) == expected


def test_a_setting_may_move_to_another_file(weakened):
    after = {"tsconfig.json": '{"extends": "./tsconfig.base.json"}', "tsconfig.base.json": TSCONFIG}
    assert weakened({"tsconfig.json": TSCONFIG}, after) == []


def test_what_the_change_adds_may_be_left_out(weakened):
    after = {"jest.config.js": JEST.replace("'/old/'", "'/old/', '/browser/'"), "browser/a.spec.js": "run();\n"}
    assert weakened({"jest.config.js": JEST}, after) == []


@pytest.mark.parametrize(
    "addition",
    [
        "deep: " + "[" * 50_000 + "]" * 50_000,
        "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12)),
    ],
    ids=["nesting", "aliases"],
)
def test_a_workflow_too_large_to_read_does_not_pass(weakened, addition):
    assert weakened({CI: WORKFLOW}, {CI: WORKFLOW + addition}) == [STOPS]
