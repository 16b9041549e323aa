import pytest

from simplifier.morphology import inflect, parse_features

MOODS = {
    "present": "Mood=Ind|Tense=Pres",
    "past": "Mood=Ind|Tense=Past",
    "imperfect": "Mood=Ind|Tense=Imp",
    "future": "Mood=Ind|Tense=Fut",
    "conditional": "Mood=Cnd",
    "subjunctive": "Mood=Sub|Tense=Pres",
    "ra": "Mood=Sub|Tense=Imp",
    "se": "Mood=Sub|Tense=Imp|Variant=Se",
    "re": "Mood=Sub|Tense=Fut",
}
PREFIXED = """copiar:copia despreciar:desprecia interrogar:interroga presentar:presenta
    pretender:pretende destronar:destrona conjugar:conjuga reenviar:reenvía errar:yerra
    recalentar:recalienta actuar:actúa aislar:aísla tuitear:tuitea arrepentirse:arrepiente
    """
PARADIGMS = """
cantar present canto cantas canta cantamos cantáis cantan
ir imperfect iba ibas iba íbamos ibais iban
oír future oiré oirás oirá oiremos oiréis oirán
rehacer conditional reharía reharías reharía reharíamos reharíais reharían
rehacer past rehíce rehiciste rehízo rehicimos rehicisteis rehicieron
prever present preveo prevés prevé prevemos prevéis prevén
traducir past traduje tradujiste tradujo tradujimos tradujisteis tradujeron
reír past reí reíste rio reímos reísteis rieron
sonreír subjunctive sonría sonrías sonría sonriamos sonriáis sonrían
huir present huyo huyes huye huimos huis huyen
argüir past argüí argüiste arguyó argüimos argüisteis arguyeron
ceñir past ceñí ceñiste ciñó ceñimos ceñisteis ciñeron
guiar past guie guiaste guio guiamos guiasteis guiaron
dormir subjunctive duerma duermas duerma durmamos durmáis duerman
seguir subjunctive siga sigas siga sigamos sigáis sigan
avergonzar subjunctive avergüence avergüences avergüence avergoncemos avergoncéis avergüencen
averiguar subjunctive averigüe averigües averigüe averigüemos averigüéis averigüen
adquirir subjunctive adquiera adquieras adquiera adquiramos adquiráis adquieran
oler present huelo hueles huele olemos oléis huelen
cocer present cuezo cueces cuece cocemos cocéis cuecen
prohibir present prohíbo prohíbes prohíbe prohibimos prohibís prohíben
leer ra leyera leyeras leyera leyéramos leyerais leyeran
decir se dijese dijeses dijese dijésemos dijeseis dijesen
ser re fuere fueres fuere fuéremos fuereis fueren
"""


@pytest.mark.parametrize("line", PARADIGMS.strip().splitlines())
def test_paradigm(line):
    lemma, tense, *forms = line.split()
    persons = [f"Number={number}|Person={n}" for number in ("Sing", "Plur") for n in "123"]
    assert [
        inflect(lemma, "VERB", parse_features(f"{MOODS[tense]}|{person}")) for person in persons
    ] == forms


@pytest.mark.parametrize(
    "pair",
    PREFIXED.split(),
)
def test_stem_changes_follow_real_prefixes_only(pair):
    lemma, form = pair.split(":")
    assert inflect(lemma, "VERB", parse_features("Mood=Ind|Tense=Pres|Person=3")) == form


@pytest.mark.parametrize(
    ("lemma", "features", "clitics", "form"),
    [
        ("forjar", "VerbForm=Inf", "se", "forjarse"),
        ("forjarse", "VerbForm=Inf", "", "forjar"),
        ("reírse", "VerbForm=Inf", "se", "reírse"),
        ("dar", "VerbForm=Ger", "se lo", "dándoselo"),
        ("sentar", "Mood=Imp|Person=2|Number=Plur", "os", "sentaos"),
        ("vestir", "Mood=Imp|Person=2|Number=Plur", "os", "vestíos"),
        ("ir", "Mood=Imp|Person=1|Number=Plur", "nos", "vámonos"),
        ("mantener", "Mood=Imp|Person=2|Number=Sing", "", "mantén"),
        ("mantener", "Mood=Imp|Person=2|Number=Sing", "lo", "mantenlo"),
        ("resolver", "VerbForm=Part|Gender=Fem|Number=Plur", "", "resueltas"),
        ("corromper", "VerbForm=Part", "", "corrompido"),
        ("caer", "VerbForm=Part", "", "caído"),
        ("darse cuenta", "VerbForm=Ger", "se", "dándose cuenta"),
        ("darse cuenta", "Mood=Ind|Tense=Past|Person=3", "se", "se dio cuenta"),
        ("no tener", "Mood=Imp|Person=2|Number=Sing", "", "no tengas"),
        ("llevar a cabo", "VerbForm=Part|Gender=Fem", "", "llevada a cabo"),
        ("quedar claro", "Mood=Ind|Person=3|Number=Plur", "", "quedan claros"),
        ("hacerse cargo", "Mood=Ind|Person=3|Number=Plur", "", "hacen cargo"),
        ("hacer daño", "Mood=Ind|Person=3|Number=Plur", "", "hacen daño"),
        ("pasarlo bien", "Mood=Ind|Person=3|Number=Plur", "", "lo pasan bien"),
        ("haber", "Mood=Ind|Person=3|Number=Sing", "", "hay"),
    ],
)
def test_pronouns_participles_and_phrases(lemma, features, clitics, form):
    assert inflect(lemma, "VERB", parse_features(features), clitics.split()) == form
