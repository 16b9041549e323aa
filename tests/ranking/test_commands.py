import json

import pytest

from tests.ranking.samples import FILES, GOLD


@pytest.fixture
def files(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.fixture
def rank(command, files):
    given = ("--contexts", files / "contexts.xml", "--substitutions", files / "substitutions")
    return lambda *more: command("rank", *given, *more)


@pytest.fixture
def evaluate(command, files):
    def run(text):
        (files / "out").write_text(text)
        given = ("--gold", files / "gold", "--predictions", files / "out")
        return command("evaluate-ranking", *given, "--json")

    return run


def test_the_default_ranker_needs_no_download_and_its_output_is_scored(rank, evaluate, files):
    printed = rank().stdout
    assert printed.startswith("Sentence 1 rankings: {buy} {purchase} {procure}\n")
    assert json.loads(evaluate(printed).stdout) == {"kappa": pytest.approx(0.71, abs=0.01)}
    assert not list(files.glob("resources/*"))


def test_a_profile_file_changes_the_order(rank, files):
    (files / "profile").write_text('{"language": "en", "hard": ["Buy", "purchase"]}')
    assert "1 rankings: {procure}" in rank("--profile", files / "profile").stdout


def test_a_system_for_another_task_or_language_is_refused(rank):
    assert "Use: simplifier simplify" in rank("--system", "less").stderr
    assert "does not support" in rank("--system", "annlor-context", "--language", "es").stderr


def test_predictions_out_of_step_with_gold_are_refused(evaluate):
    first, second = GOLD.splitlines(keepends=True)
    assert "same order" in evaluate(second + first).stderr
    assert "Lines of rankings: 1. Instances: 2" in evaluate(first).stderr


def test_missing_words_are_reported_and_cost_points(evaluate):
    done = evaluate(GOLD.replace(" {procure}", ""))
    assert "lack words" in done.stderr
    assert json.loads(done.stdout)["kappa"] < 1
