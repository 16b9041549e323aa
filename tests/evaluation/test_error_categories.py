import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier import formats
from simplifier.evaluation import categories, slices
from simplifier.evaluation.errors import KEPT, Finding, Sorter
from simplifier.instances import Instance


def sort(target, gold, words, upos="", language="es", weights=None, **more):
    instance = Instance(f"{target}.", target, 0, tuple(gold))
    return Sorter(language, weights or {}).sort(instance, words, upos, **more)


def trace(candidates, dropped=(), combiner="rank-sum", known=True):
    """A candidate is its word, its lemma, and a number for each of two modules."""
    listed = [
        {"word": word, "lemma": lemma, "source": "vectors", "ranks": numbers, "values": numbers}
        for word, lemma, numbers in candidates
    ]
    fields = {"known": known, "combiner": combiner, "modules": ["wss", "wf"], "dropped": dropped}
    return fields | {"candidates": listed}


@pytest.mark.parametrize(
    ("target", "upos", "gold", "first", "category"),
    [
        ("morada", "NOUN", "casa", "casa", "right"),
        ("morada", "NOUN", "casa", "morada", "unchanged"),
        ("morada", "NOUN", "casa", "casas", "wrong-form"),
        ("remitió", "VERB", "mandó", "mando", "wrong-form"),
        ("remitió", "VERB", "dio", "dar", "wrong-form"),
        ("erguirse", "VERB", "levantarse", "levantar", "missing-pronoun"),
        ("irguiéndose", "VERB", "levantándose", "levantando", "missing-pronoun"),
        ("remitírselo", "VERB", "mandárselo", "mandarlo", "missing-pronoun"),
        ("partió", "VERB", "se marchó", "marchó", "missing-pronoun"),
        ("partir", "VERB", "salir", "salirse", "extra-pronoun"),
        ("erguirse", "VERB", "levantarse", "levantó", "wrong-form"),
        ("canes", "NOUN", "perritos", "perros", "diminutive"),
        ("morada", "NOUN", "casa", "casita", "diminutive"),
        ("tonada", "NOUN", "cancion", "canción", "spelling"),
        ("morada", "NOUN", "Casa", "casa", "spelling"),
        ("testa", "NOUN", "cabesa", "cabeza", "spelling"),
        ("testa", "NOUN", "cabzea", "cabeza", "spelling"),
        ("morada", "NOUN", "casa", "vivir", "wrong-class"),
        ("casa", "NOUN", "hogar", "domicilio", "harder"),
        ("morada", "NOUN", "casa", "hogar", "unjudged"),
        # Look-alikes that are other words.
        ("morada", "NOUN", "casa", "caza", "unjudged"),
        ("morada", "NOUN", "casa", "casar", "wrong-class"),
        ("porción", "NOUN", "parte", "par", "unjudged"),
        ("exhausto", "ADJ", "débil", "cansado", "unjudged"),
    ],
)
def test_the_first_candidate_is_sorted(target, upos, gold, first, category):
    assert sort(target, [gold], [first, "otro"], upos).category == category


def test_no_output_is_told_from_a_failure_and_from_no_gold():
    for words in (None, [], ["morada"]):
        assert sort("morada", ["casa"], words).category == "no-candidates"
    assert sort("morada", ["casa"], [], failed=True) == Finding("failed")
    assert sort("morada", [], ["casa"]) == Finding("no-gold")


def test_other_languages_get_what_needs_no_spanish():
    assert sort("abodes", ["houses"], ["house"], language="en").category == "wrong-form"
    assert sort("home", ["house"], ["domicile"], language="en").category == "harder"
    assert sort("abc", ["def"], ["ghi"], language="und").category == "unjudged"


def test_imported_output_gets_the_causes_that_need_no_trace():
    assert sort("morada", ["casa"], ["hogar", "casa"]) == Finding(
        "unjudged", "", "ranked-low", "casa"
    )
    assert sort("morada", ["casa"], ["hogar"]).cause == "not-listed"
    assert categories.stage("unjudged", "not-listed") == "unknown"


