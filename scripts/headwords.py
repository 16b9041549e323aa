"""Pick the lexicon's single-word headwords by rule, commonest first.

    python scripts/headwords.py             every headword, one a line
    python scripts/headwords.py --missing   only those that the lexicon lacks
    python scripts/headwords.py --unread    common forms that the lexicon still cannot read

A headword is the lemma of a word in wordfreq's Spanish list. It passes Hunspell in lower case,
which leaves names out; Hunspell lacks many American and technical words, so a longer word that
simplemma's dictionary has in lower case passes too. It needs `hunspell` and its Spanish dictionary.
"""

import argparse
import re
import subprocess
from collections import defaultdict

import simplemma
import wordfreq

WORD = re.compile(r"[a-záéíóúüñ]{3,}")
CLITICS = re.compile(r"(.+(?:[aeiáéí]r|[aeáé]ndo))(?:me|te|se|nos|os|l[aeo]s?){1,2}")
RAREST_UNREAD = 4e-8
NOISE = re.compile(r"(it|ísim)[oa]s?$|(.)\2\2|[kw]|ja?j")
INFINITIVE = ("ar", "er", "ir", "ír")


def hunspell_stems(words: list[str]) -> dict[str, set[str]]:
    """Map each correctly spelt word to its stems. Misspelt words are left out."""
    output = subprocess.run(
        ["hunspell", "-d", "es_ES", "-i", "utf-8", "-s"],
        input="\n".join(words),
        capture_output=True,
        encoding="utf-8",
        check=True,
        env={"LC_ALL": "C.UTF-8", "PATH": "/usr/bin:/usr/local/bin:/opt/homebrew/bin"},
    ).stdout
    stems = defaultdict(set)
    for line in output.splitlines():
        word, _, stem = line.partition(" ")
        if stem:
            stems[word].add(stem)
    return stems


def well_spelt(words: list[str]) -> dict[str, set[str]]:
    stems = hunspell_stems(words)
    known = [
        word
        for word in words
        if word not in stems
        and len(word) >= 6
        and simplemma.is_known(word, lang="es")
        and simplemma.lemmatize(word, lang="es").islower()
    ]
    names = hunspell_stems([word.capitalize() for word in known])
    return stems | {word: set() for word in known if word.capitalize() not in names}


def pick() -> list[str]:
    frequencies = wordfreq.get_frequency_dict("es", "large")
    stems = well_spelt([form for form in frequencies if WORD.fullmatch(form)])
    totals: dict[str, float] = defaultdict(float)
    for form, own_stems in stems.items():
        if simplemma.is_known(form, lang="es"):
            lemmas = {simplemma.lemmatize(form, lang="es")}
        else:
            lemmas = {form} if form.endswith("mente") else set(own_stems)
        # The lemmatiser gives one reading, so it hides nouns that look like a verb form (acopio).
        if form in own_stems and not is_verb_form_only(form, lemmas):
            lemmas.add(form)
        if is_adjectival_participle(form, lemmas, frequencies):
            lemmas.add(form)
        for lemma in lemmas:
            totals[lemma] += frequencies[form]
    spelt = well_spelt([lemma for lemma in totals if WORD.fullmatch(lemma)])
    words = [word for word in spelt if not is_inflected(word, spelt)]
    return sorted(words, key=lambda word: (-totals[word], word))


def is_adjectival_participle(form: str, lemmas: set[str], frequencies: dict[str, float]) -> bool:
    """A participle three times as common as its infinitive lives its own life (acaudalado)."""
    return form.endswith(("ado", "ido")) and all(
        frequencies[form] > 3 * frequencies.get(lemma, 0) for lemma in lemmas
    )


def is_inflected(word: str, words: dict[str, set[str]]) -> bool:
    """Superlatives and verbs with attached pronouns, which the lemmatiser lets through."""
    match = CLITICS.fullmatch(word)
    verb = match[1].translate(str.maketrans("áéí", "aei")) if match else ""
    return word.endswith("ísimo") or verb.endswith("ndo") or (len(verb) > 2 and verb in words)


def is_verb_form_only(form: str, lemmas: set[str]) -> bool:
    """Hunspell lists irregular verb forms as stems. A noun or adjective has a plural too."""
    if form in lemmas or not any(lemma.endswith(INFINITIVE) for lemma in lemmas):
        return False
    return not form.endswith(("o", "a", "e")) or not wordfreq.word_frequency(form + "s", "es")


def unread() -> list[str]:
    """Both dictionaries lack some real words (nipón, preventa). They are among these forms, with
    many more names and misspellings, which a writer leaves out."""
    from simplifier.lexicon import index
    from simplifier.morphology import strip_accents
    from simplifier.pipeline.target import word_readings

    spanish, *others = (wordfreq.get_frequency_dict(c, "large") for c in ("es", "en", "it", "fr"))
    commonest: dict[str, str] = {}  # Of the spellings that differ only in accents.
    for form in sorted(spanish, key=lambda form: -spanish[form]):
        if spanish[form] >= RAREST_UNREAD and len(form) > 4 and WORD.fullmatch(form):
            commonest.setdefault(strip_accents(form), form)
    forms = [
        form
        for form in commonest.values()
        if all(3 * other.get(form, 0) < spanish[form] for other in others)
        and not NOISE.search(form)
        and not word_readings(form, index.shipped())
    ]
    spelt, names = hunspell_stems(forms), hunspell_stems([form.capitalize() for form in forms])
    return [form for form in forms if form in spelt or form.capitalize() not in names]


def main() -> None:
    parser = argparse.ArgumentParser(description="Pick the lexicon's headwords.")
    parser.add_argument("--missing", action="store_true")
    parser.add_argument("--unread", action="store_true")
    args = parser.parse_args()
    words = unread() if args.unread else pick()
    if args.missing:
        from simplifier.lexicon import source

        written = {entry.headword for entry in source.read_all()}
        words = [word for word in words if not {word, word + "se"} & written]
    print("\n".join(words))


if __name__ == "__main__":
    main()
