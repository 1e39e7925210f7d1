import pytest

HEADERS = dict.fromkeys(
    ["include/shop/cart.h", "src/log.h", "src/net/log.h", "src/util/time.h", "src/util/hash.h", "tests/hash.h"], "\n"
)


@pytest.mark.parametrize(
    ("code", "header"),
    [
        ('#include "log.h"', "src/net/log.h"),
        ('  #  include "../log.h"\r\n', "src/log.h"),
        ("#include <shop/cart.h>", "include/shop/cart.h"),
        ('#include "hash.h"', "src/util/hash.h"),
        ("int n = 1'000; char c = '\"';\n#include \"util/time.h\"", "src/util/time.h"),
        ("#include <time.h>", None),
        ('/*\n#include "log.h"\n*/', None),
        ('auto s = R"x()"\n#include "log.h"\n)x";', None),
    ],
)
def test_an_include_finds_its_header(imports, code, header):
    assert imports(HEADERS | {"src/net/tcp.cc": code}).get("src/net/tcp.cc") == (header and {header})


def test_a_deleted_header_blocks(blocked):
    base = {"src/log.h": "\n", "src/net.h": '#ifndef NET_H\n#define NET_H\n#if A\n#endif\n#include "log.h"\n#endif\n'}
    assert blocked(base | {"src/log.c": "int x;\n"}, {"src/log.h": None}) == {("src/net.h", 5)}


@pytest.mark.parametrize(
    ("header", "code", "change"),
    [
        ("log.h", '#include "log.h"', {"elsewhere/log.h": "int x;\n"}),
        ("log.h", '#include "log.h"', {"log.h.in": "@X@\n"}),
        ("log.h", '#include "log.h"', {"Makefile": "log.h:\n\t./generate\n"}),
        ("log.h", '#include "log.h"', {".gitignore": "log.h\n"}),
        ("log.h", '#ifdef OLD\n#include "log.h"\n#endif', {}),
        ("include/zlib.h", "#include <zlib.h>", {}),
        ("third_party/zlib.h", '#include "zlib.h"', {}),
    ],
)
def test_a_header_that_the_build_may_supply_does_not_block(blocked, header, code, change):
    assert not blocked({header: "\n", "main.c": code}, {header: None} | change)


def test_an_unknown_header_may_be_installed(blocked):
    assert not blocked({"main.c": "\n"}, {"main.c": '#include "config.h"\n'})
