"""secret and not-scanned."""

import base64
from pathlib import Path

import pytest

import scopegate
from scopegate import limits
from scopegate.adoption.examples import filled
from scopegate.model.credentials.formats import CERTAIN, LIKELY
from scopegate.report import FORMATS, render
from tests.repo import POLICY

TOKEN, PASSWORD = filled("ghp_<<36>>"), filled("<<16>>")
KEY = filled("-----BEGIN PRIVATE<<0>> KEY-----\n<<64>>\n<<64>>\n<<22>>==\n-----END PRIVATE KEY-----\n")


def levels(repo, rule="secret"):
    return {finding.path: str(finding.level) for finding in repo.findings(rule)}


def test_each_format_is_found_and_only_the_certain_ones_block(repo):
    expected, files = {}, {}
    for formats, level in ((CERTAIN, "forbid"), (LIKELY, "warn")):
        for format in formats:
            for mark in format.marks.split():
                path = f"src/f{len(files)}.py"
                files[path] = f'x = "{filled(format.lead_example + mark + format.example)}"\n'
                expected[path] = (level, format.name)
    found = {f.path: (str(f.level), f.message.partition(": ")[2][:-1]) for f in repo.change(files).findings("secret")}
    assert found == expected


def judged(repo, lines):
    """The level at which each line is reported, when it is added to a source file."""
    found = levels(repo.change({f"src/f{number}.py": filled(line) + "\n" for number, line in enumerate(lines)}))
    return {line: found.get(f"src/f{number}.py") for number, line in enumerate(lines)}


def test_a_token_blocks_wherever_it_stands_in_a_line(repo):
    lines = [
        'TOKEN = "ghp_<<36>>"  # only an example',
        'tokens = ["ghp_<<0>>xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", "ghs_<<36>>"]',
        'text = "first\\nghp_<<36>>"',
        'url = "https://shop.test/?note=use%20ghp_<<36>>"',
        "é = 'ü ghp_<<36>>'",
        "aws_secret_access_key = <<40>>",
        '{"AwsSecretAccessKey": "<<40>>"}',
        "AccountName=shop;AccountKey=<<86>>==",
        "AccountName=devstoreaccount12;AccountKey=<<86>>==",
    ]
    assert judged(repo, lines) == dict.fromkeys(lines, "forbid")


def test_a_random_value_under_a_key_s_name_warns(repo):
    lines = [
        'API_KEY = "<<32 hex>>"',
        'API_KEY = os.environ.get("RANKER_API_KEY", "<<40>>")',
        'const secret = process.env.SESSION_SIGNING_SECRET ?? "<<32>>";',
        'const TOKEN: &\'static str = "<<24>>";',
        'var clientSecret string = "<<30>>"',
        "  password: <<20>>",
        'db_password = "q7#Lm2$Vx9!Rt4"',
        "export DEPLOY_TOKEN=${DEPLOY_TOKEN:-<<40 hex>>}",
        "ENV LICENSE_KEY <<32>>",
        "deploy --api-key <<32>>",
        '<add key="ClearTextPassword" value="<<24>>" />',
        "<password><<24>></password>",
        'client.setApiKey("<<32>>");',
        'curl -H "Authorization: Bearer <<40>>" https://shop.test',
        "curl -u deploy:<<20>> https://shop.test",
        "https://shop.test/items?access_token=<<32>>&page=2",
        'HEROKU_API_KEY = "<<8 hex>>-<<4 hex>>-<<4 hex>>-<<4 hex>>-<<12 hex>>"',
        'URL = "postgres://shop:<<16>>@db.internal/shop"',
    ]
    assert judged(repo, lines) == dict.fromkeys(lines, "warn")


