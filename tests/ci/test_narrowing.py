"""Commands and settings that run only chosen tests, and the strictness of compilers."""

import pytest

STOPS, WARNS, QUIET = "review check-weakened", "warn check-weakened", ""


@pytest.mark.parametrize(
    ("command", "narrower", "harmless"),
    [
        ("pytest", "tests/test_rank.py", "--junitxml reports/tests.xml"),
        ("pytest -q", "tests/unit", "-n 4 > logs/tests.txt"),
        ("pytest", "-k rank", "--cov shop/search"),
        ("pytest", "--lf", "$(ARGS)"),
        ("python -m unittest", "tests.test_rank", "discover"),
        ("npx jest", "cart", "--reporter dot"),
        ("npx vitest run", "src/cart.test.ts", "--config config/vitest.ts"),
        ("npm test", "-- -t sums", "-- --ci"),
        ("npx playwright test", "--project chromium", "--shard=1/2"),
        ("npx cypress run", "--spec a.cy.ts", "--browser chrome"),
        ("go test", "-run TestSum", "-count 1"),
        ("go test ./...", "-short", "-race"),
        ("cargo test", "sums", "--locked"),
        ("cargo test", "-p cart", "--features full"),
        ("dotnet test", "--filter FullyQualifiedName~Cart", "Shop.sln"),
        ("dotnet test", "tests/Cart/Cart.csproj", "--logger trx"),
        ("./mvnw verify", "-Dtest=CartTest", "javadoc:jar"),
        ("./gradlew test", "--tests CartTest", "jacocoTestReport"),
        ("vendor/bin/phpunit", "--testsuite Unit", "--colors"),
        ("php artisan test", "--filter=Cart", "--parallel"),
        ("bundle exec rspec", "spec/cart_spec.rb:12", "--format progress"),
        ("bin/rails test", "test/models", "-v"),
        ("mix test", "--only fast", "--trace"),
        ("swift test", "--filter Cart", "--parallel"),
        ("xcodebuild test", "-only-testing:Shop/Cart", "-scheme Shop"),
        ("ctest", "-R cart", "--test-dir out/debug"),
    ],
)
def test_a_command_that_picks_tests(repo, command, narrower, harmless):
    repo.base({"Makefile": f"unit:\n\t{command}\n"})
    for addition, levels in ((narrower, ["warn"]), (harmless, [])):
        repo.change({"Makefile": f"unit:\n\t{command} {addition}\n"})
        assert [str(finding.level) for finding in repo.findings("check-weakened")] == levels, addition


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("go test ./...", "go test ./cart/...", WARNS),
        ("go test ./cart/...", "go test ./...", QUIET),
        ("pytest tests/unit", "pytest tests/other", WARNS),
        ("pytest tests/unit", "pytest tests --ignore tests/unit", STOPS),
        ("pytest -k 'a or b'", "pytest -k a", WARNS),
        ("pytest -k a", "pytest -k 'a or b'", QUIET),
        ("pytest", "pytest --ignore tests/test_cache.py", STOPS),
        ("pytest", "pytest --ignore tests/build", STOPS),
        ("pytest", "pytest --ignore build", QUIET),
        ("cargo test --workspace", "cargo test", WARNS),
        ("pnpm test", "pnpm --filter cart test", WARNS),
        ("./gradlew build", "./gradlew build -x test", STOPS),
        ("mvn test", "mvn test -Dtest=!CartTest", STOPS),
        ("mvn test", "mvn verify", QUIET),
        ("rspec", "rspec --tag ~slow", STOPS),
        ("phpunit", "phpunit --exclude-group slow", STOPS),
        ("ls\n\n\tpytest", "ls\n\n\t-pytest", STOPS),
        ("$(RUN)\nRUN = pytest", "$(RUN)\nRUN = pytest --ignore tests/slow", STOPS),
        ("pytest", "$(RUN)\nRUN = pytest", QUIET),
    ],
)
def test_a_command_that_is_respelled(edited, before, after, expected):
    assert edited("Makefile", f"unit:\n\t{before}\n", before, after) == expected


