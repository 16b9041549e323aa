from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier import formats
from simplifier.formats import semeval
from simplifier.messages import UserError
from simplifier.text import make_instance
from tests.ranking.samples import CONTEXTS, GOLD, SUBSTITUTIONS


def read(contexts=CONTEXTS, substitutions=SUBSTITUTIONS, gold=GOLD, encoding="utf-8"):
    return semeval.read(
        *(text and text.encode(encoding) for text in (contexts, substitutions, gold))
    )


def joined(lines):
    return "".join(lines).encode()


def test_files_pair_by_position_with_entities_decoded_and_repeats_dropped():
    first, second = read().strict()
    assert first.sentence == 'She said "we purchased the café & it is ours .'
    assert first.options == ("purchase", "buy", "procure")
    assert (second.start, second.gold) == (26, ("big", "vast = enormous"))


def test_the_files_are_told_apart_in_any_order():
    for files in permutations(text.encode() for text in (CONTEXTS, SUBSTITUTIONS, GOLD)):
        assert semeval.read_files(files).strict() == read().strict()


@pytest.mark.parametrize(
    "changes",
    [
        {"encoding": "utf-16"},
        {"encoding": "utf-8-sig"},
        {"contexts": "\n" + CONTEXTS.replace("&eacute;", "é"), "encoding": "cp1252"},
        {"substitutions": SUBSTITUTIONS.replace(";", "\t").replace("\n", "\r\n\r\n")},
        {"gold": "My rankings\n" + GOLD.upper().replace(", ", ",")},
    ],
)
def test_files_as_people_save_them_read_the_same(changes):
    assert read(**changes).strict() == read().strict()


def test_gold_alone_gives_the_options_without_its_order():
    assert read(substitutions=None).strict()[1].options == ("big", "enormous", "vast")


@pytest.mark.parametrize(
    "changes, cause",
    [
        ({"substitutions": "a;b;\n"}, "Lines of substitutions: 1. Instances: 2"),
        ({"gold": GOLD.replace("{big}", "{large}")}, "Line 2: In the rankings: “large” is not"),
        ({"gold": GOLD.replace("{big}", "{big")}, "Line 2: In the rankings: A line of"),
        ({"substitutions": "a = b;c\nd;e", "gold": None}, "“a = b” cannot be ranked"),
        ({"contexts": CONTEXTS.replace("</corpus>", "")}, "not well-formed"),
        ({"contexts": CONTEXTS.replace("<head>vast</head>", "vast")}, "Line 8: A context needs"),
        ({"substitutions": None, "gold": None}, "need their substitutions"),
    ],
)
def test_a_fault_is_named(changes, cause):
    with pytest.raises(UserError, match=cause):
        read(**changes).strict()


def test_no_dtd_is_loaded_and_own_entities_are_refused(tmp_path):
    (dtd := tmp_path / "own.dtd").write_text('<!ENTITY own "text">')
    using = CONTEXTS.replace("ours", "&own;")
    with pytest.raises(UserError, match="not well-formed"):
        read(using.replace("lexsub.dtd", str(dtd)))
    with pytest.raises(UserError, match="declares entities"):
        read(using.replace('SYSTEM "lexsub.dtd"', f"[{dtd.read_text()}]"))


@pytest.mark.parametrize("layout", formats.LAYOUTS)
def test_rankings_come_back_from_every_export_layout(layout):
    instances = read().strict()
    data = joined(formats.write(layout, ((i, i.gold) for i in instances), "candidates"))
    assert semeval.read_predictions(data, instances) == [list(i.gold) for i in instances]


def test_the_test_set_is_read_whole(shared):
    files = (path.read_bytes() for path in (shared / "data/semeval2012/test").iterdir())
    assert len(semeval.read_files(files).strict()) == 1710


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.text("ab <>&\"'ñ😀"),
    st.lists(st.text("abñ'-", min_size=1), min_size=1, max_size=5, unique=True),
)
def test_what_is_written_is_read_back(text, words):
    item = replace(make_instance(f"{text} word {text}", "word"), options=tuple(words))
    item = replace(item, gold=(" = ".join(words[:2]), *words[2:]))
    files = [semeval.write_contexts([item]), semeval.write_substitutions([item])]
    files.append(semeval.write_rankings([item.gold]))
    assert semeval.read_files(map(joined, files)).strict() == [item]
