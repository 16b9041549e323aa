"""What the words around the target say about it."""

from collections.abc import Iterable

from simplifier import morphology
from simplifier.lexicon.index import Lexicon
from simplifier.morphology import Reading
from simplifier.pipeline.parts import Context, Token

REFLEXIVES = ("se", "me", "te", "nos", "os")
_OBJECTS = ("le", "les", "lo", "la", "los", "las")
_ARTICLES = dict.fromkeys(("el", "los", "un", "unos", "del", "al"), "Masc")
_ARTICLES |= dict.fromkeys(("la", "las", "una", "unas"), "Fem")
CONTRACTIONS = {"del": "de", "al": "a"}


def reflexive_for(reading: Reading) -> str:
    """The pronoun that a pronominal verb takes in this person."""
    person = reading.features.get("Person"), reading.features.get("Number")
    table = {("1", "Sing"): "me", ("2", "Sing"): "te", ("1", "Plur"): "nos", ("2", "Plur"): "os"}
    return table.get(person, "se")  # type: ignore[arg-type]


def own_reflexive(reading: Reading) -> str:
    """The reflexive that is part of the target itself, if any."""
    first = reading.clitics[0] if reading.clitics else ""
    finite = "Person" in reading.features
    return first if first in ((reflexive_for(reading), "se") if finite else REFLEXIVES) else ""


def reflexive_before(context: Context, reading: Reading) -> Token | None:
    """The reflexive that goes with the target verb: "se jacta", "se le ha olvidado"."""
    finite = "Person" in reading.features
    for token in reversed(context.before[-4:]):
        word = token.text.lower()
        if word == "se" or (word in REFLEXIVES and (not finite or word == reflexive_for(reading))):
            return token
        helper = not finite and (token.upos == "AUX" or token.lemma in ("ir", "a", "estar"))
        if word not in _OBJECTS + REFLEXIVES and not helper:
            break
    return None


def preposition_after(context: Context) -> str:
    """The preposition that follows the target, past any adverb."""
    for token in context.after[:3]:
        if token.upos != "ADV":
            word = token.text.lower()
            return CONTRACTIONS.get(word, word) if token.upos == "ADP" else ""
    return ""


def object_follows(context: Context) -> bool:
    return bool(context.after) and context.after[0].upos in ("DET", "NOUN", "PROPN", "NUM")


def noun_follows(context: Context) -> bool:
    """Whether the target stands before its noun, where grande becomes gran."""
    before_noun = bool(context.after) and context.after[0].upos in ("NOUN", "PROPN")
    return before_noun and not _after_noun(context)


def _after_noun(context: Context) -> bool:
    return bool(context.before) and context.before[-1].upos == "NOUN"


def has_agreeing_words(context: Context) -> bool:
    """Whether a word beside the target noun shows its gender."""
    beside = [*context.before[-1:], *(token for token in context.after[:1] if token.upos == "ADJ")]
    return any(
        "Gender" in token.features or token.text in CONTRACTIONS
        for token in beside
        if token.upos in ("DET", "ADJ", "ADP")
    )


def gender_fit(context: Context, reading: Reading) -> float:
    """-1 if the article contradicts a noun's gender (el cólera, la cólera), else 0."""
    article = context.before[-1].text.lower() if context.before else ""
    shown, own = _ARTICLES.get(article), reading.features.get("Gender")
    if reading.upos != "NOUN" or not shown or not own or shown == own:
        return 0.0
    return 0.0 if morphology.starts_with_stressed_a(context.word.lower()) else -1.0


def class_fit(context: Context, reading: Reading) -> float:
    """From 0 to 1: how well the reading's part of speech suits the place."""
    tagged = {"AUX": "VERB", "PROPN": "NOUN"}.get(context.tokens[0].upos, context.tokens[0].upos)
    previous = context.before[-1] if context.before else Token("", 0)
    participle = reading.features.get("VerbForm") == "Part"
    if previous.lemma == "haber" and context.word.lower().endswith(("ado", "ido")):
        return float(participle)
    if previous.text.lower() in (*REFLEXIVES, "le", "les"):
        return float(reading.upos == "VERB" and not participle)
    if "Person" in reading.features and previous.upos in ("DET", "ADP") and tagged != "VERB":
        return 0.0
    if reading.upos == tagged or reading.features.get("Derived") == "adverb":
        return 1.0
    if participle and tagged == "ADJ":
        return 0.9 if previous.lemma == "ser" or preposition_after(context) == "por" else 0.7
    if reading.upos == "ADJ" and "VerbForm=Part" in context.tokens[0].features:
        return 0.5 if previous.lemma == "ser" else 0.8
    return 0.4 if {reading.upos, tagged} == {"NOUN", "ADJ"} else 0.1


def agreement(context: Context, reading: Reading, lexicon: Lexicon) -> dict[str, str]:
    """The reading's features, with the gender of the word that it agrees with."""
    number = reading.features.get("Number")
    for token in _controllers(context, reading):
        features = morphology.parse_features(token.features)
        if token.upos == "NOUN":
            known = [
                r for r in morphology.readings(token.text.lower(), lexicon.has) if r.upos == "NOUN"
            ]
            if len({r.features.get("Gender") for r in known}) == 1:
                features |= known[0].features
        if "Gender" in features and number in (None, features.get("Number", number)):
            return {
                name: features[name] for name in ("Gender", "Number") if name in features
            } | reading.features
    return reading.features


def _controllers(context: Context, reading: Reading) -> Iterable[Token]:
    """The words that the target may agree with, likeliest first."""
    if reading.upos == "NOUN":
        before = [token for token in context.before[-2:] if token.upos in ("DET", "ADJ", "ADP")]
        return [*before[::-1], *(token for token in context.after[:1] if token.upos == "ADJ")]
    nouns = [token for token in context.before if token.upos in ("NOUN", "PROPN", "PRON", "ADJ")]
    skipped = ("ADV", "CCONJ", "PUNCT")
    previous = next(
        (token for token in reversed(context.before) if token.upos not in skipped), None
    )
    if noun_follows(context):
        return [context.after[0], *context.before[-1:]]
    if [token.upos for token in context.after[:2]] == ["CCONJ", "ADJ"] and not _after_noun(context):
        return [*context.after[1:3], *context.before[-1:], *nouns[::-1]]
    if previous and previous.upos in ("AUX", "VERB"):
        return [*_subjects(context), *(t for t in context.after if t.upos == "NOUN")]
    if previous and previous.upos == "DET":
        return [previous]
    return [*nouns[::-1], *(token for token in context.after if token.upos == "NOUN")]


def _subjects(context: Context) -> Iterable[Token]:
    """Nouns before the verb, nearest first, that no preposition governs."""
    found, governed = [], False
    for token in context.before:
        if token.upos in ("NOUN", "PROPN") or token.text.lower() in (
            "él",
            "ella",
            "ellos",
            "ellas",
        ):
            found += [] if governed else [token]
        elif token.upos not in ("DET", "ADJ", "NUM"):
            governed = token.upos == "ADP"
    return found[::-1]
