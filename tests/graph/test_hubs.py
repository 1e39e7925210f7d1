import pytest

from scopegate.graph.tree import GitTree
from scopegate.model.level import Level
from tests.repo import POLICY, scope

HUB, TS = "shop/text.py", "src/text.ts"
SOURCE = '''\
import unicodedata


def fold(text):
    """Lower it."""
    if text:
        text = _plain(text)
        return text.lower()


def trim(text):
    return text.strip()


class Slug:
    def __init__(self, text):
        self.text = text

    def _check(self):
        pass


def _plain(text):
    return unicodedata.normalize("NFKD", text)
'''
SCRIPT = """\
/** Lower it. */
export const fold = (text: string) => {
  return text.toLowerCase()
}

class Slug {
  make(text) {
    if (text) {
      return text
    }
  }
}

export function trim() {}
export { Slug }
"""


def pages(text, count=12, suffix="py", folder="shop"):
    return {f"{folder}/page_{n:02}.{suffix}": text for n in range(count)}


SHOP = {"shop/__init__.py": "", HUB: SOURCE, **pages("import os\nfrom shop.text import fold, Slug\n")}
WEB = {
    TS: SCRIPT,
    **pages("import 'react'\nimport { fold, Slug } from './text'\nnew Slug().make()\n", suffix="ts", folder="src"),
}


def edited(repo, path, old, new):
    assert old in repo.read(path)
    (finding,) = repo.change({path: repo.read(path).replace(old, new, 1)}).findings("hub-change")
    assert finding.path == path
    return finding


@pytest.mark.parametrize(
    ("path", "old", "new", "says"),
    [
        (HUB, "lower()", "casefold()", "changes `fold`"),
        (HUB, "        return text.lower()", "    return text.lower()", "changes `fold`"),
        (HUB, "def fold", "@cache\ndef fold", "changes `fold`"),
        (HUB, "fold(text)", "fold(text, locale)", "changes the signature of `fold`"),
        (HUB, "self, text", "self, *, text", "changes the signature of `Slug.__init__`"),
        (HUB, "class Slug", "class Slug(str)", "changes the signature of `Slug`"),
        (HUB, "import unicodedata", "import ascii as unicodedata", "imports `unicodedata` from somewhere else"),
        (HUB, "def trim", "install_codecs()\ndef trim", "changes what runs at the top level"),
        (HUB, "fold(text):", "fold(text, more=1):\n    print(more)", "changes `fold`"),
        (HUB, "def fold", "def lower", "renames `fold`"),
        (HUB, "def fold", "from .words import fold\ndef _old", "imports `fold` from somewhere else"),
        (TS, "toLowerCase", "toUpperCase", "changes `fold`"),
        (TS, "text: string", "text: number", "changes the signature of `fold`"),
        (TS, "make(text)", "make(text, more)", "changes the signature of `Slug.make`"),
        (TS, "if (text)", "if (!text)", "changes `Slug.make`"),
        (TS, "export const fold", "const fold", "removes `fold`"),
    ],
)
def test_a_change_to_an_imported_name_warns_and_cites_its_importers(repo, path, old, new, says):
    finding = edited(repo.base(SHOP | WEB), path, old, new)
    assert (finding.level, finding.message) == (Level.WARN, f"12 files import it. This {says}, which all of them use.")
    lines = [*[3] * 8, 2] if "Slug.make" in says else [2] * 8  # a use on the import's line is not cited twice
    assert [(e.line, e.commit) for e in finding.evidence[1:]] == [(line, repo.sha("main")) for line in lines]


CALLER = "from shop.text import (\n    fold,\n)\n\n# fold it\nTITLE = fold('a')\nOTHER = fold\n"


def cited(finding):
    return [(each.path, each.line, each.note) for each in finding.evidence[1:]]


def test_a_helper_reaches_the_lines_that_use_its_callers(repo):
    finding = edited(repo.base(SHOP | pages(CALLER)), HUB, "normalize(", "decompose(")
    assert finding.message == "12 files import it. This changes `_plain`, which all of them use through `fold`."
    uses = [(path, 6, "uses `_plain` through `fold`") for path in pages("", 8)]
    assert cited(finding) == [*uses, ("shop/page_00.py", 1, "imports it")]


def test_the_most_telling_uses_come_first(repo):
    rare, shared, updated = "shop/rare.py", "shop/page_11.py", "shop/page_00.py"
    repo.base(SHOP | pages(CALLER) | {rare: "from shop import text\ntext.trim('a')\n"})
    repo.base({"shop/main.py": "import shop.page_00\nimport shop.page_11\n"})
    repo.change({updated: CALLER + "A = 1\n", HUB: SOURCE.replace("trim(text)", "trim(text, sides)")})
    uses = cited(edited(repo, HUB, "lower()", "casefold()"))
    assert uses[:3] == [(rare, 2, "uses `trim`"), (shared, 6, "uses `fold`"), ("shop/page_01.py", 6, "uses `fold`")]
    assert updated not in [path for path, _, _ in uses]