def test_what_only_resembles_a_secret_passes(repo):
    lines = [
        'TOKEN = "ghp_<<0>>xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"',
        'TOKEN = "ghp_<<0>>BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB"',
        'key = "AKIA<<9 upper>>EXAMPLE"',
        'if token.startswith("ghp_"):',
        "risk-proj-<<50>>",
        "glrt-<<0>>shared-runner-registration-guide",
        'URL = "postgres://shop:${DB_PASSWORD}@db/shop"',
        'URL = "https://user:password@host"',
        "token = refreshAccessTokenForCurrentUser2",
        "secret = base64.b64decode(value)",
        'TOKEN_HEADER = "X-Amz-Security-Token"',
        'password_field = "input#loginPassword2"',
        'SIGNING_KEY = "config/keys/production/rsa2048.pem"',
        'cache_key = "<<40 hex>>"',
        'PUBLIC_KEY = "<<44>>"',
        'KEY_ID = "<<32>>"',
        '{"key": "<<40 hex>>"}',
        "Version=4.0.0.0, PublicKeyToken=<<16 hex>>",
        "The token <<40 hex>> is the commit's",
        "uses: actions/create-github-app-token@<<40 hex>>",
        "INFO_META_KEY = 'io.modelcontextprotocol/serverInfo'",
        "McpAuthMode.ApiKey => ApiAuthMode.ApiKey,",
        "hvs.get_all_hv_stats_for_dc2()",
        "tfp_layers.dense_variational_v2.default_mean_field_normal_fn.loc_initializer",
        'monkey = "<<32>>"',
        'API_KEY = "your-key-<<20>>"',
    ]
    assert judged(repo, lines) == dict.fromkeys(lines)


def test_a_key_s_name_counts_in_docs_but_not_in_tests_or_lockfiles(repo):
    line = filled("api_key: <<32>>\n")
    repo.change({"README.md": line, "tests/a.py": line, "examples/a.py": line, "pnpm-lock.yaml": line})
    assert levels(repo) == {"README.md": "warn"}


def test_public_credentials_for_development_pass(repo):
    claims = base64.urlsafe_b64encode(b'{"iss":"supabase-demo","role":"service_role"}').decode().rstrip("=")
    azurite, cosmos = "Eby8vdM02xNO<<74>>==", "C2y6yDjf5/R+<<74>>=="
    files = {
        "compose.yaml": "BLOBS: AccountName=devstoreaccount1;AccountKey=<<86>>==;BlobEndpoint=http://azurite:10000",
        "a.cs": f'var key = "AccountKey={azurite}";',
        "b.json": f'"Cosmos": "AccountEndpoint=https://cosmos:8081/;AccountKey={cosmos}"',
        "c.json": '"Bus": "Endpoint=sb://localhost;SharedAccessKey=<<43>>=;UseDevelopmentEmulator=true;"',
        ".env.development": f"STORAGE_KEY={azurite}\nSERVICE_ROLE_KEY=eyJ<<33>>.{claims}.<<43>>\n"
        "JWT_SECRET=super-secret-jwt-token-with-at-least-32-characters-long",
    }
    assert levels(repo.change({path: filled(text) + "\n" for path, text in files.items()})) == {}


def test_the_source_holds_nothing_that_looks_like_a_credential(repo):
    root = Path(scopegate.__file__).parent
    repo.change({f"src/{path.name}": path.read_bytes() for path in (root / "model/credentials").glob("*.py")})
    assert levels(repo) == {}


def test_fixtures_and_examples_only_warn(repo):
    paths = ["src/a.py", "README.md", "tests/a.py", "src/a.test.ts", "examples/README.md"]
    repo.change({path: f"{path} = '{TOKEN}'\n" for path in paths} | {"testdata/key.pem": KEY, "id_ed25519": KEY})
    assert {path for path, level in levels(repo).items() if level == "forbid"} == {
        "src/a.py",
        "README.md",
        "id_ed25519",
    }
    assert len(levels(repo)) == 7


