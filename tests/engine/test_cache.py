import os
from pathlib import Path

import pytest

from scopegate import cache


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def test_a_value_is_computed_once():
    assert [cache.remember("a", lambda value=value: value) for value in (1, 2)] == [1, 1]


@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: b"", lambda data: data.replace(b"1", b"7")])
def test_a_damaged_entry_is_rebuilt(damage):
    cache.remember("a", lambda: [1, 1])
    entry = Path(cache.folder(), "a")
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.remember("a", lambda: "rebuilt") == "rebuilt"


def test_an_unwritable_cache_is_only_slower():
    Path(cache.folder()).write_text("a file where the folder should be")
    assert [cache.remember("a", lambda value=value: value) for value in (1, 2)] == [1, 2]


def test_the_least_recently_used_go_first(monkeypatch):
    monkeypatch.setattr("scopegate.limits.CACHE_BYTES", 250)
    for age, name in enumerate("ab"):
        cache.store(name, bytes(100))
        os.utime(Path(cache.folder(), name), (age, age))
    cache.load("a")
    cache.store("c", bytes(100))
    assert sorted(cache.names("")) == ["a", "c"]


def test_small_entries_that_are_in_use_hold_no_descriptors():
    cache.store("a", b"small")
    before = len(os.listdir("/dev/fd"))
    held = [cache.load("a") for _ in range(20)]
    assert (len(os.listdir("/dev/fd")), held[-1]) == (before, b"small")


def test_a_large_entry_that_is_in_use_outlasts_its_replacement_and_its_eviction(monkeypatch):
    cache.store("a", large := b"a" * 2**21)
    held = cache.load("a")
    cache.store("a", b"other")
    monkeypatch.setattr("scopegate.limits.CACHE_ENTRIES", 0)
    cache.store("b", b"")
    assert (held == large, cache.load("a")) == (True, None)