@pytest.mark.parametrize(
    ("combiner", "winner", "loser", "weights", "module"),
    [
        ("rank-sum", [1, 1], [2, 5], {}, "wf"),
        ("rank-sum", [1, 1], [2, 5], {"wss": 10}, "wss"),
        ("value-sum", [3.0, 0.5], [1.0, 0.9], {}, "wss"),
        ("value-sum", [1.0, 0.5], [1.0, None], {}, "wf"),
        ("rank-sum", [1, 1], [1, 1], {}, ""),
        ("value-sum", [None, None], [1.0, 1.0], {}, KEPT),
    ],
)
def test_the_module_that_gave_the_winner_its_lead_is_named(
    combiner, winner, loser, weights, module
):
    made = trace([("hogar", "hogar", winner), ("casa", "casa", loser)], combiner=combiner)
    found = sort("morada", ["casa"], ["hogar", "casa"], weights=weights, trace=made)
    assert (found.cause, found.culprit) == ("ranked-low", module)


@pytest.mark.parametrize(
    ("more", "dropped", "known", "expected", "stage"),
    [
        ([], [], True, ("never-generated", ""), "generation"),
        ([], [], False, ("unknown-target", ""), "resources"),
        ([], [["casas", "casa", "repeat"]], True, ("filtered", "repeat"), "filtering"),
        ([], [["casa", "casa", "opposite"]], True, ("filtered", "opposite"), "filtering"),
        ([("casa", "casa", [2, 2])], [], True, ("other-form", ""), "inflection"),
    ],
)
def test_the_trace_tells_where_gold_was_lost(more, dropped, known, expected, stage):
    candidates = [("hogares", "hogar", [1, 1]), *more]
    words = [word for word, _, _ in candidates]
    found = sort("moradas", ["casas"], words, "NOUN", trace=trace(candidates, dropped, known=known))
    assert (found.cause, found.culprit) == expected
    assert categories.stage(found.category, found.cause) == stage


WORDS = st.text("aeiosrlmndtá -.ñS", min_size=1, max_size=9).filter(str.strip)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(WORDS, st.lists(WORDS, min_size=1, max_size=3), st.lists(WORDS, max_size=3))
def test_any_words_get_a_category_and_only_a_gold_word_is_right(target, gold, words):
    found = sort(target, gold, words, "VERB")
    assert found.category in categories.AUTOMATIC
    assert (found.category == "right") == bool(words and words[0] in gold and words[0] != target)
    assert {found.near, found.lost} <= {"", *gold}


def test_the_papers_own_examples_are_sorted_as_it_sorts_them(shared):
    folder = shared / "data/tsar2022"
    instances = formats.read_instances((folder / "es_dev_gold.tsv").read_bytes()).strict()
    output = formats.read_predictions((folder / "es_dev_outputs/less.tsv").read_bytes(), instances)
    rows = zip(instances, output, slices.word_classes(instances, "es"), strict=True)
    found = {row[0].target: Sorter("es").sort(*row) for row in rows}
    assert (found["labrarse"].category, found["labrarse"].near) == ("missing-pronoun", "forjarse")
    assert (found["caseríos"].category, found["caseríos"].near) == ("diminutive", "pueblitos")


def test_slices_follow_the_target_and_the_votes():
    def names(target, gold, upos, language="es"):
        groups = slices.groups(Instance(target, target, 0, tuple(gold)), upos, language)
        return [str(s[1][at]) for s, at in zip(slices.SLICES.values(), groups, strict=True)]

    assert names("casa", "aab", "NOUN") == [
        "Nouns",
        "Common (4 or more)",
        "Up to 6 letters",
        "Half or more",
    ]
    assert names("a b", "a", "", "und") == [
        "Not known",
        "Not known",
        "Several words",
        "Fewer than 3 votes",
    ]
    assert names("abcdefg", "abcde", "ADP") == [
        "Other classes",
        "Very rare (Zipf under 2)",
        "7 to 9 letters",
        "Under a quarter",
    ]
    sentence = "Habló lentamente de la cura."
    pair = [Instance(sentence, word, sentence.index(word)) for word in ("lentamente", "cura")]
    assert slices.word_classes(pair, "es") == ["ADV", "NOUN"]
