from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lessweb.core import wording
from lessweb.datasets.models import Dataset
from lessweb.runs import profiles, services
from lessweb.runs.models import Run
from simplifier import systems
from simplifier.pipeline.settings import MAX_NEIGHBOURS, MAX_WEIGHT, ORDERS, WINDOWS
from simplifier.recipes import Recipe
from simplifier.recipes.baselines import offered_models
from simplifier.resources import store

RESOURCE_LABELS = {"vectors": _("Word vectors"), "ngrams": _("N-gram table")}


class RunForm(forms.Form):
    """A system's settings. Its fields come from the recipe."""

    name = forms.CharField(label=_("Name of the run"), max_length=120, required=False)

    def __init__(
        self, recipe: Recipe, *args: Any, profiles: Sequence[tuple[str, str]] = (), **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.recipe = recipe
        self.defaults = systems.settings_for(recipe.name)
        for setting in recipe.settings:
            if field := self._field(setting):
                field.initial, field.required = getattr(self.defaults, setting), False
                self.fields[setting] = field
        if profiles:
            self.fields["profile"] = forms.ChoiceField(
                label=_("Reader profile"),
                choices=[("", _("None: readers in general")), *profiles],
                required=False,
            )
        for module, label in recipe.modules.items():
            self.fields[f"weight_{module}"] = forms.FloatField(
                label=wording.say(label),
                initial=self.defaults.weight(module),
                min_value=0,
                max_value=MAX_WEIGHT,
                required=False,
            )

    def _field(self, setting: str) -> forms.Field | None:
        if setting in RESOURCE_LABELS:
            names = [getattr(self.defaults, setting), *(r.name for r in store.installed(setting))]
            choices = [(name, name) for name in dict.fromkeys(names)]
            return forms.ChoiceField(label=RESOURCE_LABELS[setting], choices=choices)
        if setting == "model":
            models = [(name, name) for name in offered_models()]
            return forms.ChoiceField(label=_("Masked language model"), choices=models)
        if setting == "neighbours":
            return forms.IntegerField(label=_("Neighbours"), min_value=1, max_value=MAX_NEIGHBOURS)
        if setting == "window":
            label = _("Words to the left/right")
            return forms.ChoiceField(label=label, choices=[(size, size) for size in WINDOWS])
        if setting == "order":
            orders = [(order, order) for order in ORDERS]
            return forms.TypedChoiceField(label=_("Longest n-gram"), choices=orders, coerce=int)
        return None

    def setting_fields(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("weight_")]

    def weight_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("weight_")]

    def settings(self) -> dict[str, Any]:
        """Only what differs from the defaults."""
        changed = {
            name: value
            for name, value in self.cleaned_data.items()
            if value not in (None, "", self.fields[name].initial)
        }
        chosen = {name: changed[name] for name in self.recipe.settings if name in changed}
        weights = {
            m: changed[key] for m in self.recipe.modules if (key := f"weight_{m}") in changed
        }
        return chosen | ({"weights": self.defaults.weights | weights} if weights else {})

    def start(self, dataset: Dataset) -> Run:
        settings = self.settings()
        if chosen := self.cleaned_data.get("profile"):
            settings["profile"] = profiles.source.setting(dataset, chosen)
        return services.start(dataset, self.recipe.name, settings, self.cleaned_data["name"])


class OutputForm(forms.Form):
    file = forms.FileField(
        label=_("Output file"),
        max_length=255,
        help_text=_("In the TSAR layout, or one line of candidates for each instance."),
    )


class RankingOutputForm(forms.Form):
    file = forms.FileField(
        label=_("Output file"),
        max_length=255,
        help_text=_("One line for each instance, like: Sentence 1 rankings: {a} {b, c}"),
    )
