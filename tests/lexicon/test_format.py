import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.lexicon import index, source
from simplifier.lexicon.opposites import are_opposites
from simplifier.lexicon.source import Entry, Sense, Substitute

words = st.from_regex(r"[a-záñ]{1,8}( [a-z]{1,5})?", fullmatch=True)
marks = st.sampled_from(["", "de", "a"]), st.sampled_from([(), ("es",), ("am", "col")])
substitutes = st.builds(Substitute, words, st.booleans(), *marks)
senses = st.builds(Sense, words, st.lists(substitutes, max_size=3).map(tuple), *marks)
classes = st.sampled_from(sorted(source.UPOS))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.builds(Entry, words, classes, st.lists(senses, max_size=3).map(tuple)))
def test_an_entry_reads_back_as_it_was_written(entry):
    assert source.parse(str(entry)) == entry


@pytest.mark.parametrize("line", ["Casa | nf", "casa | noun", "casa", "casa | nf | sin dos puntos"])
def test_a_malformed_line_is_refused(line):
    with pytest.raises(ValueError):
        source.parse(line)


def test_negations_are_opposites_unless_listed_as_the_same():
    assert are_opposites("capaz", "incapaz") and are_opposites("cerrar", "abrir")
    assert not are_opposites("gastar", "desgastar")


def test_the_shipped_lexicon_is_as_large_as_the_docs_say():
    lemmas = {lemma for lemma, _ in index.shipped().keys()}  # noqa: SIM118
    phrases = sum(" " in lemma for lemma in lemmas)
    assert phrases >= 1500 and len(lemmas) - phrases >= 35_000
