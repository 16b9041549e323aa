"""Setting up a study, its progress and results, and freezing its gold."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from lessweb.api import paging
from lessweb.api.base import Endpoint, operation, waiting
from lessweb.api.endpoints.datasets import Gold, InDataset, words
from lessweb.api.endpoints.projects import InProject
from lessweb.api.inputs import filled, like
from lessweb.core import wording
from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.projects import access
from lessweb.projects.models import Project, Role
from lessweb.studies import building, gold, managing, models, progress, report
from lessweb.studies.forms import FreezeForm, SettingsForm, StudyForm
from lessweb.studies.tasks import TASKS


class Study(serializers.ModelSerializer):
    """What a participant may know."""

    class Meta:
        model = models.Study
        fields = ["id", "name", "task", "is_open", "guidelines", "consent", "asks_background"]


class Setup(serializers.ModelSerializer):
    systems = words()
    guest_path = serializers.CharField(help_text="The guest link without its host, or empty.")

    class Meta:
        model = models.Study
        fields = ["id", "dataset", "task", *managing.SETTINGS, "is_open", "size", "left_out"]
        fields += ["systems", "guest_path"]


class Progress(serializers.Serializer):
    dataset = serializers.IntegerField()
    totals = serializers.DictField(child=serializers.IntegerField())


class Agreement(serializers.Serializer):
    value = serializers.FloatField(allow_null=True)
    reason = serializers.CharField(help_text="Why there is no value.")


class HumanScores(serializers.Serializer):
    name = serializers.CharField()
    items = serializers.IntegerField()
    scores = serializers.DictField(
        child=serializers.ListField(child=serializers.FloatField()),
        help_text="Each is the mean, then the two ends of its 95% interval.",
    )


class StudyResults(serializers.Serializer):
    current = serializers.BooleanField(help_text="False while a worker adds the newest answers.")
    people = serializers.IntegerField()
    measure = serializers.CharField()
    overall = Agreement()
    parts = serializers.DictField(child=Agreement())
    systems = HumanScores(many=True)


NewStudy = like("NewStudy", StudyForm, "name", task=serializers.ChoiceField(models.Task.values))
SetupChange = like("SetupChange", SettingsForm, is_open=serializers.BooleanField(required=False))
Freezing = like("Freezing", FreezeForm)


class Studies(InProject):
    @operation("List the studies", Role.ANNOTATOR, takes=paging.Paging, gives=paging.of(Study))
    def get(self, request: Request, project: Project) -> paging.Page:
        listed = access.visible(request.user, models.Study, Role.ANNOTATOR)
        return paging.rows(request, listed.filter(dataset__project=project))


class NewStudies(InDataset):
    @operation("Create a study", Role.OWNER, takes=NewStudy, gives=Setup, status=201, costly=True)
    def post(self, request: Request, dataset: Dataset) -> models.Study:
        """`runs` and `gold` are ids. They give the words of a rank, judge or compare study."""
        task = request.given.pop("task")
        form = filled(StudyForm(dataset, task, None), request.given)
        return building.create_study(dataset, task, **form.cleaned_data)


class InStudy(Endpoint):
    model = models.Study


class OneStudy(InStudy):
    @operation("Read a study's guidelines and consent text", Role.ANNOTATOR, gives=Study)
    def get(self, request: Request, study: models.Study) -> models.Study:
        return study

    @operation("Delete a study that holds no judgment", Role.OWNER)
    def delete(self, request: Request, study: models.Study) -> None:
        managing.delete(study)


class StudySetup(InStudy):
    @operation("Read a study's settings", Role.OWNER, gives=Setup)
    def get(self, request: Request, study: models.Study) -> models.Study:
        return study

    @operation("Change, open or close a study", Role.OWNER, takes=SetupChange, gives=Setup)
    def patch(self, request: Request, study: models.Study) -> models.Study:
        settings = {name: value for name, value in request.given.items() if name != "is_open"}
        cleaned = filled(SettingsForm(instance=study), settings).cleaned_data
        return managing.update(study, **request.given | {name: cleaned[name] for name in settings})


class GuestLink(InStudy):
    @operation("Make a guest link, and end the previous one", Role.OWNER, gives=Setup)
    def post(self, request: Request, study: models.Study) -> models.Study:
        return managing.set_guest_link(study, True)

    @operation("End the guest link", Role.OWNER)
    def delete(self, request: Request, study: models.Study) -> None:
        managing.set_guest_link(study, False)


class StudyProgress(InStudy):
    @operation("Count a study's items, people and judgments", Role.REVIEWER, gives=Progress)
    def get(self, request: Request, study: models.Study) -> dict[str, Any]:
        return {"dataset": study.dataset_id, "totals": progress.totals(study)}


def _agreement(found: dict[str, Any]) -> dict[str, Any]:
    reason = found["reason"]
    return found | {"reason": wording.say(wording.from_json(reason)) if reason else ""}


class Results(InStudy):
    @operation("Agreement and human scores", Role.REVIEWER, gives=StudyResults, waits=True)
    def get(self, request: Request, study: models.Study) -> Any:
        data, current = report.latest(study)
        if data is None:
            return waiting()
        return data | {
            "current": current,
            "measure": TASKS[study.task].measure_name,
            "overall": _agreement(data["overall"]),
            "parts": {key: _agreement(part) for key, part in data["parts"].items()},
        }


class Golds(InStudy):
    @operation("List the study's gold", Role.REVIEWER, takes=paging.Paging, gives=paging.of(Gold))
    def get(self, request: Request, study: models.Study) -> paging.Page:
        listed = GoldVersion.objects.filter(freeze__study=study, dataset__deleted_at=None)
        return paging.rows(request, listed)

    @operation(
        "Freeze gold",
        Role.REVIEWER,
        takes=Freezing,
        gives=Gold,
        status=201,
        costly=True,
        waits=True,
    )
    def post(self, request: Request, study: models.Study) -> Any:
        """Only an owner may name a `reader_group`. After a 202, a worker makes the version: look
        for it in the study's list, and do not send this again."""
        form = filled(FreezeForm(study, request.is_owner, None), request.given)
        queued = _("A worker is freezing the gold. It will be in this study's list.")
        return gold.freeze_soon(study, **form.cleaned_data) or waiting(queued)
