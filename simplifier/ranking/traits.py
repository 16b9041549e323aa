"""The ways in which readers differ about words. A profile has a weight for each."""

import re
from functools import cache, lru_cache

from simplifier.messages import Message
from simplifier.morphology import strip_accents
from simplifier.pipeline.scorers.wf import zipf
from simplifier.ranking.features import parts

#: What a positive weight says of the reader, and what a negative one says.
TRAITS = {
    "frequent": (
        Message("Rare words are harder than for most readers."),
        Message("How common a word is matters less than for most readers."),
    ),
    "short": (
        Message("Long words are harder than for most readers."),
        Message("Long words are less of a problem than for most readers."),
    ),
    "phrase": (
        Message("A phrase of several words is easier than for most readers."),
        Message("A single word is easier than a phrase, more so than for most readers."),
    ),
    "cognate": (
        Message("Words that look alike in Spanish and English are easier."),
        Message("Words that look alike in Spanish and English are harder."),
    ),
    "clusters": (
        Message("Groups of consonants are less of a problem than for most readers."),
        Message("Words with groups of consonants are harder."),
    ),
    "derived": (
        Message("Words with endings like -tion or -ity are easier than for most readers."),
        Message("Words with endings like -tion or -ity are harder."),
    ),
}

_OTHER_LANGUAGE = {"es": "en", "en": "es"}
_COGNATE_WORDS = 15_000
_SHORTEST_STEM = 4
_RESPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in [
        (r"(mente|ly)$|(?<=...)e?s$", ""),
        (r"(dad|ty)$", "t"),
        (r"ous?$|oso$|osa$", "os"),
        (r"(?<=....)(ar|er|ir|ate|a|e|o)$", ""),
        (r"ti(?=[oa])", "ci"),
        (r"^es(?=[ptc])", "s"),
        ("ph", "f"),
        ("th", "t"),
        ("y", "i"),
        (r"(.)\1", r"\1"),
    ]
]
_CLUSTER = re.compile(r"[b-df-hj-np-tv-xzñ]{2,}")
_ONE_SOUND = re.compile(r"([b-df-hj-np-tv-xz])\1|[cstp]h|ck")
_DERIVED = re.compile(
    r"\w{3}([cst]i[oó]n|mi?ento?|dad|ity|ness|[ae]nc(ia|e)|ismo?|eza|tud|mente|ly|ble)(e?s)?\b"
)


def _stem(word: str) -> str:
    """One spelling for "estructura" and "structure"."""
    word = strip_accents(word)
    for pattern, spelling in _RESPELLINGS:
        word = pattern.sub(spelling, word)
    return word


@cache
def _stems(language: str) -> frozenset[str]:
    """Of the language's common words, but not of those that it only quotes from the other."""
    import wordfreq

    own, other = (
        wordfreq.get_frequency_dict(code, "small") for code in (language, _OTHER_LANGUAGE[language])
    )
    common = wordfreq.top_n_list(language, _COGNATE_WORDS, wordlist="small")
    stems = (_stem(word) for word in common if 5 * own[word] > other.get(word, 0))
    return frozenset(stem for stem in stems if len(stem) >= _SHORTEST_STEM)


@lru_cache(maxsize=100_000)
def traits(word: str, language: str) -> tuple[float, ...]:
    """A folded word's values, in the order of TRAITS. Two synonyms often differ by about 1."""
    words = parts(word)
    longest = max(words, key=len)
    return (
        zipf(word, language) - 4,
        (7 - min(len(longest), 20)) / 3,
        1.5 * (len(word.split()) > 1),
        1.5 * (_stem(longest) in _stems(_OTHER_LANGUAGE[language])),
        min(len(_CLUSTER.findall(_ONE_SOUND.sub("k", longest))), 4) - 1,
        1.5 * bool(_DERIVED.search(word)),
    )
