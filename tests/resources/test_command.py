import argparse

import pytest

from simplifier.commands.resources import register
from simplifier.messages import UserError
from simplifier.resources.ngrams import NgramTable


def run(*words):
    parser = argparse.ArgumentParser()
    register(parser.add_subparsers())
    args = parser.parse_args(["resources", *map(str, words)])
    args.run(args)


def test_added_resources_are_listed_until_removed(write, capsys):
    def states():
        run("list")
        return {row.split()[0]: row.split()[2] for row in capsys.readouterr().out.splitlines()}

    run("add-vectors", "mine", write("a.vec", "a 1 2\n"))
    run("install", "en-simplewiki", "--file", write("freqs.txt", "a 1\n"))
    expected = {"mine": "installed", "en-simplewiki": "installed", "es-conha19": "shipped"}
    assert expected.items() <= states().items()
    run("remove", "mine")
    assert "mine" not in states()


def test_a_name_in_use_needs_replace(write):
    text = write("a.txt", "la casa y la casa")
    run("add-ngrams", "mine", text)
    with pytest.raises(UserError, match="--replace"):
        run("add-ngrams", "mine", text)
    run("add-ngrams", "mine", text, "--replace", "--order", 2, "--min-count", 2)
    assert len(NgramTable.load("mine")) == 3  # la, casa, la casa
    with pytest.raises(UserError, match="reserved"):
        run("add-ngrams", "es-tagger", text)


@pytest.mark.parametrize("action", ["add-vectors", "add-ngrams"])
def test_a_missing_file_is_named(action, tmp_path):
    with pytest.raises(UserError, match="absent.txt"):
        run(action, "mine", tmp_path / "absent.txt")
