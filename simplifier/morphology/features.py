"""Universal Dependencies features, and the cell of a verb's paradigm that they name."""

from collections.abc import Mapping

from simplifier.messages import UserError

Features = Mapping[str, str]
# A tense, and a slot in it: 0-5 for the persons, or 0-3 for a participle's gender and number.
Cell = tuple[str, int]

AGREEMENTS = (("Masc", "Sing"), ("Fem", "Sing"), ("Masc", "Plur"), ("Fem", "Plur"))
_FINITE = {
    "Pres": {"Mood": "Ind", "Tense": "Pres"},
    "Imp": {"Mood": "Ind", "Tense": "Imp"},
    "Past": {"Mood": "Ind", "Tense": "Past"},
    "Fut": {"Mood": "Ind", "Tense": "Fut"},
    "Cnd": {"Mood": "Cnd"},
    "SubPres": {"Mood": "Sub", "Tense": "Pres"},
    "SubRa": {"Mood": "Sub", "Tense": "Imp"},
    "SubSe": {"Mood": "Sub", "Tense": "Imp", "Variant": "Se"},
    "SubFut": {"Mood": "Sub", "Tense": "Fut"},
    "Command": {"Mood": "Imp"},
}
CELLS: tuple[Cell, ...] = (
    ("Inf", 0),
    ("Ger", 0),
    *(("Part", slot) for slot in range(4)),
    *((tense, slot) for tense in _FINITE for slot in range(6) if (tense, slot) != ("Command", 0)),
)


def parse_features(text: str) -> dict[str, str]:
    """Read "Gender=Fem|Number=Plur"; "_" and the empty string mean no features."""
    features = {}
    for item in text.split("|"):
        if item.strip() in ("", "_"):
            continue
        name, _, value = (part.strip() for part in item.partition("="))
        if not name or not value:
            raise UserError(
                "“%(feature)s” is not a feature. Write features like Gender=Fem|Number=Plur.",
                feature=item,
            )
        features[name] = value
    return features


def normalised(features: Features) -> dict[str, str]:
    """Names and values in one letter case, so that number=plur counts."""
    return {name.capitalize(): value.capitalize() for name, value in features.items()}


def cell_of(features: Features) -> Cell:
    """The cell that normalised features name. The default is the third person of the present."""
    form, mood, tense = features.get("Verbform"), features.get("Mood"), features.get("Tense")
    plural = features.get("Number") == "Plur"
    if form == "Part" or (
        not form and "Gender" in features and not mood and "Person" not in features
    ):
        return "Part", 2 * plural + (features.get("Gender") == "Fem")
    if form in ("Inf", "Ger"):
        return form, 0
    if not (mood or tense or "Person" in features):
        return "Inf", 0
    person = {"1": 0, "2": 1, "3": 2}.get(features.get("Person", ""), 1 if mood == "Imp" else 2)
    slot = 3 * plural + person
    if mood == "Imp":
        return "Command", slot
    if mood == "Cnd" or tense == "Cnd":
        return "Cnd", slot
    if mood == "Sub" and tense in ("Imp", "Past", "Pqp"):
        return "SubSe" if features.get("Variant") == "Se" else "SubRa", slot
    if mood == "Sub":
        return "SubFut" if tense == "Fut" else "SubPres", slot
    if tense == "Pqp":
        return "SubRa", slot
    return tense if tense in ("Imp", "Past", "Fut") else "Pres", slot


def features_of(cell: Cell) -> dict[str, str]:
    """The features that name a cell."""
    tense, slot = cell
    if tense == "Part":
        gender, number = AGREEMENTS[slot]
        return {"Gender": gender, "Number": number, "Tense": "Past", "VerbForm": "Part"}
    if tense not in _FINITE:
        return {"VerbForm": tense}
    number = "Plur" if slot > 2 else "Sing"
    return {**_FINITE[tense], "Number": number, "Person": str(slot % 3 + 1), "VerbForm": "Fin"}
