"""MG, morphological generation: puts a candidate in the form that the target's place needs."""

from simplifier import morphology
from simplifier.lexicon.index import Lexicon, is_pronominal
from simplifier.morphology import Reading
from simplifier.pipeline import surroundings
from simplifier.pipeline.parts import Candidate, Context
from simplifier.pipeline.scorers.wf import zipf


def _article_after(words: str) -> str:
    return "l" if words.rpartition(" ")[2] in ("a", "de") else " el"


class Inflector:
    """Also notes the candidate's `misfits`. One with no reading is left as it is."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def __call__(self, context: Context, candidate: Candidate) -> None:
        reading = candidate.reading
        if reading is None:
            return
        if reading.features.get("Derived") == "adverb":
            self._adverb(candidate)
        elif reading.upos in ("VERB", "AUX"):
            self._verb(context, candidate, reading)
        elif reading.upos == "NOUN":
            self._noun(context, candidate, reading)
        elif reading.upos == "ADJ":
            variant = "Short" if surroundings.noun_follows(context) else "Full"
            features = {**reading.features, "Variant": variant}
            candidate.word = morphology.inflect(candidate.lemma, "ADJ", features)
        if candidate.source == "lexicon":
            self._preposition(context, candidate, reading)

    def _adverb(self, candidate: Candidate) -> None:
        candidate.word = morphology.adverb_of(candidate.lemma)
        if " " in candidate.lemma or not zipf(candidate.word):
            candidate.dropped = "unattested"

    def _noun(self, context: Context, candidate: Candidate, reading: Reading) -> None:
        entry = candidate.origin.entry if candidate.source == "lexicon" else None
        own, wanted = self.lexicon.gender(candidate.lemma), reading.features.get("Gender")
        classes = {entry.word_class} if entry else set()
        # Only a person's gender passes to the substitute: "la morada" is not "la lugara".
        person = bool(classes & {"nv", "nc"}) or self.lexicon.gender(reading.lemma) is None
        follows = own is None or (person and self.lexicon.varies(candidate.lemma))
        gender = (wanted if person and follows else own) or "Masc"
        if not classes & {"nmp", "nfp"}:  # Their substitutes are written in the number they need.
            features = {"Number": reading.features.get("Number", "Sing")}
            features |= {"Gender": gender} if follows else {}
            candidate.word = morphology.inflect(candidate.lemma, "NOUN", features)
        if wanted and gender != wanted and surroundings.has_agreeing_words(context):
            candidate.misfits += ("gender",)

    def _verb(self, context: Context, candidate: Candidate, reading: Reading) -> None:
        clitics = list(reading.clitics)
        if candidate.source == "lexicon":
            was = is_pronominal(candidate.origin.entry.headword)
            now = is_pronominal(candidate.origin.substitute.lemma)
            attached = surroundings.own_reflexive(reading)
            outside = surroundings.reflexive_before(context, reading)
            if was and not now and attached:
                clitics.remove(attached)
            elif was and not now and outside:
                candidate.misfits += ("pronoun",)
            elif now and not attached and not outside:
                clitics.insert(0, surroundings.reflexive_for(reading))
                previous = context.before[-1] if context.before else None
                # The pronoun cannot go here in "ha partido" or "le partió".
                if previous and (
                    previous.lemma == "haber"
                    or "PrepCase=Npr" in previous.features
                    or "Case=Dat" in previous.features
                ):
                    candidate.misfits += ("pronoun",)
        candidate.word = morphology.inflect(candidate.lemma, "VERB", reading.features, clitics)

    def _preposition(self, context: Context, candidate: Candidate, reading: Reading) -> None:
        had, needs = candidate.origin.sense.preposition, candidate.origin.substitute.preposition
        follows = surroundings.preposition_after(context)
        own = context.frame[1].lower()  # The end of the target, which may be a preposition.
        if own == "l":
            candidate.ending = _article_after(candidate.word)
        elif had and own == f" {had}":
            candidate.ending = f" {needs}" if needs else ""
        elif had and had == surroundings.CONTRACTIONS.get(own.strip()):
            candidate.ending = f" {needs}".rstrip() + _article_after(needs)
        elif needs and not had and reading.upos == "VERB" and surroundings.object_follows(context):
            candidate.word += f" {needs}"
        elif had and follows == had != needs:
            candidate.misfits += ("preposition",)
