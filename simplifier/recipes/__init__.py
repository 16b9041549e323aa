"""A recipe names a system and puts its parts together. Each file here lists some in `RECIPES`.

Listing systems must be instant, so a recipe imports its parts inside its `build` function.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from simplifier.messages import Message
from simplifier.pipeline.settings import Settings

if TYPE_CHECKING:
    from simplifier.pipeline.system import System


@dataclass(frozen=True)
class Recipe:
    """`modules` can be weighted or turned off. `settings` names the others that have an effect.

    `defaults` are the settings that differ from those of `Settings`. `unavailable` returns what
    the user must install first, if anything. `task` is "substitute" or "rank".
    """

    name: str
    description: Message
    build: Callable[[Settings], "System"]
    modules: Mapping[str, Message]
    settings: tuple[str, ...] = ()
    defaults: Mapping[str, Any] = field(default_factory=dict)
    languages: tuple[str, ...] = ("es",)
    task: str = "substitute"
    unavailable: Callable[[], Message | None] = lambda: None


def lm_missing() -> Message | None:
    if find_spec("torch") and find_spec("transformers"):
        return None
    return Message(
        "This system needs a language model. In the project's folder, run: pip install '.[lm]'"
    )
