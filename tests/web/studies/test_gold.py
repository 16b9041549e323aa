import csv
import io
import json
import re

import pytest
from django.urls import reverse

from lessweb.datasets import storage
from lessweb.jobs import queue
from lessweb.runs import scoring
from lessweb.studies import (
    adjudication,
    building,
    exports,
    gold,
    judgments,
    people,
    progress,
    report,
)
from simplifier import formats
from simplifier.formats import semeval
from simplifier.messages import UserError


def wrote(*words):
    return lambda unit: {"words": list(words)}


def judged(*good):
    def answer(unit):
        three = {w: {"meaning": True, "grammar": True, "simpler": w in good} for w in unit.words}
        return {"verdicts": three}

    return answer


def stored(version):
    return [each for each in storage.all_instances(version.dataset, version) if each.gold]


def exported(version, layout):
    return "".join(exports.gold_lines(version, layout)).encode()


def test_review_merges_spellings_and_rejects_words(make_study, answer_all):
    study = make_study("suggest", per_item=5)
    for words in (["reunion", "reunión"], ["reunion"], ["Reunión, cosa"], ["reunión"], []):
        answer_all(study, wrote(*words))
    unit = study.units.get(index=0)
    assert adjudication.likely_spellings(adjudication.words_of(unit)) == {"reunion": "reunión"}
    adjudication.decide(unit, {"reunion": {"merge": "reunión"}, "cosa": "reject"})
    assert stored(gold.freeze(study))[0].gold == ("reunión",) * 4 + ("exiguo",)
    with pytest.raises(UserError, match="circle"):
        adjudication.decide(unit, {"reunión": {"merge": "reunion"}})


def test_the_queue_has_the_worst_first_and_takes_back_a_newly_answered_item(make_study, answer_all):
    study = make_study("rate")
    for steps in ((1, 1, 1), (2, 5, 1)):
        answer_all(study, [{"difficulty": step} for step in steps])
    adjudication.decide(study.units.get(index=2), {})
    assert [unit.index for unit in adjudication.queue(study)] == [1, 0]
    answer_all(study, lambda _: {"difficulty": 1})
    assert adjudication.queue(study).count() == 3


def test_gold_comes_from_everyone_a_group_or_a_person(make_study, answer_all, project):
    study = make_study("suggest", asks_background=True)
    answer_all(study, wrote("uno"), reader_group="dyslexia")
    second, third = answer_all(study, wrote("dos")), answer_all(study, wrote("tres"))
    people.set_excluded(third, True)
    assert stored(gold.freeze(study))[0].gold == ("dos", "uno")
    assert stored(gold.freeze(study, reader_group="dyslexia"))[0].gold == ("uno",)
    assert stored(gold.freeze(study, participant=second))[0].gold == ("dos",)
    found = list(judgments.current_judgments(project, reader_group="dyslexia"))
    assert [(j.instance.target, j.answer) for j in found][0] == ("exiguo", {"words": ["uno"]})
    assert len(found) == 3


@pytest.mark.parametrize("layout", ["alexsis", "tsar", "jsonl"])
def test_gold_rescores_a_run_and_imports_back_unchanged(make_study, answer_all, runs, layout):
    study = make_study("suggest")
    answer_all(study, wrote("pequeño", 'el "otro"', "=1+1", "1,5"))
    version = gold.freeze(study)
    assert scoring.score_of(runs[0], version).totals["acc@1"] == pytest.approx(1 / 3)
    assert formats.read_instances(exported(version, layout)).strict() == stored(version)


def test_rankings_become_a_ranking_dataset_and_import_back(make_study, answer_all, dataset):
    study = make_study("rank", depth=1)
    for first in (["pequeño", "parco", "exiguo"], ["parco", "pequeño", "exiguo"]):
        answer_all(study, lambda u, first=first: {"ranking": list(u.words) if u.index else first})
    version, again = gold.freeze(study), gold.freeze(study)
    assert (version.dataset.task, again.dataset, dataset.golds.count()) == (
        "rank",
        version.dataset,
        1,
    )
    assert stored(version)[0].gold == ("parco = pequeño", "exiguo")
    files = [exported(version, layout) for layout in exports.GOLD_LAYOUTS["rank"]]
    assert semeval.read_files(files).strict() == stored(version)

    direct = building.create_study(version.dataset, "rank", "Otra vez")
    answer_all(direct, lambda unit: {"ranking": list(unit.words)})
    assert gold.freeze(direct).dataset == version.dataset


