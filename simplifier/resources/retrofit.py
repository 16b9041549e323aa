"""The default vectors: the tagger's, drawn toward each word's substitutes in the lexicon.

This is retrofitting (Faruqui et al. 2015). The tagger's 500,000 words share 20,000 vectors, so a
rare word starts with a poor one, and takes most of its meaning from its substitutes.
"""

from pathlib import Path

import numpy as np
from scipy import sparse

from simplifier.lexicon.index import Lexicon, plain_verb
from simplifier.resources.vectors import Vectors

ROUNDS = 3
OWN_WEIGHT, SHARED_WEIGHT = 0.6, 0.1
SENSE_DECAY, PLACE_DECAY, GENERAL_WEIGHT, BACKWARD_WEIGHT = 0.4, 0.8, 0.5, 0.8
CLASSES = ("NOUN", "VERB", "ADJ", "ADV", "ADP")
CLASS_WEIGHT = 0.5
COMMON_WEIGHT, COMMON_ZIPF = 0.7, 5.0


def build(folder: Path, tagger: Path, lexicon: Lexicon) -> None:
    words = sorted({lemma for lemma, _ in lexicon.keys()})  # noqa: SIM118
    number = {word: row for row, word in enumerate(words)}
    start, trust = _tagger_vectors(tagger, words)
    links, classes = _graph(lexicon, number)
    vectors = start
    for _ in range(ROUNDS):
        vectors = _unit(trust[:, None] * start + links @ vectors)
    # A few more dimensions hold the part of speech, so that a word's neighbours share it.
    vectors = np.hstack(
        [vectors, CLASS_WEIGHT * _unit(classes) * np.linalg.norm(vectors, axis=1)[:, None]]
    )
    # And one holds how common it is, so that rare words and phrases do not crowd out the others.
    Vectors.save(folder, words, np.column_stack([_unit(vectors), _commonness(words)]))


def _commonness(words: list[str]) -> np.ndarray:
    import wordfreq

    frequencies = wordfreq.get_frequency_dict("es", "best")
    zipfs = np.log10([frequencies.get(word, 1e-9) for word in words], dtype=np.float32) + 9
    return COMMON_WEIGHT * np.minimum(zipfs / COMMON_ZIPF, 1)


def _unit(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)


def _tagger_vectors(tagger: Path, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Centred unit vectors, and how far each is trusted. A row's first key is its owner."""
    from spacy.strings import StringStore
    from spacy.vectors import Vectors as SpacyVectors

    table = SpacyVectors().from_disk(tagger / "vocab", exclude=["strings"])
    owners: dict[int, int] = {}
    for key, row in table.key2row.items():
        owners.setdefault(row, key)
    data = _unit(np.asarray(table.data))
    data = _unit(data - data.mean(axis=0))
    start = np.zeros((len(words), data.shape[1]), np.float32)
    trust = np.zeros(len(words), np.float32)
    for place, key in enumerate(map(StringStore().add, words)):
        if (row := table.key2row.get(key)) is not None:
            start[place] = data[row]
            trust[place] = OWN_WEIGHT if owners[row] == key else SHARED_WEIGHT
    return start, trust


def _graph(lexicon: Lexicon, number: dict[str, int]) -> tuple[sparse.csr_array, np.ndarray]:
    classes = np.zeros((len(number), len(CLASSES)), np.float32)
    edges = []
    for lemma, upos in lexicon.keys():  # noqa: SIM118
        row = number[lemma]
        classes[row, CLASSES.index(upos)] = 1
        for entry in lexicon.entries(lemma, upos):
            for order, sense in enumerate(entry.senses):
                for place, substitute in enumerate(sense.substitutes):
                    if (column := number.get(plain_verb(substitute.lemma))) is not None:
                        weight = SENSE_DECAY**order * PLACE_DECAY**place
                        edges.append((weight * GENERAL_WEIGHT**substitute.general, row, column))
    weights, rows, columns = np.array(edges, np.float32).T
    shape = len(number), len(number)
    forward = sparse.csr_array((weights, (rows.astype(int), columns.astype(int))), shape=shape)
    return _rows_to_one(forward) + BACKWARD_WEIGHT * _rows_to_one(forward.T.tocsr()), classes


def _rows_to_one(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / np.maximum(matrix.sum(axis=1), 1)) @ matrix
