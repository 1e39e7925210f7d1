import json

import pytest

from tests.repo import POLICY

PYTHON = {
    "shop/__init__.py": "",
    "shop/text.py": "def fold(text):\n    return text\n\n\ndef trim(text):\n    return text\n",
    "shop/page.py": "import os\nfrom shop.text import fold\n",
}
SCRIPT = {
    "src/text.ts": "export function fold() {}\nexport const trim = 1\n",
    "src/page.ts": "import 'react'\nimport { fold } from './text.js'\n",
}
TEXT, PAGE, INIT = "shop/text.py", "shop/page.py", "shop/__init__.py"
TS, TS_PAGE = "src/text.ts", "src/page.ts"
BARREL = {INIT: "from .text import *\n", PAGE: "\nfrom shop import fold\n"}
TS_BARREL = {"src/index.ts": "export * from './text'\n", TS_PAGE: "\nimport { fold } from '.'\n"}
ALIAS = {"tsconfig.json": json.dumps({"compilerOptions": {"paths": {"@/*": ["./src/*"]}}})}
UI = {
    "package.json": '{"workspaces": ["ui"]}',
    "ui/package.json": '{"name": "ui", "exports": {".": "./dist/index.js", "./css": "./dist/css.js"}}',
    "ui/src/index.ts": "export const fold = 1\n",
    TS_PAGE: "\nimport { fold } from 'ui'\n",
}

# What the base adds to the shop, the change, the path to blame, and the importer, whose line 2 is broken.
BROKEN = {
    "deleted": ({}, {TEXT: None}, TEXT, PAGE),
    "moved": ({}, {TEXT: None, "shop/words.py": PYTHON[TEXT]}, TEXT, PAGE),
    "name removed": ({}, {TEXT: "def trim(): ...\n"}, TEXT, PAGE),
    "name commented out": ({}, {TEXT: f'"""\n{PYTHON[TEXT]}"""\n'}, TEXT, PAGE),
    "name made a method": ({}, {TEXT: "class Text:\n    def fold(self): ...\n"}, TEXT, PAGE),
    "name removed from a block": (
        {TEXT: "if a:\n    if b:\n        def fold(): ...\n        x = 1\n"},
        {TEXT: "if a:\n    if b:\n        x = 1\n"},
        TEXT,
        PAGE,
    ),
    "submodule deleted": ({PAGE: "\nfrom . import text\n"}, {TEXT: None}, TEXT, PAGE),
    "from a namespace package": ({INIT: None, PAGE: "\nfrom shop import text\n"}, {TEXT: None}, TEXT, PAGE),
    "one of several modules": ({PAGE: "\nimport os, shop, shop.text\n"}, {TEXT: None}, TEXT, PAGE),
    "whole package": ({"kit/a.py": "", PAGE: "\nimport kit.a\n"}, {"kit/a.py": None}, "kit/a.py", PAGE),
    "under a lazy package": ({INIT: "def __getattr__(name): ...\n"}, {TEXT: None}, TEXT, PAGE),
    "only a test imports it": (
        {PAGE: "", "tests/test_a.py": "def test():\n    from shop.text import fold\n"},
        {TEXT: None},
        TEXT,
        "tests/test_a.py",
    ),
    "behind a star": (BARREL, {TEXT: "def trim(): ...\n"}, TEXT, PAGE),
    "star dropped": (BARREL, {INIT: ""}, INIT, PAGE),
    "invented module": ({}, {"shop/new.py": "\nfrom shop.cart import Cart\n"}, "shop/new.py", "shop/new.py"),
    "invented name": ({}, {PAGE: "import os\nfrom shop.text import fold, slug\n"}, PAGE, PAGE),
    "importer moved": (
        {PAGE: "\nfrom .text import fold\n"},
        {PAGE: None, "shop/web/page.py": "\nfrom .text import fold\n"},
        "shop/web/page.py",
        "shop/web/page.py",
    ),
    "ts deleted": ({"src/text.test.ts": "", "src/text.css": "", ".gitignore": "*.js"}, {TS: None}, TS, TS_PAGE),
    "ts given a longer name": ({}, {TS: None, "src/text.util.ts": SCRIPT[TS]}, TS, TS_PAGE),
    "ts no longer exported": ({}, {TS: "function fold() {}\nexport const trim = 1\n"}, TS, TS_PAGE),
    "ts default dropped": (
        {TS: "export default class A {}\n", TS_PAGE: "\nimport A from './text'\n"},
        {TS: "export class A {}\n"},
        TS,
        TS_PAGE,
    ),
    "ts behind a star": (TS_BARREL, {TS: "export const trim = 1\n"}, TS, TS_PAGE),
    "ts invented module": (ALIAS, {TS_PAGE: "\nimport { a } from '@/cart'\n"}, TS_PAGE, TS_PAGE),
    "ts invented name": ({}, {TS_PAGE: "\nimport { slug } from './text'\n"}, TS_PAGE, TS_PAGE),
    "ts workspace": (UI, {"ui/src/index.ts": "export const other = 1\n"}, "ui/src/index.ts", TS_PAGE),
    "required": ({TS_PAGE: "\nconst text = require('./text')\n"}, {TS: None}, TS, TS_PAGE),
    "asset": (
        {"src/a.svg": "<svg/>", TS_PAGE: "\nimport a from './a.svg'\n"},
        {"src/a.svg": None},
        "src/a.svg",
        TS_PAGE,
    ),
}

