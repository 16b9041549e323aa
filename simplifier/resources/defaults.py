"""The resources that the default system needs. They are fetched or built when first wanted."""

import sys
from importlib.metadata import version
from pathlib import Path

from simplifier.lexicon import index
from simplifier.resources import catalogue, store

TAGGER = "es-tagger"
VECTORS = "es-default"
THESAURUS = "es-thesaurus"
_DEBIAN_THESAURUS = Path("/usr/share/mythes/th_es_ES_v2.dat")
_METHOD = 2  # Raise it when retrofit.py changes, so that installations build again.


def ensure(name: str, kind: str) -> store.Resource:
    if name == THESAURUS and not store.find(name) and _DEBIAN_THESAURUS.is_file():
        return catalogue.install(name, _DEBIAN_THESAURUS)
    if name in (TAGGER, THESAURUS):
        return store.ensure(name)
    return _vectors() if name == VECTORS else store.get(name, kind)


def ensure_all() -> None:
    _vectors()


def fingerprints(*names: str) -> dict[str, str]:
    """For a signature: those resources, the lexicon and the word frequencies."""
    found = {name: store.get(name).fingerprint[:16] for name in names}
    return found | {"lexicon": index.shipped().fingerprint[:16], "wordfreq": version("wordfreq")}


def _vectors() -> store.Resource:
    """Built again whenever the lexicon or the tagger has changed."""
    tagger, lexicon = store.ensure(TAGGER), index.shipped()
    source = f"retrofit {_METHOD} of {tagger.fingerprint[:12]} to {lexicon.fingerprint[:12]}"
    if (built := store.find(VECTORS)) and built.source == source:
        return built
    from simplifier.resources import retrofit

    print(f"Building {VECTORS}, the default word vectors...", file=sys.stderr, flush=True)
    return store.install(
        VECTORS,
        "vectors",
        lambda folder: retrofit.build(folder, tagger.path, lexicon),
        source=source,
        licence=tagger.licence,
        credit=f"{tagger.credit}, fitted to the model-written lexicon",
        replace=True,
    )