def test_verdicts_follow_the_majority_until_a_reviewer_decides(dataset, answer_all):
    study = building.create_judge_study(dataset, "x", {2: ["dará", "pasará", "irá"]})
    answer_all(study, judged("dará", "pasará"))
    answer_all(study, judged("dará"))

    def accepted():
        return {word: v.accepted for (_, word), v in judgments.verdicts(study).items()}

    assert accepted() == {"dará": True, "pasará": None, "irá": False}
    adjudication.decide(study.units.get(), {"pasará": "accept", "dará": "reject"})
    assert accepted() == {"dará": False, "pasará": True, "irá": False}
    assert [(each.target, each.gold) for each in stored(gold.freeze(study))] == [
        ("remitirá", ("pasará",))
    ]


def test_judge_scores_each_system_with_an_interval(make_study, answer_all):
    study = make_study("judge")
    answer_all(study, judged("pequeño", "dará"))
    alfa, beta = (system["scores"] for system in report.compute(study)["systems"])
    assert (alfa["simpler"][0], beta["simpler"][0]) == pytest.approx((2 / 3, 1 / 3))
    assert alfa["meaning"] == pytest.approx([1, 0.4385, 1], abs=1e-4)  # Wilson's, for 3 of 3.


def test_compare_leaves_out_equal_sentences_and_credits_the_right_system(make_study, answer_all):
    study = make_study("compare")
    answer_all(study, [{"better": "parco"}, {"better": None}])
    scores = {s["name"]: s["scores"]["points"][0] for s in report.compute(study)["systems"]}
    assert (study.left_out, scores) == (1, {"sistema-alfa": 0.25, "sistema-beta": 0.75})


def test_a_large_study_is_reported_and_frozen_by_a_worker(make_study, answer_all, monkeypatch):
    monkeypatch.setattr(report, "INLINE_PAIRS", 0)
    monkeypatch.setattr(gold, "INLINE_JUDGMENTS", 0)
    study = make_study("suggest")
    for words in (["a"], ["a", "b"]):
        answer_all(study, wrote(*words))
    study.refresh_from_db()
    assert (report.latest(study), gold.freeze_soon(study)) == ((None, False), None)
    queue.drain()
    data, current = report.latest(study)
    assert (data["overall"]["value"], current, study.freezes.get().judgments) == (0.5, True, 6)


def test_exports_have_the_dashboards_count_and_safe_cells(make_study, answer_all, reviewer):
    study = make_study("suggest", asks_background=True)
    people.set_excluded(answer_all(study, wrote("=cmd()"), region="Chiloé"), True)
    answer_all(study, wrote("bien"))
    totals = progress.totals(study)
    texts = [
        reviewer.get(reverse("export-judgments", args=[study.pk, layout])).getvalue().decode()
        for layout in ("csv", "jsonl")
    ]
    table, lines = list(csv.DictReader(io.StringIO(texts[0]))), texts[1].splitlines()
    assert len(table) == len(lines) == totals["judgments"] == 6
    assert sum(json.loads(line)["counted"] for line in lines) == totals["counted"] == 3
    assert not any(cell.startswith("=") for row in table for cell in row.values())
    assert "Chiloé" not in "".join(texts)


@pytest.mark.parametrize("task", ["suggest", "rank", "judge", "compare", "rate"])
def test_every_page_works_in_spanish_with_none_one_and_two_people(
    make_study, answer_all, owner, task
):
    study = make_study(task)
    answers = {
        "suggest": wrote("<b>algo</b>"),
        "rank": lambda unit: {"ranking": [" = ".join(unit.words)]},
        "judge": judged(),
        "compare": lambda unit: {"better": None},
        "rate": lambda unit: {"difficulty": 2},
    }
    names = ("study", "study-items", "study-queue", "study-results", "study-gold", "study-settings")
    pages = [reverse(name, args=[study.pk]) for name in names]
    pages += [reverse(n, args=[study.units.first().pk]) for n in ("study-review", "study-known")]
    for _ in range(3):
        for page in pages:
            response = owner.get(page, headers={"Accept-Language": "es"})
            assert response.status_code == 200
            assert not re.search(r"\bnan\b|\bnone\b<|<b>algo", response.text, re.IGNORECASE)
        answer_all(study, answers[task])
    undefined = (
        "no se distingue del azar" in owner.get(pages[3], headers={"Accept-Language": "es"}).text
    )
    assert undefined == (task != "suggest")