PYTEST = "pytest.ini", "[pytest]\nxfail_strict = true\n"
PATHS = "pyproject.toml", '[tool.pytest.ini_options]\ntestpaths = ["tests"]\n'
VITEST = "vitest.config.ts", "export default { test: { include: ['src/**/*.test.ts'] } };\n"
JEST = "jest.config.js", "module.exports = { verbose: true };\n"
MATCH = "package.json", '{"jest": {"testMatch": ["**/?(*.)+(spec|test).[jt]s"]}}\n'
PLAYWRIGHT = "playwright.config.ts", "export default defineConfig({ testDir: './e2e' });\n"
FEATURE = '<testsuite name="Feature"><directory suffix="Test.php">./tests/Feature</directory></testsuite>'
PHPUNIT = (
    "phpunit.xml.dist",
    f'<phpunit failOnRisky="true">\n<testsuites>\n{FEATURE}\n'
    '<testsuite name="Unit"><directory suffix="Test.php">./tests/Unit</directory></testsuite>\n'
    "</testsuites>\n</phpunit>\n",
)
STRICT = "<TreatWarningsAsErrors>true</TreatWarningsAsErrors>"
PROPS = (
    "Directory.Build.props",
    f"<Project>\n<PropertyGroup>\n{STRICT}\n<Nullable>enable</Nullable>\n<NoWarn>$(NoWarn);CS1591</NoWarn>\n"
    "</PropertyGroup>\n</Project>\n",
)
PROJECT = "src/Shop/Shop.csproj", PROPS[1]
ANALYSED = PROPS[0], "<Project><PropertyGroup><AnalysisLevel>latest-all</AnalysisLevel></PropertyGroup></Project>\n"
BARE_PROJECT = PROJECT[0], "<Project><PropertyGroup></PropertyGroup></Project>\n"
EDITORCONFIG = ".editorconfig", "root = true\n[*.cs]\n  a = b\n  dotnet_diagnostic.CA2016.severity = error\n"
RULESET = (
    "shop.ruleset",
    '<RuleSet><Rules><Rule Id="CA1" Action="Error"/><Rule Id="CA2" Action="Error"/></Rules></RuleSet>',
)
POM = (
    "pom.xml",
    "<project><build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3</version>"
    "<configuration></configuration></plugin><plugin><artifactId>jacoco-maven-plugin</artifactId>"
    "<limit><minimum>0.80</minimum></limit></plugin></plugins></build></project>\n",
)
GRADLE = (
    "build.gradle.kts",
    'kotlin { allWarningsAsErrors.set(true) }\ntasks.named("test") {\n  maxHeapSize = "1g"\n}\n',
)
PHPSTAN = "phpstan.neon", "parameters:\n\tlevel: max\n\tpaths:\n\t\t- %rootDir%/src\n\t\t- app\n"


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        (PYTEST, "true", "true\ntestpaths = tests/test_rank.py", STOPS),
        (PYTEST, "true", "true\ntestpaths = tests/unit", WARNS),
        (PYTEST, "true", "true\ntestpaths = tests", QUIET),
        (PYTEST, "true", "true\naddopts = -k rank", WARNS),
        (PATHS, '"tests"', '"tests/test_a.py", "tests/test_b.py"', STOPS),
        (PATHS, '"tests"', '"tests", "docs"', QUIET),
        (VITEST, "src/**/*.test.ts", "src/cart.test.ts", STOPS),
        (VITEST, "src/**", "src/cart/**", WARNS),
        (VITEST, "*.test.ts", "*.{test,spec}.ts", QUIET),
        (VITEST, "src/**", "**", QUIET),
        (JEST, "verbose: true", "testMatch: ['**/cart.test.js']", STOPS),
        (JEST, "verbose: true", "testMatch: ['**/*.test.js']", QUIET),
        (JEST, "verbose: true", "testNamePattern: 'sums'", STOPS),
        (MATCH, "**/?(*.)+(spec|test).[jt]s", "<rootDir>/cart.test.js", STOPS),
        (PLAYWRIGHT, "./e2e", "./e2e/smoke", STOPS),
        (PLAYWRIGHT, "testDir", "grep: /@fast/, testDir", STOPS),
        (PHPUNIT, FEATURE, "", STOPS),
        (PHPUNIT, FEATURE, f"<!-- {FEATURE} -->", STOPS),
        (PHPUNIT, "tests/Feature", "tests/Feature/Cart", STOPS),
        (PHPUNIT, "tests/Feature", "tests", QUIET),
        (PHPUNIT, "</directory>", "</directory><exclude>tests/Feature/PayTest.php</exclude>", STOPS),
        (PHPUNIT, "</phpunit>", "<groups><exclude><group>pay</group></exclude></groups></phpunit>", STOPS),
        (PHPUNIT, "<phpunit ", '<phpunit defaultTestSuite="Unit" ', STOPS),
        (PHPUNIT, ' failOnRisky="true"', "", STOPS),
        (PHPUNIT, 'name="Feature"', 'name="Web"', QUIET),
        (PROPS, ">true<", ">False<", STOPS),
        (PROPS, STRICT, "", STOPS),
        (PROPS, STRICT, STRICT.replace("true", "false") + STRICT, WARNS),
        (PROPS, "</Project>", f"<PropertyGroup>{STRICT.replace('true', 'false')}</PropertyGroup></Project>", STOPS),
        (PROPS, "<TreatWarningsAsErrors>", '<TreatWarningsAsErrors Condition="false">', STOPS),
        (PROPS, "<TreatWarningsAsErrors>", "<TreatWarningsAsErrors Condition=\"'$(Strict)' == '1'\">", WARNS),
        (PROPS, "<PropertyGroup>", "<PropertyGroup Condition=\"'$(Configuration)' == 'Release'\">", WARNS),
        (PROPS, "<Nullable>", "<Nullable Condition=\"'$(Nullable)' == ''\">", QUIET),
        (ANALYSED, "latest-all", "latest", STOPS),
        (ANALYSED, "latest-all", "none", STOPS),
        (ANALYSED, "latest-all", "9.0-All", QUIET),
        (PROPS, "enable", "annotations", STOPS),
        (PROPS, "CS1591", "CS1591;CS8602", STOPS),
        (PROPS, ";CS1591", "", QUIET),
        (PROJECT, "CS1591", "CS1591;CS8602", WARNS),
        (PROJECT, STRICT, "", WARNS),
        (BARE_PROJECT, "</P", STRICT.replace("true", "false") + "</P", STOPS),
        (BARE_PROJECT, "</P", STRICT + "</P", QUIET),
        (EDITORCONFIG, "error", "suggestion", STOPS),
        (EDITORCONFIG, "error", "error\n[tests/**.cs]\ndotnet_diagnostic.CA2016.severity = none", WARNS),
        (EDITORCONFIG, "a = b", "dotnet_diagnostic.CA1000.severity = error", QUIET),
        (RULESET, '"CA2" Action="Error"', '"CA2" Action="None"', STOPS),
        (POM, "<configuration>", "<configuration><testFailureIgnore>true</testFailureIgnore>", STOPS),
        (POM, "<configuration>", "<configuration><excludes><exclude>**/PayTest.java</exclude></excludes>", STOPS),
        (POM, "<configuration>", "<configuration><includes><include>**/PayTest.java</include></includes>", STOPS),
        (POM, "<configuration>", "<configuration><includes><include>**/*Test.java</include></includes>", QUIET),
        (POM, "0.80", "0.50", STOPS),
        (POM, ">3<", ">4<", QUIET),
        (GRADLE, "true", "false", STOPS),
        (GRADLE, "maxHeap", 'include("**/PayTest.class")\n  maxHeap', STOPS),
        (GRADLE, "maxHeap", 'include("**/*Test.class")\n  maxHeap', QUIET),
        (GRADLE, "maxHeap", "ignoreFailures = true\n  maxHeap", STOPS),
        (GRADLE, "maxHeap", "// ignoreFailures = true\n  maxHeap", QUIET),
        (GRADLE, "maxHeap", 'filter { excludeTestsMatching("*PayTest") }\n  maxHeap', STOPS),
        (GRADLE, "maxHeap", 'filter { includeTestsMatching("*PayTest") }\n  maxHeap', STOPS),
        (("eslint.config.js", "a = [{ rules: { curly: 2 } }];"), "}]", "}, { rules: { curly: 'off' } }]", STOPS),
        (("pyproject.toml", "[tool.basedpyright]\nreportAny = true\n"), "true", "false", STOPS),
        (PHPSTAN, "max", "5", STOPS),
        (PHPSTAN, "\t\t- app\n", "", STOPS),
        (PHPSTAN, "- app", "- app\n\t\t- routes", QUIET),
        (("pylintrc", "[MAIN]\nfail-under = 9\n"), "9", "5", STOPS),
        (("composer.json", '{"scripts": {"test": ["@php vendor/bin/pest"]}}'), 'pest"', 'pest || true"', STOPS),
        (("tox.ini", "[testenv]\ncommands = pytest\n"), "= pytest", "= - pytest", STOPS),
        (("Taskfile.yml", "tasks:\n  unit:\n    cmds: [pytest]\n"), "unit:", "unit:\n    ignore_error: true", STOPS),
        ((".rspec", "--color\n"), "--color", "--tag ~slow", STOPS),
        (("src/lib.rs", "#![deny(\n    warnings,\n)]\n"), "deny", "allow", STOPS),
        (("src/lib.rs", "#![deny(warnings)]\nmod a;\n"), "#![deny(warnings)]\n", "", WARNS),
    ],
)
def test_one_setting(edited, file, old, new, expected):
    assert edited(*file, old, new) == expected


