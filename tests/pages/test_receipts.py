"""Receipts, and `scopegate verify`."""

import base64
import json
import subprocess

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from scopegate.adoption.examples import filled
from scopegate.model.context import Account, Allowance, Approval, Context, Issue, Pin
from scopegate.model.policy import PolicySource
from scopegate.model.request import Request
from scopegate.receipt import envelope
from scopegate.receipt.statement import statement_of
from scopegate.report.prompt import send_back
from scopegate_app.ledger.lines import Occasion, verdict_row
from tests.pages.samples import ASK, drifted
from tests.repo import POLICY, Repo, scope

KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
OTHER_KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))


def receipt_of(statement):
    line = json.loads(verdict_row(Occasion(1, "example/shop", 7, 1_800_000_000), statement, KEY)["line"])
    return json.dumps(line["receipt"], separators=(",", ":"))


@pytest.fixture
def verify(repo, tmp_path):
    def run(receipt, *options, keys=(OTHER_KEY, KEY)):
        (tmp_path / "keys.pem").write_text("".join(envelope.as_pem(key.public_key()) for key in keys))
        return repo.run("verify", "-", "--key", tmp_path / "keys.pem", *options, stdin=receipt)

    return run


def test_an_untouched_receipt_recomputes_after_the_base_and_its_policy_move_on(repo, verify):
    context = {
        "number": 7,
        "author": Account("claude[bot]", 209825114, bot=True),
        "body": scope("src/**"),
        "pins": (Pin(ASK),),
        "issues": (Issue("Accents", "Queries with accents rank badly."),),
        "allowances": (Allowance("docs/**", "lead"),),
    }
    [widened] = drifted(repo).change({"\udcff.txt": "x"}).findings("scope-widened", **context)
    verdict = repo.check(**context, approvals=(Approval(widened.code, "lead"),))
    repo.base({POLICY: "mode: advise"})
    done = verify(receipt_of(statement_of(verdict)), "--repo", ".")
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"the same {len(verdict.findings)} findings" in done.stdout
    assert "by lead" in done.stdout


@pytest.mark.parametrize(
    "declared",
    [ASK, "### Allowed paths\n- `src/**`\n### Forbidden paths\n- src/core\n", scope("~~~", "a, b"), scope(), ""],
)
def test_of_an_issue_only_the_scope_is_kept_and_that_is_enough(repo, verify, declared):
    body = f"Our private plans.\n\n{declared}"
    statement = statement_of(drifted(repo).check(issues=(Issue("Accents", body),), pins=(Pin(body),)))
    assert "private plans" not in json.dumps(statement)
    assert verify(receipt_of(statement), "--repo", ".").returncode == 0


def test_a_verdict_that_rested_on_an_issue_s_text_is_not_called_false(repo, verify):
    issue = Issue("Tidy the schema", "Drop the legacy_orders table, which nothing reads.")
    verdict = repo.change({"migrations/0002_tidy.sql": "DROP TABLE legacy_orders;\n"}).check(issues=(issue,))
    done = verify(receipt_of(statement_of(verdict)), "--repo", ".")
    assert (done.returncode, "linked issue's text" in done.stdout) == (2, True)


def test_the_owners_policy_is_named_and_not_copied(repo, verify):
    policy = PolicySource(b"forbidden: [a.txt]", POLICY, "f" * 40, "https://github.com/example/.github")
    verdict = repo.change({"a.txt": "x"}).evaluate(Request("main", "pr", owner_policy=policy))
    statement = statement_of(verdict)
    assert (verdict.outcome, statement["predicate"]["policy"]["content"]) == ("blocked", None)
    assert "--policy" in verify(receipt_of(statement), "--repo", ".").stderr
    for content, status in ((policy.content, 0), (policy.content + b"\n# later", 1)):
        repo.write({"shared.yml": content})
        assert verify(receipt_of(statement), "--repo", ".", "--policy", "shared.yml").returncode == status


def test_every_changed_byte_is_detected(repo):
    receipt = receipt_of(statement_of(repo.change({"a.txt": "x"}).check())).encode()
    keys = envelope.read_keys(envelope.as_pem(KEY.public_key()))
    assert envelope.opened(receipt, keys)[0]["predicate"]["verdict"] == "pass"
    for at in range(len(receipt)):
        for byte in {receipt[at] ^ 1, receipt[at] ^ 32, ord(" "), ord("-"), 255} - {receipt[at]}:
            with pytest.raises(envelope.Untrusted):
                envelope.opened(receipt[:at] + bytes([byte]) + receipt[at + 1 :], keys)


def test_a_rewritten_verdict_or_a_foreign_key_is_refused(repo, verify):
    receipt = json.loads(receipt_of(statement_of(drifted(repo).check())))
    assert "not in the key file" in verify(json.dumps(receipt), keys=[OTHER_KEY]).stdout
    receipt["payload"] = base64.b64encode(base64.b64decode(receipt["payload"]).replace(b"blocked", b"pass")).decode()
    done = verify(json.dumps(receipt))
    assert (done.returncode, "changed after it was signed" in done.stdout) == (1, True)


def test_a_signed_but_false_claim_does_not_recompute(repo, verify):
    statement = statement_of(drifted(repo).check())
    del statement["predicate"]["findings"][0]
    assert verify(receipt_of(statement)).returncode == 0
    done = verify(receipt_of(statement), "--repo", ".")
    assert (done.returncode, "Only now: forbidden-path (forbid) on billing/invoice.py" in done.stdout) == (1, True)


def test_a_clone_without_the_commits_is_told_how_to_get_them(repo, verify, tmp_path):
    receipt = receipt_of(statement_of(drifted(repo).check(number=7)))
    done = verify(receipt, "--repo", Repo(tmp_path / "other").root)
    assert (done.returncode, "git fetch origin pull/7/head" in done.stderr) == (2, True)


