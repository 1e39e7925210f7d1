"""scopegate init."""

import pytest

from scopegate.model.policy import PolicySource
from scopegate.policy.load import load_policy
from tests.repo import POLICY


def written(repo, *paths, **contents):
    done = repo.write(dict.fromkeys(paths, "x\n") | contents).run("init")
    assert done.returncode == 0, done.stderr
    return load_policy(PolicySource(repo.read(POLICY).encode()))


def test_it_proposes_the_outermost_sensitive_folders(repo):
    wanted = ["shop/auth/a.py", "shop/auth/oauth/b.py", "billing/c.ts", "db/migrate/1_add_login.rb", "shop/jwt.py"]
    policy = written(
        repo, *wanted, "tests/auth/test_a.py", "docs/billing/a.md", "shop/authors/a.py", "vendor/auth/a.go"
    )
    assert policy.protected.texts == ["shop/auth/**", "shop/jwt.py", "billing/**", "db/migrate/**"]
    assert (policy.mode, policy.forbidden.texts) == ("enforce", [])


@pytest.mark.parametrize("folder", ["app/(auth)", "app/[id]/auth", "it's/auth", "a #b/auth", "!x/auth", "é*/auth"])
def test_an_odd_folders_name_stays_a_name(repo, folder):
    assert f"{folder}/a.ts" in written(repo, f"{folder}/a.ts", "a, b/auth/c.ts", "{/auth/c.ts").protected


def test_it_finds_generated_files_and_commands(repo):
    policy = written(repo, "api/a.pb.go", "web/generated/b.ts", Makefile="test: a\nlint:\nship:\n")
    assert (policy.generated.texts, policy.verify) == (["*.pb.go", "web/generated/**"], ("make lint", "make test"))


def test_an_empty_repository_gets_a_valid_policy_whose_comments_are_valid_too(repo):
    assert not written(repo, "CODEOWNERS", **{"package.json": "not JSON"}).protected
    lines = [line.removeprefix("# ") for line in repo.read(POLICY).splitlines() if line.endswith(("]", "}"))]
    assert load_policy(PolicySource("\n".join(lines).encode())).approvals.who == ("codeowners",)


def test_a_manifest_that_is_nested_too_deeply_gives_no_commands(repo):
    assert not written(repo, **{"package.json": "[" * 100_000}).verify


@pytest.mark.parametrize("path", [POLICY, ".github/scopegate.yaml"])
def test_it_overwrites_nothing(repo, path):
    done = repo.write({path: "mode: advise\n"}).run("init")
    assert (repo.read(path), "left as it is" in done.stdout) == ("mode: advise\n", True)
    assert len(list((repo.root / ".github").iterdir())) == 1


def test_print_writes_nothing(repo):
    assert "mode: enforce" in repo.run("init", "--print").stdout
    assert repo.git("status", "--porcelain") == ""


def test_it_says_why_it_cannot_write(repo):
    done = repo.write({".github": "a file\n"}).run("init")
    assert (done.returncode, "Cannot write" in done.stderr) == (2, True)


def test_the_code_behind_a_login_is_proposed_and_its_templates_are_not(repo):
    views = [f"app/views/sso_{letter}/{name}.html.erb" for letter in "abcdefg" for name in ("new", "edit")]
    policy = written(repo, *views, "app/controllers/authentication.rb", "test/test_helper.rb")
    assert policy.protected.texts == ["app/controllers/authentication.rb"]
    assert policy.verify == ("bundle exec rake test",)


def test_translations_do_not_count_towards_size(repo):
    locales = [f"config/locales/views/{letter}.yml" for letter in "abcdefghij"]
    policy = written(repo, *locales, "config/locales/plurals.rb", "web/i18n/settings.json")
    assert policy.generated.texts == ["config/locales/**/*.yml"]


def test_it_writes_no_second_policy_beside_one_in_another_letter_case(repo):
    done = repo.write({".github/ScopeGate.yml": "mode: advise\n"}).run("init")
    assert ("ScopeGate.yml exists" in done.stdout, (repo.root / POLICY).exists()) == (True, False)


def test_it_protects_code_by_what_it_does(repo):
    def functions(*names):
        return "".join(f"def {name}():\n    return 1\n" for name in names)

    refusal = "    if not user.is_superuser:\n        raise HTTPException(status_code=403)\n"
    files = {
        "app/keys.py": "def scramble(word):\n    return bcrypt.hashpw(word, salt)\n",
        "app/needs.py": f"def active_admin(user):\n{refusal}",
        "app/misc.py": "def reset_link(user):\n    return jwt.encode(user)\n" + functions("a", "b", "c"),
        "app/items.py": f"def delete_item(user, item):\n{refusal}    item.delete()\n",
        "app/wrap.py": "def hash_password(word):\n    return argon2.hash(word)\n",
        "app/signup.py": "def create(word):\n    return hash_password(word)\n",
        "app/login_colours.py": functions("dark"),
        "app/mail/reset_password.html": "<p>Reset it.</p>\n",
        "server/gate.go": "package server\nfunc same(a, b []byte) int { return subtle.ConstantTimeCompare(a, b) }\n",
        "web/AuthLayout.tsx": "export function requireAuth() { return <div /> }\n",
        "web/list.component.ts": "export function requireAdmin() { return true }\n",
        "web/list.component.html": "<ul></ul>\n",
        "web/auth.gen.ts": "export function requireAuth() { return true }\n",
        "tests/test_keys.py": "def test_it():\n    assert bcrypt.hashpw(1, 2)\n",
    }
    files |= {f"rules/{name}.py": f"def require_owner(user):\n{refusal}" for name in "abcd"}
    files |= {f"app/{name}.py": functions(name) for name in "ef"}
    wanted = ["app/keys.py", "app/misc.py::reset_link", "app/needs.py", "app/wrap.py", "rules/**", "server/gate.go"]
    assert sorted(written(repo, **files).protected.texts) == wanted


def test_a_check_must_ask_who_is_there_and_run_on_the_server(repo):
    refusal = "if (!$request->user()->isAdmin()) { abort(403); } return $next($request);"
    files = {
        "app/OnlyAdmin.php": f"<?php class OnlyAdmin {{ public function handle($request) {{ {refusal} }} }}\n",
        "app/Album.cs": "class Album { bool CanDelete(User user) { return user.IsAdmin; } }\n",
        "app/Feed.cs": "class Feed { /* The admin's access. */ bool CanDelete() { return false; } }\n",
        "web/gate.ts": "import { Router } from '@angular/router'\nexport function requireAdmin(user) { return user }\n",
    }
    assert sorted(written(repo, **files).protected.texts) == ["app/Album.cs", "app/OnlyAdmin.php"]


def test_a_folder_is_proposed_only_if_checks_are_most_of_its_code(repo):
    check = "def require_owner(user):\n    if not user.is_superuser:\n        raise HTTPException(status_code=403)\n"
    files = {f"rules/{name}/rule.py": check for name in "abcd"}
    files |= {f"pages/{name}.py": check + "def a():\n    return 1\ndef b():\n    return 1\n" for name in "abcd"}
    wanted = [*(f"pages/{name}.py::require_owner" for name in "abcd"), "rules/**"]
    assert sorted(written(repo, **files).protected.texts) == wanted


def test_it_includes_the_policies_that_teams_already_keep(repo):
    team = "protected: ['*.sql']\n"
    files = {"mail/scopegate.yml": team, "tests/a/scopegate.yml": team, "lax/scopegate.yml": "mode: advise\n"}
    assert written(repo, **files).include.texts == ["mail/scopegate.yml"]
