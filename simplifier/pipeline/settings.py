"""What a user can change about a system."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from simplifier.messages import UserError

MAX_NEIGHBOURS = 200
MAX_WEIGHT = 100
WINDOWS = ("0/3", "3/0", "2/2", "3/3", "4/4")
ORDERS = (1, 2, 3)


@dataclass(frozen=True)
class Settings:
    """`weights` maps a module's name to its weight: 1 unless given, and 0 turns it off.

    `profile` is a reader's, as `ranking.profile.Profile.to_dict` gives it; any system takes one.
    For rankers: `order` is the longest n-gram to look up, and `window` is "left/right" in tokens.
    """

    vectors: str = "es-default"
    ngrams: str = "es-conha19"
    neighbours: int = 30
    model: str = "dccuchile/bert-base-spanish-wwm-cased"
    weights: dict[str, float] = field(default_factory=dict)
    profile: dict[str, Any] = field(default_factory=dict)
    language: str = "en"
    order: int = 3
    window: str = "4/4"

    def __post_init__(self) -> None:
        if not 1 <= self.neighbours <= MAX_NEIGHBOURS:
            raise UserError("The number of neighbours is from 1 to %(most)s.", most=MAX_NEIGHBOURS)
        if self.order not in ORDERS:
            raise UserError("The longest n-gram has 1, 2 or 3 words.")
        if self.window not in WINDOWS:
            raise UserError("The window is one of: %(windows)s.", windows=", ".join(WINDOWS))
        for weight in self.weights.values():
            number = isinstance(weight, int | float) and math.isfinite(weight)
            if not number or not 0 <= weight <= MAX_WEIGHT:
                raise UserError("A weight is a number from 0 to %(most)s.", most=MAX_WEIGHT)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Settings":
        defaults = asdict(cls())
        for name, value in values.items():
            if name not in defaults:
                raise UserError("There is no setting called “%(name)s”.", name=name)
            if type(value) is not type(defaults[name]):
                raise UserError("The setting “%(name)s” has the wrong kind of value.", name=name)
        return cls(**values)

    def weight(self, module: str) -> float:
        return self.weights.get(module, 1.0)
