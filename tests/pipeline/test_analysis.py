import pytest

from simplifier.pipeline.parts import Candidate


def test_the_context_stops_at_the_targets_own_sentence(analyse):
    context = analyse("Llovía mucho. La morada era fría. Nadie vino.", "morada")
    assert [token.text for token in context.before] == ["La"]
    assert [token.text for token in context.after] == ["era", "fría", "."]


@pytest.mark.parametrize(
    ("sentence", "target", "lemma", "upos"),
    [
        ("Entró en su morada.", "morada", "morada", "NOUN"),
        ("Llevaba una falda morada.", "morada", "morado", "ADJ"),
        ("Quiso labrarse un futuro.", "labrarse", "labrar", "VERB"),
        ("La obra se llevó a cabo ayer.", "llevó a cabo", "llevar a cabo", "VERB"),
        ("No tiene efectos adversos.", "efectos adversos", "efecto adverso", "NOUN"),
        ("Era una casa betusta.", "betusta", "vetusto", "ADJ"),
        ("Era una casa vetustísima.", "vetustísima", "vetusto", "ADJ"),
        ("Era una casa vetutsa.", "vetutsa", "vetusto", "ADJ"),
        ("Era una casa vetusra.", "vetusra", "vetusto", "ADJ"),
        ("Es muy habil.", "habil", "hábil", "ADJ"),
        ("Entró en su\xa0morada.", "morada", "morada", "NOUN"),
    ],
)
def test_the_target_is_read_in_its_sentence(analyse, sentence, target, lemma, upos):
    reading = analyse(sentence, target).reading
    assert (reading.lemma, reading.upos) == (lemma, upos)


def test_a_name_is_recognised_but_a_first_word_is_not_one(analyse):
    assert analyse("Vive en Buenos Aires con María Morada.", "Morada").is_name
    assert not analyse("Vetusta era la casa.", "Vetusta").is_name


def test_an_unknown_phrase_narrows_to_its_hardest_word(analyse):
    context = analyse("Vivía en una casa vetusta.", "casa vetusta")
    assert context.word == "vetusta"
    assert context.as_written(Candidate("vieja", "viejo", "lexicon")) == "casa vieja"


@pytest.mark.parametrize("word", ["caza", "vetumta"])
def test_another_word_is_not_taken_for_a_misspelling(analyse, word):
    assert not analyse(f"Dijo {word} ayer.", word).known
