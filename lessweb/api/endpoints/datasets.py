"""Uploads, datasets, their instances and their gold versions."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from lessweb.api import paging
from lessweb.api.base import UPLOADS, Endpoint, operation
from lessweb.api.endpoints.projects import Confirmation, InProject, Listing
from lessweb.api.inputs import Input, filled, like
from lessweb.core import wording
from lessweb.datasets import importing, models, storage
from lessweb.datasets.forms import DatasetForm, UploadForm
from lessweb.datasets.views import chosen_gold
from lessweb.projects import trash
from lessweb.projects.models import Project, Role
from simplifier.resources import catalogue


def words(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class Dataset(serializers.ModelSerializer):
    class Meta:
        model = models.Dataset
        fields = ["id", "project", "name", "language", "task", "credit", "size"]
        fields += ["created_at", "deleted_at"]


class Sentence(serializers.Serializer):
    sentence = serializers.CharField()
    target = serializers.CharField()
    start = serializers.IntegerField(help_text="Of the target, in code points from 0.")


class Instance(Sentence):
    gold = words(help_text="A word for each vote, or the steps of a ranking.")
    options = words(help_text="The words to order, in a ranking dataset.")


class Row(serializers.Serializer):
    position = serializers.IntegerField()
    instance = Instance()


class BadRow(serializers.Serializer):
    line = serializers.IntegerField()
    problem = serializers.CharField()


class Preview(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    language = serializers.CharField()
    layout = serializers.CharField()
    count = serializers.IntegerField()
    with_gold = serializers.IntegerField()
    ignored_columns = words()
    rows = Instance(many=True, help_text="The first few.")
    problem_count = serializers.IntegerField()
    problems = BadRow(many=True)


class Gold(serializers.ModelSerializer):
    class Meta:
        model = models.GoldVersion
        fields = ["id", "dataset", "number", "name", "size", "fingerprint", "created_at"]


class Files(Input):
    file = serializers.ListField(child=serializers.FileField(), help_text="Several for SemEval.")


class PublicSet(Input):
    key = serializers.ChoiceField(list(catalogue.DATASETS))


class GoldChoice(Input):
    gold = serializers.IntegerField(
        min_value=1, required=False, help_text="A gold version's number. By default, the first."
    )


class GoldPaging(GoldChoice, paging.Paging):
    pass


Acceptance = like("Acceptance", DatasetForm, skip_bad_rows=serializers.BooleanField(default=False))


def _preview(upload: models.Upload) -> dict[str, Any]:
    problems = [
        {"line": problem.line, "problem": wording.say(problem.message)}
        for problem in importing.problems(upload)
    ]
    return upload.preview | importing.suggested(upload) | {"id": upload.pk, "problems": problems}


class Uploads(InProject):
    parser_classes = UPLOADS

    @operation("Upload a file", Role.REVIEWER, takes=Files, gives=Preview, status=201, costly=True)
    def post(self, request: Request, project: Project) -> dict[str, Any]:
        """Nothing is imported until the upload is confirmed. It is kept for a day."""
        files = filled(UploadForm(), request.given).cleaned_data["file"]
        return _preview(importing.hold_files(project, request.user, files))


class OneUpload(Endpoint):
    model = models.Upload

    @operation("Read an upload's preview", Role.REVIEWER, gives=Preview)
    def get(self, request: Request, upload: models.Upload) -> dict[str, Any]:
        return _preview(upload)

    @operation("Discard an upload", Role.REVIEWER)
    def delete(self, request: Request, upload: models.Upload) -> None:
        upload.delete()


class Confirm(Endpoint):
    model = models.Upload

    @operation(
        "Import an upload", Role.REVIEWER, takes=Acceptance, gives=Dataset, status=201, costly=True
    )
    def post(self, request: Request, upload: models.Upload) -> models.Dataset:
        """A bad row stops the whole import, unless `skip_bad_rows` is true."""
        skip = request.given.pop("skip_bad_rows")
        form = filled(DatasetForm(initial=importing.suggested(upload)), request.given)
        return importing.accept(upload, skip, **form.cleaned_data)


class Datasets(InProject):
    @operation("List the datasets", Role.REVIEWER, takes=Listing, gives=paging.of(Dataset))
    def get(self, request: Request, project: Project) -> paging.Page:
        if not request.given["deleted"]:
            return paging.rows(request, project.datasets.filter(deleted_at=None))
        if not request.is_owner:
            raise PermissionDenied
        return paging.rows(request, trash.restorable(project.datasets.all()))

    @operation(
        "Add a public set", Role.REVIEWER, takes=PublicSet, gives=Dataset, status=201, costly=True
    )
    def post(self, request: Request, project: Project) -> models.Dataset:
        """The server downloads it."""
        return importing.add_public(project, request.given["key"])


class Restoration(InProject):
    @operation("Restore a deleted dataset", Role.OWNER)
    def post(self, request: Request, project: Project, dataset: int) -> None:
        trash.restore(get_object_or_404(trash.restorable(project.datasets.all()), pk=dataset))


class InDataset(Endpoint):
    model = models.Dataset


class OneDataset(InDataset):
    @operation("Read a dataset", Role.REVIEWER, gives=Dataset)
    def get(self, request: Request, dataset: models.Dataset) -> models.Dataset:
        return dataset


class Deletion(InDataset):
    @operation("Delete a dataset, by typing its name", Role.OWNER, takes=Confirmation)
    def post(self, request: Request, dataset: models.Dataset) -> None:
        """It can be restored for 30 days, with its runs and judgments."""
        trash.delete(dataset, request.given["name"])


class Instances(InDataset):
    @operation("List the instances", Role.REVIEWER, takes=GoldPaging, gives=paging.of(Row))
    def get(self, request: Request, dataset: models.Dataset) -> paging.Page:
        def rows(span: range) -> list[dict[str, Any]]:
            found = storage.instances_at(dataset, span, chosen_gold(request, dataset))
            return [{"position": at, "instance": item} for at, item in found.items()]

        return paging.positions(request, dataset.size, rows)


class Golds(InDataset):
    @operation("List the gold versions", Role.REVIEWER, takes=paging.Paging, gives=paging.of(Gold))
    def get(self, request: Request, dataset: models.Dataset) -> paging.Page:
        return paging.rows(request, dataset.golds.all())
