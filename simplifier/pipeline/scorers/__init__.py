"""Scorers by name: a file in this folder, or a `simplifier.scorers` entry point.

Either one gives a callable (in a file, `create`) that takes the settings and returns the scorer.
"""

import pkgutil
from importlib import import_module
from importlib.metadata import entry_points

from simplifier.messages import UserError
from simplifier.pipeline.parts import Scorer
from simplifier.pipeline.settings import Settings

GROUP = "simplifier.scorers"


def create(name: str, settings: Settings) -> Scorer:
    if name in {module.name for module in pkgutil.iter_modules(__path__)}:
        return import_module(f"{__name__}.{name}").create(settings)
    for entry in entry_points(group=GROUP, name=name):
        return entry.load()(settings)
    raise UserError("There is no module called “%(name)s”.", name=name)
