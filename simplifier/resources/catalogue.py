"""What can be installed by name: its pinned address, licence and credit."""

import io
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from simplifier.messages import UserError
from simplifier.resources import store
from simplifier.resources.download import download, unpack_conda_package

_GITHUB = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Entry:
    name: str
    kind: str
    title: str
    credit: str
    licence: str
    source: str  # a URL, or a conda package as CHANNEL::SPEC
    sha256: str | None
    convert: Callable[[Path, Path], None]  # from what was fetched, into the resource's folder


@dataclass(frozen=True)
class Dataset:
    title: str
    language: str
    credit: str
    licence: str
    url: str
    sha256: str


def _tagger(source: Path, folder: Path) -> None:
    configs = sorted(source.rglob("config.cfg")) if source.is_dir() else []
    models = [config.parent for config in configs if config.with_name("meta.json").is_file()]
    if len(models) != 1:
        raise UserError("%(path)s is not a folder with one unpacked spaCy model.", path=source)
    shutil.copytree(models[0], folder, dirs_exist_ok=True)


def _thesaurus(source: Path, folder: Path) -> None:
    from simplifier.resources import thesaurus

    thesaurus.convert(source, folder)


def _vectors(source: Path, folder: Path) -> None:
    from simplifier.resources import vectors

    vectors.convert(source, folder)


def _word_counts(source: Path, folder: Path) -> None:
    from simplifier.resources import ngram_builder, ngram_sources

    ngram_builder.build(folder, ngram_sources.from_paths([source], order=1, layout="counts"))


_ENTRIES = [
    Entry(
        "es-tagger",
        "tagger",
        "spaCy es_core_news_md 3.8.0",
        "Explosion",
        "GPL-3.0",
        "conda-forge::spacy-model-es_core_news_md ==3.8.0",
        "d9326356f53a8dc9c140d7475989ccf737dc1e66748ad22fe51ea8f64fa26037",
        _tagger,
    ),
    Entry(
        "es-thesaurus",
        "thesaurus",
        "OpenThesaurus-es (MyThes)",
        "OpenThesaurus-es, RLA-ES",
        "LGPL-2.1",
        f"{_GITHUB}/sbosio/rla-es/6b99f6f9b9371d8a78301e3330f962a44707da73"
        "/sinonimos/palabras/th_es_v2.dat",
        "ee0b7ad7dfede636aa5d5509cbbcbab59bef4cb8cbdff01f9528b15bd139b889",
        _thesaurus,
    ),
    Entry(
        "fasttext-es",
        "vectors",
        "FastText cc.es.300",
        "Grave et al. 2018",
        "CC BY-SA 3.0",
        "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.es.300.vec.gz",
        None,
        _vectors,
    ),
    Entry(
        "en-simplewiki",
        "ngrams",
        "Simple English Wikipedia word counts",
        "Simple English Wikipedia contributors, pgombar/tar",
        "CC BY-SA",
        f"{_GITHUB}/pgombar/tar/e7b07d8a6b5ae65dea87f0a4c4250749e6a56d22/simple_wiki/freqs.txt",
        "7d90b31e3674beb7ae301cc75b78bd9087ac800e026110f45ee28ac0516e5709",
        _word_counts,
    ),
]
CATALOGUE = {entry.name: entry for entry in _ENTRIES}


def _tsar(language: str, sha256: str) -> Dataset:
    return Dataset(
        f"TSAR-2022 ({language})",
        language,
        "Saggion et al. 2022",
        "CC BY-NC-SA 4.0",
        f"{_GITHUB}/LaSTUS-TALN-UPF/TSAR-2022-Shared-Task/089c2669380696425d6d088ee3534155997d5dcb"
        f"/datasets/test/tsar2022_{language}_test_gold.tsv",
        sha256,
    )


DATASETS = {
    "alexsis": Dataset(
        "ALEXSIS",
        "es",
        "Ferrés and Saggion 2022",
        "CC BY-NC-SA 4.0",
        f"{_GITHUB}/LaSTUS-TALN-UPF/ALEXSIS/d395fbdf2ac46813cf457e16d516a78405f1fdce"
        "/ALEXSIS_v1.0.tsv",
        "3d4d481af3bfef10f591b072485b431981cbceb8b1df6c69a4b002bfd9d47c36",
    ),
    "tsar-es": _tsar("es", "ce6ebab652566f7beaa93007205fdb65e63f9702fa3d4d122aadb6d679f712d0"),
    "tsar-en": _tsar("en", "57390b78a3e5adc6967865455b8b652e06a1809e62331899fcbef21660bbfaa9"),
    "tsar-pt": _tsar("pt", "83139b7ac1c3f30c3a3d98dabfc64743f66cfa68dc6e2eacdfe5ad5724cfd611"),
}


def entry(name: str) -> Entry:
    if name not in CATALOGUE:
        raise UserError(
            "There is no resource named “%(name)s”. To see those there are, run: "
            "simplifier resources list",
            name=name,
        )
    return CATALOGUE[name]


def install(name: str, file: Path | None = None, *, replace: bool = False) -> store.Resource:
    """Install an entry from its pinned source or, given `file`, from a local copy."""
    chosen = entry(name)

    def build(folder: Path) -> None:
        # Beside the folder, because the system's temporary space may be too small for vectors.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            chosen.convert(file or _fetch(chosen, Path(scratch)), folder)

    return store.install(
        name,
        chosen.kind,
        build,
        source=file.name if file else chosen.source,
        licence=chosen.licence,
        credit=chosen.credit,
        replace=replace,
    )


def fetch_dataset(key: str) -> bytes:
    if key not in DATASETS:
        raise UserError("There is no published dataset named “%(name)s”.", name=key)
    content = io.BytesIO()
    download(DATASETS[key].url, content, DATASETS[key].sha256)
    return content.getvalue()


def _fetch(chosen: Entry, scratch: Path) -> Path:
    channel, _, spec = chosen.source.partition("::")
    if spec and chosen.sha256:
        unpack_conda_package(channel, spec, chosen.sha256, scratch)
        return scratch
    path = scratch / chosen.source.rpartition("/")[2]
    with path.open("wb") as out:
        download(chosen.source, out, chosen.sha256)
    return path
