"""Confirming, changing and commenting on an instance's category."""

from typing import Any

from lessweb.analysis.models import Review
from lessweb.core import wording
from lessweb.datasets.models import GoldVersion
from lessweb.runs.models import Run
from simplifier.evaluation.categories import CATEGORIES, CAUSES
from simplifier.messages import UserError
from simplifier.text import normalise

OWN = "own:"  # Before the name of a category that a reviewer made up.
LONGEST_NAME = 60
LONGEST_COMMENT = 2000


def choices(run: Run) -> dict[str, str]:
    """The categories that a reviewer can give, with those made anywhere in the project."""
    made = Review.objects.filter(
        run__dataset__project=run.dataset.project_id, category__startswith=OWN
    )
    own = made.order_by("category").values_list("category", flat=True).distinct()
    fixed = {key: wording.say(name) for key, name in CATEGORIES.items() if key != "no-gold"}
    return fixed | {key: key.removeprefix(OWN) for key in own}


def add(
    run: Run,
    gold: GoldVersion,
    position: int,
    user: Any,
    category: str = "",
    cause: str = "",
    comment: str = "",
    new_category: str = "",
) -> Review:
    """`new_category` is a name, and replaces `category`. With neither, this is a comment."""
    known, name = choices(run), " ".join(normalise(new_category).split())
    if len(name) > LONGEST_NAME or len(comment) > LONGEST_COMMENT:
        raise UserError("The name or the comment is too long.")
    if name:
        same = (key for key, text in known.items() if text.casefold() == name.casefold())
        category = next(same, OWN + name)
    elif category and category not in known:
        raise UserError("There is no such category.")
    if cause not in CAUSES:
        raise UserError("There is no such category.")
    if not (category or comment.strip()):
        raise UserError("Write a comment first.")
    if gold.dataset_id != run.dataset_id or not gold.entries.filter(position=position).exists():
        raise UserError("This instance has no gold, so it has no category.")
    return run.reviews.create(
        gold=gold,
        position=position,
        user=user,
        category=category,
        cause=cause if category else "",
        comment=comment.strip(),
    )


def decisions(run: Run, gold: GoldVersion) -> dict[int, tuple[str, str]]:
    """The latest category and cause at each reviewed position."""
    found = run.reviews.filter(gold=gold).exclude(category="")
    rows = found.values_list("position", "category", "cause")
    return {position: (category, cause) for position, category, cause in rows}