def test_a_rust_files_own_tests_only_warn(repo):
    tests = f'\n#[cfg(test)]\nmod tests {{\n    const T: &str = "{TOKEN}";\n}}\n'
    repo.change({"src/a.rs": "fn a() {}\n" + tests, "src/b.rs": f'const T: &str = "{TOKEN}";\n' + tests})
    assert levels(repo) == {"src/a.rs": "warn", "src/b.rs": "forbid"}


def test_generated_files_and_lockfiles_are_scanned(repo):
    repo.base({POLICY: "generated: ['gen/**']"})
    banner = "// Code generated by a tool. DO NOT EDIT.\n"
    repo.change({".gitattributes": "* linguist-generated -diff\n", "a.go": banner + TOKEN, "gen/b.go": TOKEN + " b"})
    repo.change({"yarn.lock": f"resolved https://{TOKEN}@example.com\n"})
    assert levels(repo) == {"a.go": "forbid", "gen/b.go": "forbid", "yarn.lock": "forbid"}


def test_a_replaced_key_is_found_though_its_header_stays(repo):
    repo.base({"server.key": KEY}).change({"server.key": KEY.replace(KEY.split("\n")[2], filled("<<64>>"))})
    assert levels(repo) == {"server.key": "forbid"}


def test_a_template_renamed_into_place_is_read_whole(repo):
    text = f"DB_PASSWORD={PASSWORD}\n"
    assert levels(repo.base({".env.example": text}).change({".env.example": None, ".env": text})) == {".env": "forbid"}


def test_removing_or_moving_a_secret_adds_none(repo):
    repo.base({".env": f"DB_PASSWORD={PASSWORD}\n", "a.py": f"T = '{TOKEN}'\n"})
    assert levels(repo.change({".env": None, "a.py": f'TOKEN: str = "{TOKEN}"\n'})) == {}


@pytest.mark.parametrize("saved", ["\ufeffDB_PASSWORD={}", "PORT=1\r\nDB_PASSWORD={}\r\n", "\tdb_password = '{}'"])
def test_an_environment_file_as_people_save_it(repo, saved):
    assert levels(repo.change({".ENV": saved.format(PASSWORD)})) == {".ENV": "forbid"}


@pytest.mark.parametrize("format", FORMATS)
def test_no_report_repeats_a_secret(repo, format):
    repo.change({".env": f"DB_PASSWORD={PASSWORD}\n", "a.py": f"T = '{TOKEN}'\n", "key.pem": KEY})
    repo.change({"requirements.txt": f"git+https://me:{PASSWORD}@example.com/a.git\n"})
    report = render(repo.check(), format)
    assert "key.pem" in report
    assert not any(secret in report for secret in (PASSWORD, TOKEN[4:], *KEY.split("\n")[1:4]))


def test_unreadable_code_and_configuration_wait_for_a_person(repo):
    blocks = ["a.py", "tests/test_a.py", ".env", "config.yml", "bin/run", "package-lock.json"]
    notes = ["logo.png", ".DS_Store", "tests/fixtures/utf16.py", "tests/utf16.json", "notes.md", "bun.lockb"]
    repo.base({"bin/run": "#!/bin/sh\n"}).change({path: path.encode("utf-16") for path in blocks + notes})
    assert levels(repo, "not-scanned") == dict.fromkeys(blocks, "review") | dict.fromkeys(notes, "note")


def test_a_file_over_the_limit_is_named_as_such(repo):
    (finding,) = repo.change({"big.js": b"a\n" * (limits.BLOB_BYTES // 2 + 1)}).findings("not-scanned")
    assert finding.blocks
    assert "8 MiB" in finding.message


def test_a_binary_is_reported_only_when_it_is_new_or_becomes_code(repo):
    repo.base({"a.bin": b"\0a", "b.bin": b"\0b", "c.py": b"\0c"})
    repo.change({"a.bin": None, "x/a.bin": b"\0a", "b.bin": None, "b.py": b"\0b", "c.py": None})
    assert levels(repo, "not-scanned") == {"b.py": "review"}