def test_few_of_many_importers_are_read(repo, monkeypatch):
    edited(repo.base(SHOP | pages(CALLER, 300)), HUB, "lower()", "casefold()")
    read, contents = [], GitTree.contents
    monkeypatch.setattr(GitTree, "contents", lambda tree, paths: contents(tree, read.extend(paths) or paths))
    assert len(cited(repo.findings("hub-change")[0])) == 9
    assert 8 <= len(read) <= 12


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (HUB, "def trim", "def more():\n    pass\n\n\ndef trim"),
        (HUB, "Lower it.", "Lower it.\n\n    Really."),
        (HUB, "fold(text):", "fold(\n    text,\n):  # wrapped"),
        (HUB, "    return text.strip()", "    return text"),
        (HUB, "_check(self)", "_check(self, x)"),
        (HUB, "fold(text):", "fold(text, locale=None):"),
        (HUB, "import unicodedata", "import os\nimport unicodedata"),
        (HUB, "def trim", "if TYPE_CHECKING:\n    import os\ndef trim"),
        (TS, "export { Slug }", "export { Slug, trim as strip }"),
        (TS, "Lower it.", "Lower\n * it."),
        (TS, "toLowerCase()", "toLowerCase();"),
        (TS, "trim() {}", "trim(a) {}\nexport const more = 1"),
    ],
)
def test_other_edits_are_notes(repo, path, old, new):
    assert edited(repo.base(SHOP | WEB), path, old, new).level is Level.NOTE


def test_importers_of_a_whole_module_count_if_they_mention_the_name(repo):
    repo.base(
        SHOP | pages("from shop import text\ntext.fold('a')\n") | {"shop/rare.py": "import shop.text as t\nt.trim"}
    )
    finding = edited(repo, HUB, "    return text.strip()", "    return text")
    assert finding.message == "13 files import it. This changes `trim`, which 1 of them uses."
    assert [evidence.path for evidence in finding.evidence] == [HUB, "shop/rare.py", "shop/rare.py"]


def test_the_hub_behind_a_barrel_is_the_defining_file(repo):
    repo.base(SHOP | pages("from shop import fold\n") | {"shop/__init__.py": "from .text import fold\n"})
    assert repo.json("hubs") == [{"path": HUB, "importers": 13}]


@pytest.mark.parametrize(
    ("others", "source", "level"),
    [
        ({}, "shop", Level.NOTE),
        ({"shop/marks.py": None, "shop/signs.py": "def unicodedata(): ...\n"}, "shop.signs", Level.NOTE),
        ({"shop/signs.py": "def unicodedata(): ...\n"}, "shop.signs", Level.WARN),
    ],
    ids=["re-exported", "moved", "a namesake"],
)
def test_an_import_that_leads_to_the_same_definition_is_no_swap(repo, others, source, level):
    own = {"shop/marks.py": "def unicodedata(): ...\n", "shop/__init__.py": "from .marks import unicodedata\n"}
    repo.base(SHOP | own | {HUB: f"from shop.marks {SOURCE}"}).change(others)
    assert edited(repo, HUB, "from shop.marks", f"from {source}").level is level


def test_a_moved_hub_warns(repo):
    repo.base(SHOP).change({HUB: None, "shop/words.py": SOURCE, **pages("from shop.words import fold\n")})
    assert [f.message for f in repo.findings("hub-change")] == [
        "12 files import it, and it is moved to `shop/words.py`."
    ]


def test_tests_docs_and_examples_make_no_hub(repo):
    for folder in ("tests", "docs", "examples"):
        repo.base({HUB: SOURCE, **pages("from shop.text import fold\n", folder=folder)})
    assert repo.change({HUB: "fold = 1"}).findings("hub-change") == []


@pytest.mark.parametrize(
    ("policy", "hubs"),
    [
        ("{}", [HUB]),
        ("{top_percent: 10}", [HUB, "shop/cart.py"]),
        ("{min_importers: 13}", []),
        ("{top_percent: 0, paths: [schema.sql]}", ["schema.sql"]),
    ],
)
def test_the_policy_says_what_a_hub_is(repo, policy, hubs):
    more = {"shop/cart.py": "A = 1\n", "schema.sql": "a\n", **pages("from shop.cart import A\n", 11, folder="web")}
    repo.base(SHOP | more | {POLICY: f"hubs: {policy}"})
    assert [hub["path"] for hub in repo.json("hubs")] == hubs
    found = repo.change({HUB: "fold = 1\n", "shop/cart.py": "A = 2\n", "schema.sql": "b\n"}).findings("hub-change")
    assert {(finding.path, finding.level) for finding in found} == {(hub, Level.WARN) for hub in hubs}


