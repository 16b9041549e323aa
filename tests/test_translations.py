import re

from scripts import messages


def test_every_message_has_a_spanish_translation():
    assert messages.missing() == []


def test_files_agree_on_each_translation_and_keep_its_placeholders():
    def names(text):
        return set(re.findall(r"%\((\w+)\)", str(text)))

    found = messages.translations()
    assert {key: texts for key, texts in found.items() if len(set(texts)) > 1} == {}
    assert [key for key, texts in found.items() if names(key[0]) != names(texts[0])] == []
