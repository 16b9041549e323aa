import pytest

from simplifier.pipeline.filters import Guard
from simplifier.pipeline.generators.lexicon import LexiconSubstitutes
from simplifier.pipeline.inflect import Inflector
from simplifier.pipeline.system import System


@pytest.fixture
def offered(analyse, lexicon):
    system = System(
        None, [LexiconSubstitutes(lexicon)], [Inflector(lexicon), Guard(lexicon)], [], None
    )

    def words(sentence, target):
        context = analyse(sentence, target)
        kept = [candidate for candidate in system.candidates(context) if not candidate.dropped]
        return {context.as_written(candidate): candidate.misfits for candidate in kept}

    return words


@pytest.mark.parametrize(
    ("sentence", "target", "word", "misfits"),
    [
        ("Quiso labrarse un futuro.", "labrarse", "forjarse", ()),
        ("Quiso labrarse un futuro.", "labrarse", "conseguir", ()),
        ("Quiero labrarme un futuro.", "labrarme", "forjarme", ()),
        ("Hay que labrarla pronto.", "labrarla", "cultivarla", ()),
        ("Partimos al amanecer.", "Partimos", "Nos vamos", ()),
        ("El tren ha partido ya.", "partido", "ido", ("pronoun",)),
        ("Se jactaba de su dinero.", "jactaba", "presumía", ("pronoun",)),
        ("Se jactaba de su dinero.", "jactaba", "alababa", ()),
        ("Carecen de agua.", "Carecen", "Necesitan", ("preposition",)),
        ("Carecen de agua.", "Carecen de", "Necesitan", ()),
        ("Carecen del permiso.", "Carecen del", "Necesitan el", ()),
        ("Carecen del permiso.", "Carecen del", "Prescinden del", ()),
        ("Cedió en aras del bien.", "en aras del", "por el", ()),
        ("Cedió en aras del bien.", "en aras del", "a favor del", ()),
        ("Habla de sus colosales y altas torres.", "colosales", "buenas", ()),
        ("El rey abdicó la corona.", "abdicó", "renunció a", ()),
        ("El rey abdicó.", "abdicó", "renunció", ()),
        ("Habló con las letradas.", "letradas", "abogadas", ()),
        ("Entró en la morada.", "morada", "hogar", ("gender",)),
        ("Entró en su morada.", "morada", "hogar", ()),
        ("Son unas obras colosales.", "colosales", "buenas", ()),
        ("La torre del puerto es colosal.", "colosal", "buena", ()),
        ("Hizo un colosal esfuerzo.", "colosal", "gran", ()),
        ("UNA CASA VETUSTA", "VETUSTA", "VIEJA", ()),
        ("Salió raudamente.", "raudamente", "rápidamente", ()),
        ("Las obras se llevaron a cabo.", "llevaron a cabo", "hicieron", ()),
        ("No tiene efectos adversos.", "efectos adversos", "efectos malos", ()),
    ],
)
def test_a_substitute_takes_the_targets_place(offered, sentence, target, word, misfits):
    assert offered(sentence, target)[word] == misfits


def test_opposites_and_offensive_words_are_never_offered(offered):
    assert list(offered("Es muy hábil.", "hábil")) == ["capaz"]
