import pytest

from tests.writing import sentences


def test_98_percent_of_the_sentences_come_out_as_expected():
    assert len(sentences.cases()) >= 300
    assert len(sentences.failures()) <= 0.02 * len(sentences.cases()), sentences.failures()


def test_a_miss_is_a_refusal_and_never_a_wrong_sentence():
    assert [miss for miss in sentences.failures() if miss[1] != sentences.REFUSED] == []


@pytest.mark.parametrize(
    "line",
    [
        "Salió {de\nla [morada]>del\nhogar}. | morada nf > hogar",
        "Vio  {la\t[morada]  antigua>el\thogar  antiguo} 🏠👩‍👧. | morada nf > hogar",
        "Vio {la\xa0[morada]>el\xa0hogar}. | morada nf > hogar",
        "Mando\u0301 {la [notificacio\u0301n]>el aviso} ra\u0301pido. | notificación nf > aviso",
        "Vio {la [mo\u00adra\u00adda]>el hogar}. | morada nf > hogar",
        "Ayer {[llevó a\r\ncabo] el>hizo\r\nel} plan. | llevar a cabo v > hacer",
        "- {Se [jacta]>Presume} de todo. | jactarse v +de > presumir +de",
        "Lo hizo {[en pro de] El>a favor de El} Salvador. | en pro de link > a favor de",
    ],
)
def test_spacing_and_odd_characters_around_a_change_stay(line):
    case = sentences.parse(line)
    assert sentences.result(case) == case.expected


@pytest.mark.parametrize(
    "line",
    [
        "Los [fumadores] tosen. | fumador nv > persona que fuma",
        "España [participará] en la encuesta. | participar v +en > tener sitio",
        "Ana se lo [reprochaba]. | reprocharse v > lamentar",
        "El [espeso] líquido cae. | espesar v > cuajar",
        "El técnico [deberá] jugar. | deber v +a > explicar +por",
        "[No obstante], puede reclamar. | no obstante adv > pero",
    ],
)
def test_a_substitute_that_rules_cannot_fit_is_refused(line):
    assert sentences.result(sentences.parse(line)) == sentences.REFUSED