def test_new_imports_and_removed_names(repo):
    repo.base(SHOP | {"shop/__init__.py": "from .text import Slug\n", "shop/cart.py": "from .text import fold\n"})
    repo.change({"shop/cart.py": "from shop.text import fold\nfrom shop import Slug\n"})
    impact = repo.change({HUB: SOURCE.replace("trim", "strip")}).check().facts.impact
    assert [new[1:] for new in impact.new_imports] == [(2, "shop/__init__.py", ("Slug",)), (2, HUB, ("Slug",))]
    assert impact.removed_names == ((HUB, "trim"),)


def test_a_test_that_imports_a_change_in_scope_is_its_companion(repo):
    repo.base(SHOP).change({HUB: SOURCE + "A = 1\n", "tests/test_words.py": "from shop.text import A\n"})
    assert repo.findings("out-of-scope", body=scope(HUB)) == []


def test_the_report_names_languages_that_it_does_not_read(repo):
    repo.change({"App.dart": "import A", "run.sh": "ls", "a.py": ""})
    assert "The import graph does not read `.dart` files" in repo.run("check").stdout


MODEL = "class Text\n  def fold\n    lower\n  end\nend\n"
RUBY = {"shop/text.rb": MODEL, **pages("require_relative 'text'\nText.new.fold\n", suffix="rb")}


@pytest.mark.parametrize(
    ("path", "old", "new", "level"),
    [
        ("shop/text.rb", "  def fold", "  def trim\n    strip\n  end\n\n  def fold", Level.NOTE),
        ("shop/text.rb", "  def fold", "  def lower\n    strip\n  end\n\n  def fold", Level.WARN),
        ("shop/text.rb", "  def fold", "  def trim\n  end\n  before_save :trim\n  def fold", Level.WARN),
        (HUB, "    def _check", "    @property\n    def size(self):\n        return 1\n\n    def _check", Level.NOTE),
        (HUB, "    def _check", "    @on_load\n    def _trim(self):\n        pass\n\n    def _check", Level.WARN),
        (HUB, "class Slug:", "class Slug:\n    size: int", Level.WARN),
        (HUB, "class Slug:", "class Slug:\n    size: int = 0", Level.NOTE),
        (HUB, "    def _check", "    def __bool__(self):\n        return False\n\n    def _check", Level.WARN),
    ],
)
def test_a_new_method_is_a_note_unless_it_can_change_what_was_there(repo, path, old, new, level):
    assert edited(repo.base(SHOP | RUBY), path, old, new).level is level


def test_a_method_affects_those_that_call_it_and_not_all_that_import_its_class(repo):
    repo.base(RUBY | pages("require_relative 'text'\nText.new\n", suffix="rb"))
    repo.base({"shop/cart.rb": "require_relative 'text'\nText.new.fold\n"})
    finding = edited(repo, "shop/text.rb", "lower", "upper")
    assert finding.message == "13 files import it. This changes `Text.fold`, which 1 of them uses."
    assert (finding.symbol, {evidence.path for evidence in finding.evidence[1:]}) == ("Text.fold", {"shop/cart.rb"})


def test_a_line_that_starts_like_a_comment_may_be_code(repo):
    tax = "package shop;\nclass Tax {\n  static long of(long net) {\n    return net\n      * 19;\n  }\n}\n"
    repo.base({"shop/Tax.java": tax, **pages("package shop;\nclass P { long x = Tax.of(1); }\n", suffix="java")})
    assert edited(repo, "shop/Tax.java", "* 19", "* 91").level is Level.WARN


def test_without_a_grammar_a_listed_hub_warns_of_all_but_comments(repo):
    repo.base({POLICY: "hubs: {paths: [tax.lua]}", "tax.lua": "-- VAT\nrate = 19\n"})
    assert edited(repo, "tax.lua", "VAT", "Sales tax").level is Level.NOTE
    assert edited(repo, "tax.lua", "19", "91").level is Level.WARN
    assert "no grammar for `.lua` files" in repo.run("check").stdout
    assert "does not read `.lua` files" in repo.run("hubs").stdout


def test_the_json_lists_definitions_with_the_most_used_first(repo):
    after = SOURCE.replace("text.strip()", "text").replace("fold(text)", "fold(text, locale)") + "LIMIT = 1\n"
    repo.base(SHOP).change({HUB: after.replace("pass", "pass  # later")})
    assert [list(each.values()) for each in repo.json("check")["definitions"]] == [
        [HUB, "fold", "function", "signature", 4, 12],
        [HUB, "trim", "function", "body", 11, 0],
        [HUB, "LIMIT", "variable", "added", 25, 0],
        [HUB, "Slug._check", "method", "cosmetic", 19, 0],
    ]


@pytest.mark.parametrize(("line", "users"), [("import os", 0), ("install_codecs()", 12)])
def test_importers_use_the_statements_of_a_file_and_not_its_imports(repo, line, users):
    [definition] = repo.base(SHOP).change({HUB: f"{line}\n{SOURCE}"}).json("check")["definitions"]
    assert (definition["name"], definition["users"]) == ("(module)", users)
