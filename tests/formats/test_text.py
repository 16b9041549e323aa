import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.messages import UserError
from simplifier.text import locate, make_instance, normalise


@pytest.mark.parametrize(
    ("sentence", "target", "start"),
    [
        ("Para sembrar, ara.", "ara", 14),
        ("Arduo, muy arduo.", "arduo", 11),
        ("Él vino.", "él", 0),
        ("İstanbul es ENORME.", "enorme", 12),
        ("Está a dos velas.", "a dos velas", 5),
        ("It’s odd.", "it's", 0),
        ("这个问题很复杂。", "复杂", 5),
        ("La araña.", "ara", None),
        ("Algo.", "", None),
    ],
)
def test_finds_the_first_whole_word_preferring_its_case(sentence, target, start):
    assert locate(sentence, target) == start


def test_start_follows_the_text_through_normalisation():
    sentence = unicodedata.normalize("NFD", "  Sí, arduo y arduo.")
    assert make_instance(sentence, "arduo", sentence.rindex("arduo")).start == 12


def test_start_counted_before_accents_were_decomposed_still_holds():
    assert make_instance(unicodedata.normalize("NFD", "Sí, arduo."), "arduo", 4).start == 4


@pytest.mark.parametrize("start", [0, -6, 99])
def test_wrong_start_is_refused(start):
    with pytest.raises(UserError, match="not at position"):
        make_instance("Es arduo.", "arduo", start)


@pytest.mark.parametrize(
    ("sentence", "typed", "found"),
    [
        ("Está a  dos velas.", "a dos velas", "a  dos velas"),
        ("Es per\xadplejo.", "perplejo", "per\xadplejo"),
        ("Debe custodiarlos bien.", "custodiarlo", "custodiarlos"),
    ],
)
def test_near_target_takes_the_spelling_of_the_sentence(sentence, typed, found):
    instance = make_instance(sentence, typed)
    assert instance.target == sentence[instance.start : instance.end] == found


@pytest.mark.parametrize(("sentence", "target"), [("Un mes.", "me"), ("Es preparado.", "parado")])
def test_part_of_another_word_is_refused(sentence, target):
    with pytest.raises(UserError, match="whole word"):
        make_instance(sentence, target)


def test_votes_lose_invisible_characters():
    gold = ["muy\xa0duro\u200b", " ", "fácil "]
    assert make_instance("Es arduo.", "arduo", gold=gold).gold == ("muy duro", "fácil")


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_normalising_twice_changes_nothing_and_gives_one_cell(text):
    once = normalise(text)
    assert normalise(once) == once
    assert "\t" not in once and len(once.splitlines()) <= 1
