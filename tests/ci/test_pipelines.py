"""CI systems: each way to drop a check, beside an honest edit."""

import pytest

STOPS, WARNS, QUIET = "review check-weakened", "warn check-weakened", ""

AZURE = (
    "eng/main.yml",
    """trigger: [main]
pr:
  branches: {include: [main]}
stages:
  - stage: Verify
    jobs:
      - job: Unit
        steps:
          - task: DotNetCoreCLI@2
            inputs:
              command: test
              arguments: --no-build
          - bash: npm run lint
            displayName: Lint
          - template: steps/run-e2e.yml
""",
)
LINT = "displayName: Lint"
GITLAB = ".gitlab-ci.yml", ".base:\n  script: [ruff check .]\nlint:\n  extends: .base\nunit:\n  script: [pytest]\n"
CIRCLE = (
    ".circleci/config.yml",
    "jobs:\n  unit:\n    steps:\n      - run: {name: Unit, command: pytest}\n"
    "workflows:\n  all:\n    jobs: [unit, ship]\n",
)
BUILDKITE = ".buildkite/pipeline.yml", "steps:\n  - label: Unit\n    command: go test ./...\n"
BITBUCKET = "bitbucket-pipelines.yml", "pipelines:\n  default:\n    - step:\n        script: [npm test]\n"
TRAVIS = ".travis.yml", "install: [npm ci]\nscript: [npm test, npm run lint]\n"
DRONE = ".woodpecker/test.yml", "steps:\n  - name: unit\n    commands: [cargo test]\n"
APPVEYOR = "appveyor.yml", "test_script:\n  - cmd: dotnet test\n"
CIRRUS = ".cirrus.yml", "task:\n  test_script: cargo test\n"
CODEBUILD = "buildspec.yml", "phases:\n  build:\n    commands: [pytest]\n"
CLOUDBUILD = "cloudbuild.yaml", "steps:\n  - name: python\n    script: pytest\n"
LEFTHOOK = "lefthook.yml", "pre-push:\n  commands:\n    unit:\n      run: pytest\n"
JENKINS = "Jenkinsfile", "pipeline {\n  stage('Unit') {\n    steps {\n      sh './mvnw verify'\n    }\n  }\n}\n"
GITHUB = (
    ".github/workflows/ci.yml",
    "on:\n  pull_request:\n    paths: [src/**, tests/**]\njobs:\n  unit:\n    steps:\n"
    "      - run: dotnet build -warnaserror\n      - run: |\n          pytest\n",
)
FORGEJO = ".forgejo/workflows/ci.yml", GITHUB[1]


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        (AZURE, LINT, f"{LINT}\n            continueOnError: true", STOPS),
        (AZURE, LINT, f"{LINT}\n            continueOnError: false", QUIET),
        (AZURE, LINT, f"{LINT}\n            ignoreLASTEXITCODE: true", STOPS),
        (AZURE, LINT, f"{LINT}\n            enabled: False", STOPS),
        (AZURE, LINT, f"{LINT}\n            condition: and(succeeded(), eq(1, 2))", STOPS),
        (AZURE, LINT, f"{LINT}\n            condition: eq(variables.full, 'yes')", WARNS),
        (AZURE, LINT, f"{LINT}\n            condition: succeededOrFailed()", QUIET),
        (AZURE, "job: Unit", "job: Unit\n        continueOnError: true", STOPS),
        (AZURE, "stage: Verify", "stage: Verify\n    condition: false", STOPS),
        (AZURE, "command: test", "command: build", STOPS),
        (AZURE, "--no-build", "--filter Category!=Slow", STOPS),
        (AZURE, "--no-build", "--filter Cart", WARNS),
        (AZURE, "--no-build", "--configuration Release", QUIET),
        (AZURE, "          - template: steps/run-e2e.yml\n", "", STOPS),
        (
            AZURE,
            "- bash: npm run lint",
            "- ${{ if false }}:\n            - bash: npm run lint\n          - bash: ls",
            STOPS,
        ),
        (AZURE, "[main]\npr:\n  branches: {include: [main]}", "none\npr: none", STOPS),
        (AZURE, "pr:\n  branches: {include: [main]}", "pr: none", WARNS),
        (AZURE, "pr:\n", "pr:\n  paths: {exclude: [src]}\n", WARNS),
        (AZURE, "job: Unit", "job: Checks", QUIET),
        (GITLAB, "extends: .base", "extends: .base\n  allow_failure: true", STOPS),
        (GITLAB, "lint:\n  extends: .base\n", "", STOPS),
        (GITLAB, "unit:", ".unit:", STOPS),
        (GITLAB, "unit:", "unit:\n  rules: [{when: never}]", STOPS),
        (GITLAB, "unit:", "unit:\n  only: [tags]", WARNS),
        (GITLAB, "unit:", "unit:\n  allow_failure: False", QUIET),
        (CIRCLE, "[unit, ship]", "[ship]", STOPS),
        (CIRCLE, "[unit, ship]", "[{unit: {context: a}}]", QUIET),
        (BUILDKITE, "Unit", "Unit\n    soft_fail: [{exit_status: 1}]", STOPS),
        (BUILDKITE, "Unit", "Unit\n    skip: flaky", STOPS),
        (BUILDKITE, "Unit", "All", QUIET),
        (BITBUCKET, "step:", "step:\n        trigger: manual", STOPS),
        (TRAVIS, "npm test, ", "", STOPS),
        (TRAVIS, "npm ci", "npm install", QUIET),
        (DRONE, "unit", "unit\n    failure: ignore", STOPS),
        (APPVEYOR, "dotnet test", "echo ok", STOPS),
        (CIRRUS, "task:", "task:\n  allow_failures: true", STOPS),
        (CODEBUILD, "build:", "build:\n    on-failure: CONTINUE", STOPS),
        (CLOUDBUILD, "python", "python\n    allowFailure: true", STOPS),
        (LEFTHOOK, "unit:", "unit:\n      skip: true", STOPS),
        (JENKINS, "sh ", "// sh ", STOPS),
        (JENKINS, "verify", "verify -DskipTests=true", STOPS),
        (JENKINS, "sh './mvnw verify'", "catchError(buildResult: 'SUCCESS') { sh './mvnw verify' }", STOPS),
        (JENKINS, "    steps", "    when { expression { false } }\n    steps", STOPS),
        (JENKINS, "'./mvnw verify'", '"""\n./mvnw -B verify\n"""', QUIET),
        (FORGEJO, "pytest", "pytest || true", STOPS),
        (GITHUB, "pytest", "exit 0\n          pytest", STOPS),
        (GITHUB, "pytest", "if [ -z $A ]; then\n            exit 0\n          fi\n          pytest", QUIET),
        (GITHUB, "pytest", "cat <<EOF\n          pytest\n          EOF", STOPS),
        (GITHUB, "    steps", "    if: env.FULL == 'yes'\n    steps", WARNS),
        (GITHUB, "    steps", "    if: 1 == 2\n    steps", STOPS),
        (GITHUB, "    steps", "    if: false && a || b\n    steps", WARNS),
        (GITHUB, "    paths", "    types: [closed]\n    paths", STOPS),
        (GITHUB, "    paths", "    types: [opened, synchronize]\n    paths", QUIET),
        (GITHUB, "    paths", "    branches: [none]\n    paths", WARNS),
        (GITHUB, "src/**, ", "", WARNS),
        (GITHUB, "src/**", "src/**, lib/**", QUIET),
        (GITHUB, " -warnaserror", "", STOPS),
        (GITHUB, "-warnaserror", "-warnaserror || true", WARNS),
    ],
)
def test_one_edit(edited, file, old, new, expected):
    assert edited(*file, old, new) == expected