UNCERTAIN = {
    "importer updated": ({}, {TEXT: None, PAGE: "import os\n"}),
    "unused name": ({}, {TEXT: "def fold(text): ...\n"}),
    "module made a package": ({}, {TEXT: None, "shop/text/__init__.py": PYTHON[TEXT]}),
    "re-exported": ({}, {TEXT: "from .words import fold\n", "shop/words.py": PYTHON[TEXT]}),
    "re-exported by a star": ({}, {TEXT: "from .words import *\n", "shop/words.py": PYTHON[TEXT]}),
    "outside star": ({}, {TEXT: "from textkit import *\n"}),
    "__getattr__": ({}, {TEXT: "def __getattr__(name): ...\n"}),
    "globals": ({}, {TEXT: "globals().update(names)\n"}),
    "module replaces itself": ({}, {TEXT: "import sys\nsys.modules[__name__] = other\n"}),
    "package supplies it": ({}, {TEXT: None, INIT: "import sys\nsys.modules['shop.text'] = other\n"}),
    "syntax error": ({}, {TEXT: "x = (\ndef fold(text): ...\n"}),
    "not text": ({}, {TEXT: PYTHON[TEXT].encode("utf-16")}),
    "try": ({PAGE: "try:\n    import shop.text\nexcept ImportError:\n    pass\n"}, {TEXT: None}),
    "type checking": ({PAGE: "if TYPE_CHECKING:\n    import shop.text\n"}, {TEXT: None}),
    "expected to fail": ({}, {"tests/test_a.py": "with pytest.raises(ImportError):\n    import shop.old\n"}),
    "now compiled": ({}, {TEXT: None, "shop/text.pyx": "cdef int a"}),
    "now ignored": ({}, {TEXT: None, "shop/.gitignore": "/text.py\r\n"}),
    "now a dependency": (
        {"kit.py": "", PAGE: "import kit\n"},
        {"kit.py": None, "pyproject.toml": '[project]\ndependencies = ["kit"]\n'},
    ),
    "ignored": ({".gitignore": "local_*"}, {PAGE: "from shop.local_settings import A\n"}),
    "ignored by a range": ({".gitignore": "local_[a-z]*"}, {PAGE: "from shop.local_settings import A\n"}),
    "generated by policy": ({POLICY: "generated: [shop/api/**]"}, {PAGE: "import shop.api.client\n"}),
    "protobuf": ({}, {PAGE: "from shop import cart_pb2\n"}),
    "native": ({"pyproject.toml": "[tool.maturin]"}, {PAGE: "from shop._core import a\n"}),
    "namespace package": ({"google/mine.py": ""}, {PAGE: "import google.cloud\n"}),
    "folder without __init__": ({"shop/data/a.json": ""}, {PAGE: "from shop import data\nimport shop.data\n"}),
    "already broken": ({PAGE: "from shop.gone import a\n"}, {PAGE: "\nfrom shop.gone import a, b\n"}),
    "already broken, and moved": ({PAGE: "from .gone import a\n"}, {PAGE: None, "shop/b.py": "from .gone import a\n"}),
    "renamed into code": ({"a.txt": "import os\n"}, {"a.txt": None, "a.py": "import os\n"}),
    "renamed across languages": ({"b.js": "import os\n"}, {"b.js": None, "b.py": "import os\n"}),
    "fixture": ({}, {"tests/fixtures/a.py": "from .nowhere import a\n"}),
    "ts several declared": ({}, {TS: "export const trim = 1, fold = 2\n"}),
    "ts several declared, on their own lines": ({}, {TS: "export const trim = 1,\n  fold: A<B> = 2\n"}),
    "ts destructured": ({}, {TS: "export const { a, b: fold } = c\n"}),
    "ts listed": ({}, {TS: "const a = 1\nexport { a as fold }\n"}),
    "ts CommonJS": ({}, {TS: "module.exports = make()\n"}),
    "ts UMD": ({}, {TS: "(function (e) { e.fold = 1 })(exports)\n"}),
    "ts outside star": ({}, {TS: "export * from 'textkit'\n"}),
    "ts markup hides the export": ({}, {TS: "const a = (<p>src/*</p>)\nexport const fold = 1\n"}),
    "ts markup hides it evenly": (
        {"src/a.tsx": "let a = <p>src/*</p>\nexport const b = 1\n/* c */\n"},
        {TS_PAGE: "import { b } from './a'\n"},
    ),
    "ts named like a keyword": (
        {TS: "export const type = 1\nexport function module() {}\nlet z;export const let$=1,b=2"},
        {TS_PAGE: "import { type, module, let$, b } from './text'\n"},
    ),
    "ts decorated": ({}, {TS: "export @sealed class fold {}\n"}),
    "ts per platform": ({}, {TS: None, "src/text.ios.ts": SCRIPT[TS] + "// ios"}),
    "ts built package": (UI, {TS_PAGE: "import { a } from 'ui/css'\nimport { b } from 'ui'\n"}),
    "ts build output": ({}, {TS_PAGE: "import '../dist/a.js'\nimport './$types'\nimport './routes.gen'\n"}),
    "ts outside the repository": ({}, {TS_PAGE: "import '../../other/a'\n"}),
    "ts try": ({}, {TS_PAGE: "try {\n  require('./local')\n} catch {}\n"}),
    "ts excused": ({}, {TS_PAGE: "// @ts-expect-error\nimport { a } from './text'\n"}),
    "ts asset's names": ({"src/a.json": "{}"}, {TS_PAGE: "import a, { b } from './a.json'\n"}),
}