def test_an_error_has_a_receipt_but_nothing_to_recompute(repo, verify):
    receipt = receipt_of(statement_of(repo.base({POLICY: "mode: ["}).check()))
    assert (verify(receipt).returncode, verify(receipt, "--repo", ".").returncode) == (0, 2)


def test_a_later_format_and_a_missing_key_are_named(repo, verify):
    statement = statement_of(repo.check())
    assert "Upgrade" in verify(receipt_of(statement | {"predicateType": "urn:scopegate:verdict:v2"})).stderr
    assert "no Ed25519 public key" in verify(receipt_of(statement), keys=[]).stderr


def test_a_receipt_keeps_no_pasted_secret(repo):
    token = "ghp_" + filled("<<36>>")
    context = Context(title=token, body=f"Use {token}", issues=(Issue(token, token),), pins=(Pin(token),))
    assert token not in json.dumps(statement_of(repo.change({"a.py": f"t = '{token}'"}).check(**context._asdict())))


@pytest.mark.parametrize(
    "folder", ["src/main/java/com/acme/shop/search", "src/main/java/com/example/shop/catalogue/search/ranking/accents"]
)
def test_a_scope_with_a_long_path_recomputes(repo, verify, folder):
    body = scope(f"{folder}/")
    verdict = repo.change({f"{folder}/Rank.java": "class Rank {}\n"}).check(body=body, pins=(Pin(body),))
    assert verify(receipt_of(statement_of(verdict)), "--repo", ".").returncode == 0


def test_a_verdict_that_depends_on_the_base_s_tip_recomputes(repo, verify):
    rates = "".join(f"RATE_{number} = {number}\n" for number in range(9))
    repo.base({POLICY: "forbidden: ['billing/**']", "pay.py": rates}).change({"pay.py": rates + "TAX = 1\n"})
    repo.git("switch", "-q", "main")
    verdict = repo.change({"pay.py": None, "billing/pay.py": rates}).check()
    assert "-- pay.py" in send_back(verdict)
    assert verify(receipt_of(statement_of(verdict)), "--repo", ".").returncode == 0


def test_a_receipt_whose_scope_was_hidden_holds_but_cannot_be_recomputed(repo, verify):
    """The first release took a long path for a key, and signed what was left."""
    statement = statement_of(drifted(repo).check(body=ASK))
    statement["predicate"]["context"]["body"] = scope("[hidden]")
    assert verify(receipt_of(statement)).returncode == 0
    done = verify(receipt_of(statement), "--repo", ".")
    assert done.returncode == 2
    assert "The signature holds" in done.stdout
    assert "cannot be recomputed" in done.stdout
    assert "Not verified" not in done.stdout


def test_a_secret_in_a_description_or_a_file_s_name_does_not_stop_recomputing(repo, verify):
    token = filled("ghp_<<36>>")
    verdict = repo.change({f"{token}.txt": "x"}).check(body=f"Use {token}\n{ASK}")
    assert verify(receipt_of(statement_of(verdict)), "--repo", ".").returncode == 0


def test_another_release_s_receipt_is_not_called_false_for_lacking_a_newer_rule(repo, verify):
    statement = statement_of(drifted(repo).check())
    statement["predicate"]["scopegate"] = "0.0.9"
    assert verify(receipt_of(statement), "--repo", ".").returncode == 0
    del statement["predicate"]["findings"][0]
    done = verify(receipt_of(statement), "--repo", ".")
    assert (done.returncode, "with scopegate 0.0.9" in done.stdout, "Only now" in done.stdout) == (2, True, True)
    statement["predicate"]["policy"]["sha256"] = "0" * 64
    assert verify(receipt_of(statement), "--repo", ".").returncode == 1


@pytest.mark.rig
def test_openssl_accepts_the_signature_as_dsse_defines_it(repo, tmp_path):
    receipt = json.loads(receipt_of(statement_of(repo.check())))
    payload = base64.b64decode(receipt["payload"])
    (tmp_path / "in").write_bytes(f"DSSEv1 28 application/vnd.in-toto+json {len(payload)} ".encode() + payload)
    (tmp_path / "sig").write_bytes(base64.b64decode(receipt["signatures"][0]["sig"]))
    (tmp_path / "key").write_text(envelope.as_pem(KEY.public_key()))
    command = "openssl pkeyutl -verify -pubin -inkey key -rawin -in in -sigfile sig"
    assert subprocess.run(command.split(), cwd=tmp_path, capture_output=True).returncode == 0


def test_a_receipt_names_each_layer_and_recomputes_with_them(repo, verify):
    teams = {f"{team}/scopegate.yml": "protected: ['*.txt']\n" for team in ("mail", "idle")}
    repo.base({POLICY: "include: ['*/scopegate.yml']\n", **teams}).change({"a.txt": "x", "mail/b.txt": "x"})
    owner = PolicySource(b"floor: {forbidden: [a.txt]}", POLICY, "f" * 40, "https://github.com/example/.github")
    statement = statement_of(repo.evaluate(Request("main", "pr", owner_policy=owner)))
    layers = [(each["role"], each["path"], each["content"]) for each in statement["predicate"]["layers"]]
    assert layers == [("include", "mail/scopegate.yml", None), ("floor", POLICY, None)]
    assert "--policy" in verify(receipt_of(statement), "--repo", ".").stderr
    for content, status in ((owner.content, 0), (owner.content + b"\n# later", 1)):
        repo.write({"shared.yml": content})
        assert verify(receipt_of(statement), "--repo", ".", "--policy", "shared.yml").returncode == status
