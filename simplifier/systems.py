"""The named systems, and loading one with its settings."""

import json
import pkgutil
import threading
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from simplifier import __version__, recipes
from simplifier.messages import UserError
from simplifier.pipeline.settings import Settings
from simplifier.recipes import Recipe

if TYPE_CHECKING:
    from simplifier.pipeline.system import System
    from simplifier.ranking.profile import Profile

DEFAULT = "less-plus"
_loading = threading.Lock()


@cache
def all_recipes() -> dict[str, Recipe]:
    """The default system comes first."""
    files = (module.name for module in pkgutil.iter_modules(recipes.__path__))
    found = [r for file in files for r in import_module(f"{recipes.__name__}.{file}").RECIPES]
    return {r.name: r for r in sorted(found, key=lambda r: (r.name != DEFAULT, r.name))}


def recipe(name: str) -> Recipe:
    if name not in all_recipes():
        raise UserError(
            "There is no system called “%(name)s”. Choose from: %(names)s.",
            name=name,
            names=", ".join(all_recipes()),
        )
    return all_recipes()[name]


def settings_for(name: str, values: Mapping[str, Any] | None = None) -> Settings:
    plan = recipe(name)
    settings = Settings.from_dict({**plan.defaults, **(values or {})})
    languages = (settings.language,) if "language" in plan.settings else plan.languages
    if not set(languages) <= set(plan.languages):
        raise UserError(
            "%(name)s supports these languages: %(all)s.", name=name, all=", ".join(plan.languages)
        )
    if settings.profile and _profile(json.dumps(settings.profile)).language not in languages:
        raise UserError("The reader profile is for another language.")
    return settings


def load(name: str = DEFAULT, settings: Mapping[str, Any] | None = None) -> "System":
    """A ready system. It fetches what it lacks, and is kept for the next call."""
    if missing := recipe(name).unavailable():
        raise UserError("%(reason)s", reason=missing)
    from simplifier.resources import store

    checked = settings_for(name, settings)
    chosen = json.dumps(asdict(replace(checked, profile={})), sort_keys=True)
    installed = tuple(resource.fingerprint for resource in store.installed())
    with _loading:
        system = _build(name, chosen, installed)
    if not checked.profile:
        return system
    from simplifier.ranking.personal import personalise

    return personalise(system, _profile(json.dumps(checked.profile)), recipe(name).task)


@lru_cache(maxsize=8)
def _profile(text: str) -> "Profile":
    from simplifier.ranking.profile import Profile

    return Profile.from_dict(json.loads(text))


@lru_cache(maxsize=8)
def _build(name: str, chosen: str, installed: tuple[str, ...]) -> "System":
    """`installed` is only part of the cache's key: a replaced resource means a new system."""
    from simplifier.pipeline import scorers

    plan, values = recipe(name), json.loads(chosen)
    settings = Settings.from_dict(values)
    extra = [scorers.create(m, settings) for m in settings.weights if m not in plan.modules]
    system = plan.build(settings)
    system.scorers = [s for s in (*system.scorers, *extra) if settings.weight(s.name)]
    system.signature = {
        "system": name,
        "version": __version__,
        "settings": {key: values[key] for key in (*plan.settings, "weights")},
        "resources": dict(sorted(system.resources.items())),
    }
    return system
