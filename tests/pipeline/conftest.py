"""A small lexicon and vectors of our own, so that each module is tested on known values."""

import numpy as np
import pytest

from simplifier.lexicon.index import Lexicon
from simplifier.pipeline.analyse import SpanishAnalyser
from simplifier.pipeline.space import Space
from simplifier.resources.vectors import Vectors
from simplifier.text import make_instance

ENTRIES = """
abdicar | v | dejar de ser rey: renunciar +a, dejar
acogedor | adj | que hace sentir bien: cómodo, agradable
carecer | v | +de no tener algo: necesitar, prescindir +de
casa | nf
colosal | adj | muy grande: grande, enorme, bueno
efecto | nm
efecto adverso | nm | daño que causa una medicina: efecto malo, daño
en aras de | link | para lograr: por, a favor de
forjar | v
forjarse | v
hábil | adj | que lo hace bien: capaz, inhábil, cojonudo@vulg
jactarse | v | +de hablar bien de uno mismo: presumir +de, alabarse +de
labrar | v | trabajar la tierra: cultivar
labrarse | v | conseguir con esfuerzo: forjarse, conseguir
letrado | nv | persona que defiende en un juicio: abogado, jurista
abogado | nv
llevar | v
llevar a cabo | v | hacer algo: hacer, realizar
morada | nf | lugar donde se vive: casa, hogar
morado | adj | de color violeta: violeta
partir | v | salir de un lugar: irse, salir
raudo | adj | muy rápido: rápido, a toda prisa
viejo | adj
vetusto | adj | muy viejo: viejo, antiguo
vivienda | nf
""".strip()


@pytest.fixture(scope="session")
def lexicon():
    return Lexicon(ENTRIES)


@pytest.fixture(scope="session")
def analyse(lexicon):
    analyser = SpanishAnalyser(lexicon)

    def context(sentence, target):
        instance = make_instance(sentence, target)
        return analyser.context(instance, analyser.tag([instance.sentence])[0])

    return context


@pytest.fixture
def space_of():
    def make(rows):
        matrix = np.array(list(rows.values()), np.float32)
        return Space(Vectors(list(rows), matrix / np.linalg.norm(matrix, axis=1, keepdims=True)))

    return make
