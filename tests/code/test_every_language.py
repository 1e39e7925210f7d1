"""What must hold in every language that has a grammar, tried on its sample."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scopegate.code.definition import KINDS
from scopegate.code.syntax import span_of
from scopegate.languages import LANGUAGES, language_of
from scopegate.languages.language import Grammar
from tests.code.reading import SAMPLES, changes, parsed

each_sample = pytest.mark.parametrize("path", SAMPLES)


def leaves(path):
    """The sample's tokens, as the grammar alone cuts them. A string is one."""
    file = parsed(path)
    found, pending = [], [file.syntax.root]
    while pending:
        node = pending.pop()
        if file.comments.around(node.start_byte) and file.comments.around(node.end_byte - 1) and not node.child_count:
            continue
        if node.child_count and node.type not in file.language.syntax.strings:
            pending += reversed(node.children)
        elif node.end_byte > node.start_byte and not file.comments.around(node.start_byte):
            found.append(node)
    return file, found


def test_no_suffix_is_claimed_twice():
    suffixes = [suffix for language in LANGUAGES for suffix in language.suffixes.split()]
    assert len(suffixes) == len(set(suffixes))


def test_every_grammar_has_a_sample():
    grammars = {language.syntax for language in LANGUAGES if isinstance(language.syntax, Grammar)}
    assert grammars == {language_of(path).syntax for path in SAMPLES}


@each_sample
def test_a_sample_is_read_whole(path):
    file = parsed(path)
    assert not file.has_errors
    assert {each.kind for each in file.definitions} <= set(KINDS)
    assert all(each.parent.span.holds(each.span) for each in file.definitions)


@each_sample
@settings(max_examples=25)
@given(random=st.randoms(use_true_random=False))
def test_reformatting_is_cosmetic(path, random):
    """Spaces and blank lines widen, indentation doubles, and lines gain comments."""
    file, tokens = leaves(path)
    comment = b" # note" if b"\n# " in file.source.replace(b"  ", b"") else b" // note"
    is_plain = file.language.syntax.scripts or file.language.has_screens or path.endswith(".js")  # markup has no //
    pieces, position = [], 0
    for token in tokens:
        gap = file.source[position : token.start_byte]
        if gap.isspace() and b"\n" not in gap:
            gap *= random.randint(1, 3)
        elif gap.isspace() and position:
            gap = random.choice([b"", b"\n", b"  ", b"" if is_plain else comment]) + gap
        pieces += [gap.replace(b"\n ", b"\n   "), file.text_in(span_of(token)).encode()]
        position = token.end_byte
    after = b"".join([*pieces, file.source[position:]]).decode()
    assert {change.split()[0] for change in changes({path: SAMPLES[path]}, {path: after})} <= {"cosmetic"}


@each_sample
def test_a_change_to_any_word_or_number_is_more_than_cosmetic(path):
    file, tokens = leaves(path)
    for token in tokens:
        if token.is_named and token.text[-1:].isalnum():
            after = (file.source[: token.end_byte] + b"7" + file.source[token.end_byte :]).decode()
            found = changes({path: SAMPLES[path]}, {path: after})
            assert any(not change.startswith("cosmetic") for change in found), token.text


@each_sample
@settings(max_examples=25)
@given(random=st.randoms(use_true_random=False))
def test_a_mangled_file_is_read_without_an_exception(path, random):
    text = SAMPLES[path]
    cuts = [random.randrange(len(text)) for _ in range(4)]
    mangled = text[: cuts[0]] + random.choice("é{}()\"'\n") + text[cuts[1] : cuts[2]] + text[cuts[3] :]
    file = parsed(path, mangled)
    for each in file.definitions:
        assert each.line in each.lines
        assert len(each.parameters) + len(each.references) <= len(mangled)
    assert all(assertion.line > 0 for block in file.tests.blocks for assertion in block.assertions)
    assert changes({path: mangled}, {path: mangled}) == []
    assert mangled == text or changes({path: text}, {path: mangled})