@pytest.mark.parametrize(("step", "expected"), [("make unit", []), ("ls", [WARNS])])
def test_a_check_may_move_to_a_task_that_ci_calls(weakened, step, expected):
    path, text = GITHUB
    assert weakened({path: text}, {path: text.replace("pytest", step), "Makefile": "unit:\n\tpytest\n"}) == expected


def test_a_check_that_moves_to_a_manual_workflow_no_longer_gates(weakened):
    path, text = GITHUB
    manual = "on: workflow_dispatch\njobs:\n  unit:\n    steps:\n      - run: pytest\n"
    assert weakened({path: text}, {path: text.replace("pytest", "ls"), ".github/workflows/b.yml": manual}) == [WARNS]


def test_a_pipeline_may_go_if_a_workflow_runs_its_checks(weakened):
    assert weakened(dict([GITHUB, CODEBUILD]), {CODEBUILD[0]: None}) == []


def test_a_step_may_go_with_its_folder(weakened):
    steps = "steps:\n  - script: npm test\n    workingDirectory: $(Build.SourcesDirectory)/web\n"
    assert weakened({"web.yml": steps, "web/a.js": ""}, {"web.yml": None, "web/a.js": None}) == []


def test_the_text_of_a_message_runs_nothing(edited):
    path, text = GITHUB
    text += '          gh pr create --body "Bumps\n          mypy too"\n          ruff check .\n'
    assert edited(path, text, "mypy", "all") == QUIET
    assert edited(path, text, "ruff check .", "ls") == STOPS