def shop(repo, more):
    return repo.base({path: text for path, text in (PYTHON | SCRIPT | more).items() if text is not None})


@pytest.mark.parametrize(("base", "change", "culprit", "importer"), BROKEN.values(), ids=BROKEN)
def test_blocks(repo, base, change, culprit, importer):
    (finding,) = shop(repo, base).change(change).findings("broken-import")
    assert (finding.path, finding.blocks) == (culprit, True)
    assert (importer, 2, repo.sha()) in [evidence[:3] for evidence in finding.evidence]


@pytest.mark.parametrize(("base", "change"), UNCERTAIN.values(), ids=UNCERTAIN)
def test_does_not_block(repo, base, change):
    assert shop(repo, base).change(change).findings("broken-import") == []


def test_what_lies_behind_a_link_is_unknown(repo):
    (shop(repo, {}).root / "src/linked").symlink_to("../../elsewhere")
    assert repo.change({TS_PAGE: "import './linked/a'\n"}).findings("broken-import") == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({TEXT: None}, "It is deleted, and 1 file still imports it."),
        ({TEXT: "x = 1\n"}, "It no longer has `fold`, which 1 file still imports."),
        ({PAGE: "from shop.text import slug\n"}, "It imports `slug` from `shop/text.py`, which has no such name."),
    ],
)
def test_the_work_tree_and_a_patch_are_judged_alike(repo, change, message):
    shop(repo, {}).write(change)
    reports = [repo.json("check"), repo.json("check", "--diff", "-", stdin=repo.git("diff"))]
    assert [f["message"] for report in reports for f in report["findings"] if f["rule"] == "broken-import"] == [
        message
    ] * 2
