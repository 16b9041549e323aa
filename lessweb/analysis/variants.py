"""Running a system again with one thing changed."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from lessweb.datasets.models import Dataset
from lessweb.runs import services
from lessweb.runs.models import Run
from simplifier import systems
from simplifier.messages import UserError


def modules_on(run: Run) -> list[str]:
    """Empty for imported output, and for a system that is no longer installed."""
    recipe = systems.all_recipes().get(run.system)
    if recipe is None:
        return []
    settings = systems.settings_for(run.system, run.settings)
    names = dict.fromkeys([*recipe.modules, *settings.weights])
    return [name for name in names if settings.weight(name)]


@transaction.atomic
def ablate(run: Run) -> list[Run]:
    """A run for each module, with that one off. One that exists already is not repeated."""
    modules = modules_on(run)
    if len(modules) < 2:
        raise UserError("An ablation needs a system that was run here, with two modules or more.")
    Dataset.objects.select_for_update(no_key=True).get(pk=run.dataset_id)  # One click at a time.
    weights = systems.settings_for(run.system, run.settings).weights
    # An older run may have had other resources.
    later = run.dataset.runs.filter(system=run.system, pk__gt=run.pk)
    usable = list(later.filter(status__in=(*Run.ACTIVE, Run.Status.DONE)))
    started = []
    for module in modules:
        settings: dict[str, Any] = run.settings | {"weights": weights | {module: 0}}
        name = _("%(run)s without %(module)s") % {"run": run.name[:80], "module": module[:25]}
        same = next((other for other in usable if other.settings == settings), None)
        started.append(same or services.start(run.dataset, run.system, settings, name))
    return started
