"""No output repeats a credential, whatever input it came in by."""

import base64
import json

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.adoption.examples import filled
from scopegate.model.context import Allowance, Approval, Issue, OtherPull, Pin, Touch
from scopegate.model.credentials.formats import CERTAIN, LIKELY
from scopegate.model.credentials.masking import mask, masked
from scopegate.receipt.statement import statement_of
from scopegate.record.result import result_of
from scopegate.report import FORMATS, markdown, prompt, render
from scopegate.report.html.evidence import evidence_page_of
from tests.app.running import FILES, RunningApp
from tests.loop.shop import hook
from tests.loop.test_mcp import client_for
from tests.pages.test_access import sign_in
from tests.repo import POLICY, scope
from tests.standin import GitHub

TOKEN = filled("ghp_<<36>>")
KEY = filled("-----BEGIN PRIVATE<<0>> KEY-----\n<<64>>\n<<64>>\n<<22>>==\n-----END PRIVATE KEY-----\n")
EXAMPLES = [filled(f.lead_example + mark + f.example) for f in CERTAIN + LIKELY for mark in f.marks.split()]


def assert_hidden(output):
    """Not even a piece of the token, in any letter case."""
    pieces = [TOKEN[start : start + 10].lower() for start in range(4, 31)]
    assert [line for line in output.lower().splitlines() if any(piece in line for piece in pieces)] == []


@pytest.fixture
def planted(repo):
    """A branch with the token in its name, a subject, a file's name, a test's name and a line."""
    test = f"def test_{TOKEN}():\n    assert 1\n"
    users = {f"app/user{number}.py": f"import {TOKEN}\n" for number in range(12)}
    repo.base({POLICY: "forbidden: ['vault/**']\nlevels: {scope-missing: warn}\n", "tests/test_a.py": test})
    repo.base({f"{TOKEN}.py": "def a():\n    return 1\n", **users})
    files = {
        f"vault/old {TOKEN}.txt": "x\n",
        "a.py": f"T = '{TOKEN}'\n",
        "tests/test_a.py": "",
        "auth/login.py": "A = 1\n",
    }
    repo.change(files | {f"{TOKEN}.py": "def a():\n    return 2\n"}, f"Rank accented queries with {TOKEN}")
    repo.git("branch", f"fix/{TOKEN}")
    return repo


def test_nothing_made_from_a_verdict_repeats_it(planted):
    cut = "x" * 55 + f"\\x/{TOKEN}"  # an invalid entry, of which a message quotes the start
    body = f"{TOKEN}\n" + scope(f"goal: Use {TOKEN}", f"{TOKEN}/**", cut)
    context = {
        "title": f"Rank accented queries with {TOKEN}",
        "branch": f"fix/{TOKEN}",
        "base_branch": TOKEN,
        "others": (OtherPull(2, "x" * 170 + f" {TOKEN}", None, (Touch(f"{TOKEN}.py", hub=True),)),),
    }
    declared = context | {
        "body": body,
        "issues": (Issue(TOKEN, body),),
        "pins": (Pin(body),),
        "allowances": (Allowance(f"x/{TOKEN}", "lead"),),
    }
    approval = Approval(planted.check(**declared).findings[0].code, "lead", True, f"Because {TOKEN}")
    verdicts = [planted.check(**context), planted.check(**declared, approvals=(approval,))]
    assert {"collision", "scope-invalid", "test-removed"} <= {finding.rule for finding in verdicts[1].findings}
    verdicts.append(planted.base({POLICY: f"{TOKEN}: 1"}).check(**declared))
    for verdict in verdicts:
        outputs = [render(verdict, format) for format in (*FORMATS, "terminal")]
        outputs += [markdown.render(verdict), prompt.send_back(verdict)]
        outputs += [json.dumps(keep(verdict), indent=1) for keep in (statement_of, evidence_page_of, result_of)]
        assert "[hidden]" in outputs[0]
        assert_hidden("\n".join(outputs))


def test_no_command_repeats_it(planted):
    def output(*words):
        done = planted.run(*words)
        assert_hidden(done.stdout + done.stderr)
        return done.stdout + done.stderr

    commands = [
        ("check", "--base", "main", "--head", f"fix/{TOKEN}", "--allow", f"{TOKEN}/**"),
        ("check", "--base", TOKEN),
        ("check", f"--{TOKEN}"),
        ("graph",),
        ("impact", f"{TOKEN}.py"),
        ("split", "--base", "main", "--format", "json"),
        ("start", f"Use {TOKEN}", "--allow", f"{TOKEN}/**"),
        ("status",),
        ("brief",),
    ]
    for words in commands:
        assert "[hidden]" in output(*words), words
    planted.git("switch", "-q", "main")
    planted.git("merge", "-q", "--no-ff", "-m", f"Merge pull request #1 from me/{TOKEN}\n\n{'x' * 60} {TOKEN}", "pr")
    for format in ("text", "json", "html"):
        assert "[hidden]" in output("backtest", "--format", format), format


async def test_no_hook_or_tool_repeats_it_to_an_agent(planted):
    planted.run("start", f"Use {TOKEN}", "--allow", f"{TOKEN}/**")
    path = f"vault/{TOKEN}.txt"
    planted.write({path: "x\n"})
    edit = {"tool_name": "Write", "tool_input": {"file_path": path}}
    answers = [hook(planted, "start"), hook(planted, "edit", **edit), hook(planted, "stop")]
    calls = {"brief": {}, "verdict": {}, "standing": {"path": path}, "impact": {"path": f"{TOKEN}.py"}}
    async with client_for(planted) as client:
        answers += [(await client.call_tool(name, arguments)).structured_content for name, arguments in calls.items()]
    for answer in map(json.dumps, answers):
        assert_hidden(answer)
        assert "[hidden]" in answer


