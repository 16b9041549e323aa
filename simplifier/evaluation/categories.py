"""The names of error analysis: what the first candidate is, where gold was lost, whose fault.

Stored findings refer to AUTOMATIC and CAUSES by position, so add new names at the end.
"""

from simplifier.messages import Message

AUTOMATIC = {
    "no-gold": Message("No gold to compare with"),
    "right": Message("In gold"),
    "failed": Message("The system failed"),
    "no-candidates": Message("No candidates"),
    "unchanged": Message("Target left unchanged"),
    "wrong-form": Message("Right lemma in the wrong form"),
    "missing-pronoun": Message("Missing pronoun"),
    "extra-pronoun": Message("Extra pronoun"),
    "diminutive": Message("Diminutive variant of gold"),
    "spelling": Message("Spelling variant of gold"),
    "wrong-class": Message("Wrong part of speech"),
    "harder": Message("Harder than the target"),
    "unjudged": Message("Not in gold, not yet judged"),
}
JUDGED = {
    "accepted": Message("Not in gold, accepted in a study"),
    "rejected": Message("Not in gold, rejected in a study"),
}
BY_REVIEWERS = {
    "acceptable": Message("Acceptable, though not in gold"),
    "too-general": Message("Too general"),
    "meaning": Message("Changes the meaning"),
    "offensive": Message("Biased or offensive"),
}
CATEGORIES = AUTOMATIC | JUDGED | BY_REVIEWERS

CAUSES = {
    "": Message("Nowhere, or not known"),
    "unknown-target": Message("Target unknown to the resources"),
    "never-generated": Message("No gold word was generated"),
    "filtered": Message("A gold word was filtered out"),
    "other-form": Message("A gold word was generated in another form"),
    "ranked-low": Message("A gold word was ranked too low"),
    "not-listed": Message("No gold word is in the output"),
}
STAGES = {
    "resources": Message("Language resources"),
    "generation": Message("Generation"),
    "filtering": Message("Filtering"),
    "inflection": Message("Inflection"),
    "ranking": Message("Candidate ranking"),
    "gold": Message("Incomplete gold"),
    "unknown": Message("Cannot be told without a trace"),
}
_STAGE_OF_CATEGORY = {
    **dict.fromkeys(("no-gold", "right"), ""),
    **dict.fromkeys(("wrong-form", "missing-pronoun", "extra-pronoun"), "inflection"),
    **dict.fromkeys(("diminutive", "spelling", "accepted", "acceptable"), "gold"),
}
_STAGE_OF_CAUSE = {
    "unknown-target": "resources",
    "never-generated": "generation",
    "filtered": "filtering",
    "other-form": "inflection",
    "ranked-low": "ranking",
}


def stage(category: str, cause: str) -> str:
    """The stage at fault; empty if there is no fault."""
    return _STAGE_OF_CATEGORY.get(category, _STAGE_OF_CAUSE.get(cause, "unknown"))
