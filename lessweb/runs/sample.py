"""The sample project that a first visit offers."""

from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from lessweb.datasets.storage import create_dataset
from lessweb.projects.services import create_project
from lessweb.runs import services
from lessweb.runs.models import Run
from simplifier import formats, systems

FILE = Path(__file__).with_name("sample.tsv")


@transaction.atomic
def create_sample(user: Any) -> Run:
    """The run is a real one. A warm worker finishes it in a moment."""
    dataset = create_dataset(
        create_project(user, _("Sample project")),
        formats.read_instances(FILE.read_bytes()).strict(),
        name=_("Sample sentences (model-labelled)"),
        language="es",
        credit=_("Written for LeSS Web. The votes are model-labelled, not collected from people."),
    )
    return services.start(dataset, systems.DEFAULT)