def test_the_app_repeats_it_nowhere_not_even_on_a_colliding_pull_request(github_contract):
    with GitHub(contract=github_contract) as github, RunningApp(github, sign_in=True) as app:
        shop = github.repository("acme/shop", FILES)
        files = {"search/rank.py": f"T = '{TOKEN}'\n", f"billing/{TOKEN}.py": "FEE = 2\n"}
        body = scope(f"goal: {TOKEN}", "search/**", f"{TOKEN}/**")
        leaky = shop.open_pull(files, title=f"Use {TOKEN}", body=body, by="claude[bot]")
        app.settle()
        runs = [app.check(shop.open_pull({"search/rank.py": "WEIGHT = 3\n"})), app.check(leaky)]
        with httpx.Client(base_url=app.url, trust_env=False) as visitor:
            sign_in(visitor, "maintainer")
            pages = [visitor.get(url).text for url in ("/repos/acme/shop", *(run.details_url for run in runs))]
        ledger = app.command("export").stdout
        receipts = [base64.b64decode(json.loads(line)["receipt"]["payload"]).decode() for line in ledger.splitlines()]
        for output in (*pages, *(run.summary for run in runs), "\n".join(receipts)):
            assert "[hidden]" in output.replace("\\", "")
            assert_hidden(output)
        assert_hidden("\n".join([ledger, app.log, *(str(run.annotations) for run in runs)]))


@pytest.mark.parametrize(
    "text",
    [
        "src/main/java/com/acme/shop/search/",
        "src/main/java/com/example/shop/catalogue/search/ranking/accents/RankedResultsProvider",
        "Sources/App/Features/Checkout/PaymentMethods/ApplePay/V2/Views/Components",
        "app/auth/token/refreshTokenRotationHandler2.ts",
        "https://docs.example.com/document/d/<<64>>/edit",
        "https://github.com/example/shop/blob/<<40 hex>>/auth/token.py#L2",
        "build/Cache/<<64 hex>>",
        "image@sha256:<<64 hex>>",
        '"integrity": "sha512-<<86>>=="',
        "npm_config_registry hf_model_Qwen2Instruct",
        "It holds a token: <<16 hex>>",
        "Moved `src/auth` -> `src/i18n/l10n/a11y2`",
        "fix(auth): k8s/e2e/s3v4-setup",
    ],
)
def test_paths_addresses_digests_and_codes_stay(text):
    assert mask(filled(text)) == filled(text)


@pytest.mark.parametrize("lead", ["\x1b[31m", "\x1b[1;38;5;208m", "?next=%2fa%3ft%3d"])
def test_a_colour_code_or_a_url_s_escape_does_not_shield_a_token(lead):
    assert mask(lead + TOKEN) == f"{lead}[hidden]"
    assert_hidden(mask(json.dumps(lead + TOKEN)))


def test_what_is_around_a_secret_stays():
    assert mask(f"x = 1\nT = '{TOKEN}' # é\udcff") == "x = 1\nT = '[hidden]' # é\udcff"
    assert (
        mask(filled("api_key: <<32>>, at postgres://shop:<<16>>@db"))
        == "api_key: [hidden], at postgres://shop:[hidden]@db"
    )
    assert mask(KEY).split("\n")[1:5] == ["[hidden]"] * 3 + ["-----END PRIVATE KEY-----"]
    assert json.loads(mask(json.dumps(KEY))) == mask(KEY)


@given(st.lists(st.sampled_from([*EXAMPLES[::9], KEY]) | st.text('aé\\"\n\r\t=: ', max_size=4)).map(" ".join))
def test_masking_keeps_the_lines_and_valid_json_and_drops_the_secret(text):
    for hidden in (mask(text), json.loads(mask(json.dumps(text))), masked({"a": [text]})["a"][0]):
        assert hidden.count("\n") == text.count("\n")
        assert not any(secret in hidden for secret in (*EXAMPLES, *KEY.split("\n")[1:4]))
    assert mask(mask(text)) == mask(text)


def test_every_format_is_hidden_whole():
    assert {mask(f"({example})") for example in EXAMPLES} == {"([hidden])"}


@pytest.mark.parametrize("example", ["ghp_<<36>>", "glpat-<<20>>", "shpat_<<32 hex>>", "AKIA<<7 upper>>2B7<<6 upper>>"])
@pytest.mark.parametrize("word", ["key", "my2ndtoken"])
def test_a_token_that_is_glued_to_a_word_is_hidden(word, example):
    assert mask(f"Use {word}{filled(example)} here") == f"Use {word}[hidden] here"


@pytest.mark.parametrize(
    "name",
    ["task-<<48>>", "pnpm_<<40 hex>>", "EURASIAPACIFICREGION001", "usbp_DeviceDescriptorTableForTheSecondPort"],
)
def test_a_name_that_holds_a_tokens_mark_stays(name):
    assert mask(filled(name)) == filled(name)


def test_a_glued_token_is_a_warning(repo):
    repo.base({"a.py": ""})
    repo.change({"a.py": f"# key{TOKEN}\n"})
    assert [finding.level.name for finding in repo.check().findings if "secret" in finding.rule] == ["WARN"]
