import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from simplifier.messages import UserError
from simplifier.resources import store


def install(name, text, **options):
    return store.install(name, "vectors", lambda to: (to / "data").write_text(text), **options)


def test_resources_live_in_the_data_folder_unless_placed_elsewhere(monkeypatch, folder, tmp_path):
    monkeypatch.setenv("LESSWEB_DATA_DIR", str(tmp_path / "data"))
    assert store.resources_dir() == folder
    monkeypatch.delenv("SIMPLIFIER_RESOURCES")
    assert store.resources_dir() == tmp_path / "data" / "resources"


def test_the_fingerprint_follows_the_content_and_not_the_name():
    a, b, c = install("a", "one"), install("b", "one"), install("c", "two")
    assert a.fingerprint == b.fingerprint != c.fingerprint
    assert store.installed("vectors") == [a, b, c]
    assert a.size == 3


def test_an_interrupted_replacement_keeps_the_old_resource(folder):
    old = install("a", "one")

    def interrupted(to):
        (to / "data").write_text("half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.install("a", "vectors", interrupted, replace=True)
    assert list(folder.iterdir()) == [old.path]
    assert (old.path / "data").read_text() == "one"


def test_a_resource_is_replaced_only_on_request():
    old = install("a", "one")
    assert install("a", "two") == old
    assert (install("a", "two", replace=True).path / "data").read_text() == "two"


def test_racing_installs_end_with_the_same_resource(folder):
    all_building = threading.Barrier(4, timeout=10)

    def race(number):
        def build(to):
            (to / "data").write_text(str(number))
            all_building.wait()

        return store.install("a", "vectors", build)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(race, range(4))) == {store.get("a")}
    assert list(folder.iterdir()) == [folder / "a"]


def test_a_folder_of_the_users_is_not_overwritten(folder):
    (folder / "a").mkdir(parents=True)
    (folder / "a" / "notes").write_text("mine")
    with pytest.raises(UserError, match="in the way"):
        install("a", "one", replace=True)
    assert (folder / "a" / "notes").read_text() == "mine"


@pytest.mark.parametrize("name", ["", "..", "../a", "a/b", ".a", "a\n"])
def test_a_name_is_never_a_path(name):
    with pytest.raises(UserError, match="cannot name"):
        install(name, "one")
    with pytest.raises(UserError, match="not installed"):
        store.remove(name)


def test_errors_say_what_to_do():
    with pytest.raises(UserError, match="simplifier resources install es-tagger"):
        store.get("es-tagger")
    with pytest.raises(UserError, match="simplifier resources list"):
        store.ensure("nothing")
    with pytest.raises(UserError, match="kind ngrams"):
        store.get("es-conha19", "vectors")
    with pytest.raises(UserError, match="part of the program"):
        store.remove("es-conha19")
