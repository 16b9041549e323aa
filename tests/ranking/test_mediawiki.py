import bz2
from html import escape

import pytest

from simplifier import systems
from simplifier.instances import Instance
from simplifier.resources.ngrams import NgramTable

ARTICLE = """{{Infobox animal|name=boxed}}
'''Cats''' are [[Mammal|small animals]].<ref>noted</ref> Cats hunt [[mouse]]s.
[[File:Cat.jpg|thumb|pictured [[cat]]]]
== Food ==
Cats look for food {{convert|3|kg}} daily. <!-- commented -->
{| class="wikitable"
| tabled
|}
[[Category:Pets]] [[Kategorie:Tiere]] [[fr:Chat]] [https://example.org linked]"""


def page(text, namespace=0, more=""):
    revision = f"<revision><comment>edited</comment><text>{escape(text)}</text></revision>"
    return f"<page><title>titled</title><ns>{namespace}</ns>{more}{revision}</page>\n"


DUMP = (
    '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">\n'
    '<siteinfo><namespaces><namespace key="14">Kategorie</namespace></namespaces></siteinfo>\n'
    + page(ARTICLE)
    + page("talked", 1)
    + page("#REDIRECT [[redirected]]", more='<redirect title="Cat"/>')
    + "</mediawiki>\n"
)


@pytest.fixture
def build(command, tmp_path):
    def run(*options, dump=DUMP):
        (path := tmp_path / "dump.xml.bz2").write_bytes(bz2.compress(dump.encode()))
        return command("resources", "add-ngrams", "wiki", path, *options)

    return run


def ranked(options, **settings):
    system = systems.load("annlor-simple", {"ngrams": "wiki", **settings})
    return next(system.simplify([Instance("We seek it.", "seek", 3, options=options)])).words


def test_only_the_prose_of_articles_is_counted(build):
    assert build().returncode == 0
    table = NgramTable.load("wiki")
    assert (table.count("cats"), table.count("are", "small", "animals")) == (3, 1)
    absent = "boxed noted pictured tabled commented talked redirected edited titled pets tiere chat"
    assert [word for word in [*absent.split(), "mammal", "example"] if table.count(word)] == []
    assert table.count("food", "daily") == 0


def test_annlor_simple_looks_up_phrases_and_ties_what_it_has_not_seen(build):
    build()
    options = ("seek", "look for", "hunt", "cats", "pursue")
    assert ranked(options) == ["cats", "look for = hunt", "seek = pursue"]
    assert ranked(options, order=1) == ["cats", "hunt", "seek = look for = pursue"]


def test_a_lemmatised_table_counts_every_form_of_a_word(build):
    build("--lemmatise", "en")
    assert ranked(("dog", "cat", "small animals")) == ["cat", "small animals", "dog"]


def test_a_dump_that_is_cut_short_installs_nothing(build, tmp_path):
    assert "not a whole MediaWiki dump" in build(dump=DUMP[:-40]).stderr
    assert not (tmp_path / "resources/wiki").exists()