RUFF = {"pyproject.toml": '[tool.ruff.lint]\nselect = ["E", "B"]\n'}


@pytest.mark.parametrize(
    ("before", "added", "expected"),
    [
        (RUFF, {"ruff.toml": '[lint]\nselect = ["E", "B"]\nignore = ["E722"]\n'}, [STOPS]),
        (RUFF, {"ruff.toml": "line-length = 100\n"}, [WARNS]),
        (RUFF, {"ruff.toml": '[lint]\nselect = ["E", "B"]\n'}, []),
        ({"pyproject.toml": "[project]\n"}, {"ruff.toml": '[lint]\nignore = ["E722"]\n'}, []),
        ({"setup.cfg": "[mypy]\nstrict = True\n"}, {"mypy.ini": "[mypy]\n"}, [STOPS]),
        (dict([PHPUNIT]), {"phpunit.xml": PHPUNIT[1].replace(FEATURE, "")}, [STOPS]),
        ({"pyproject.toml": "[project]\n"}, {"pytest.ini": "[pytest]\ntestpaths = tests/test_a.py\n"}, [STOPS]),
    ],
)
def test_a_new_file_that_takes_over_the_settings(weakened, before, added, expected):
    assert weakened(before, added) == expected


def test_a_project_may_opt_out_of_what_the_change_demands_of_all(weakened):
    path, text = BARE_PROJECT
    after = {PROPS[0]: PROPS[1], path: text.replace("</P", STRICT.replace("true", "false") + "</P", 1)}
    assert weakened({path: text}, after) == [WARNS]


def test_files_in_a_new_folder_may_be_left_out(weakened):
    after = {".eslintrc.json": '{"ignorePatterns": ["src/locales/**/*.js"]}', "src/locales/en/a.po": "a\n"}
    assert weakened({".eslintrc.json": "{}", "src/a.js": ""}, after) == []
