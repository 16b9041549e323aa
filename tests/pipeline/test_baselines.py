import pytest

from simplifier import api
from simplifier.pipeline.generators.thesaurus import ThesaurusSynonyms
from simplifier.recipes import lm_missing
from simplifier.resources.thesaurus import Thesaurus
from simplifier.text import make_instance

MODEL = {"model": "google-bert/bert-base-multilingual-cased"}


@pytest.mark.parametrize(("near", "word"), [("techo", "casa"), ("color", "violeta")])
def test_the_thesaurus_sense_follows_the_sentence(analyse, space_of, near, word):
    space = space_of({"casa": [1, 0], "techo": [1, 0], "violeta": [0, 1], "color": [0, 1]})
    generator = ThesaurusSynonyms(Thesaurus({"morada": [["casa"], ["violeta"]]}, {}), space)
    found = generator.generate(analyse(f"El {near} de su morada.", "morada"), [])
    assert [candidate.word for candidate in found] == [word]


@pytest.mark.skipif(bool(lm_missing()), reason="the optional lm extra is not installed")
def test_lsbert_gives_the_same_words_alone_and_in_a_batch():
    instances = [
        make_instance("Los vecinos viven en una vivienda antigua junto al río.", "vivienda"),
        make_instance("Va a comenzar.", "comenzar"),
    ]
    together = [result.words for result in api.simplify_all(instances, "lsbert", MODEL)]
    assert together == [next(api.simplify_all([i], "lsbert", MODEL)).words for i in instances]
    assert "casa" in together[0][:3] and "vivienda" not in together[0]
