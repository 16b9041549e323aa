"""Systems, runs and their output."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from lessweb.analysis import variants
from lessweb.api import paging
from lessweb.api.base import UPLOADS, Endpoint, operation
from lessweb.api.endpoints.datasets import GoldPaging, InDataset, Row, words
from lessweb.api.inputs import Id, Input, filled, like
from lessweb.core import wording
from lessweb.datasets.models import Dataset
from lessweb.datasets.views import chosen_gold
from lessweb.projects.models import Role
from lessweb.readers.profiles import LISTS_ONLY
from lessweb.runs import display, models, profiles, services
from lessweb.runs.forms import OutputForm, RunForm
from simplifier import systems


class System(serializers.Serializer):
    name = serializers.CharField()
    description = serializers.CharField()
    task = serializers.CharField()
    languages = words()
    settings = serializers.DictField(help_text="With their defaults.")
    weights = serializers.DictField(child=serializers.FloatField())
    unavailable = serializers.CharField(help_text="What must be installed first, if anything.")


class Run(serializers.ModelSerializer):
    size = serializers.IntegerField(source="dataset.size")
    failure = serializers.CharField(source="failure_text")

    class Meta:
        model = models.Run
        fields = ["id", "dataset", "name", "system", "status", "size", "done", "failed"]
        fields += ["failure", "signature", "seconds", "created_at"]


class Imported(serializers.Serializer):
    run = Run()
    unmatched = serializers.ListField(
        child=serializers.IntegerField(), help_text="The lines that match no instance."
    )


class Result(Row):
    candidates = words(allow_null=True, help_text="Best first. Null where there is no output.")
    error = serializers.CharField()


class Trace(serializers.Serializer):
    trace = serializers.DictField(help_text="Empty for imported output.")


class OutputFile(Input):
    file = serializers.FileField()
    name = serializers.CharField(max_length=120, default="")


NewRun = like(
    "NewRun",
    RunForm,
    system=serializers.CharField(default=systems.DEFAULT),
    settings=serializers.DictField(required=False, help_text="As `systems/` lists them."),
    weights=serializers.DictField(child=serializers.FloatField(), required=False),
    profile=Id(required=False, help_text="The id of a reader profile's version."),
    word_lists=serializers.BooleanField(
        default=False, help_text="Without a profile, use the project's word lists."
    ),
)


class Systems(Endpoint):
    @operation("List the systems", gives=paging.of(System))
    def get(self, request: Request) -> paging.Page:
        listed = []
        for name, recipe in systems.all_recipes().items():
            defaults, missing = systems.settings_for(name), recipe.unavailable()
            asked = [key for key in recipe.settings if key != "language"]  # It is the dataset's.
            described = {
                "description": wording.say(recipe.description),
                "settings": {key: getattr(defaults, key) for key in asked},
                "weights": {module: defaults.weight(module) for module in recipe.modules},
                "unavailable": wording.say(missing) if missing else "",
            }
            listed.append(vars(recipe) | described)
        return {"next": None, "results": listed}


class Runs(InDataset):
    @operation("List the runs", Role.REVIEWER, takes=paging.Paging, gives=paging.of(Run))
    def get(self, request: Request, dataset: Dataset) -> paging.Page:
        return paging.rows(request, dataset.runs.defer("settings"))

    @operation("Start a run", Role.REVIEWER, takes=NewRun, gives=Run, status=201, costly=True)
    def post(self, request: Request, dataset: Dataset) -> models.Run:
        """A worker does it. Read the run until its `status` is no longer queued or running."""
        given = request.given
        form = RunForm(systems.recipe(given["system"]), profiles=profiles.source.choices(dataset))
        values = {name: str(value) for name, value in given.get("settings", {}).items()}
        values |= {f"weight_{name}": value for name, value in given.get("weights", {}).items()}
        if profile := given.get("profile") or (given["word_lists"] and LISTS_ONLY):
            values["profile"] = profile
        return filled(form, values | {"name": given.get("name", "")}).start(dataset)


class Outputs(InDataset):
    parser_classes = UPLOADS

    @operation(
        "Import output", Role.REVIEWER, takes=OutputFile, gives=Imported, status=201, costly=True
    )
    def post(self, request: Request, dataset: Dataset) -> dict[str, Any]:
        """Another system's output becomes a finished run."""
        file = filled(OutputForm(), {"file": request.given["file"]}).cleaned_data["file"]
        run, lines = services.import_output(dataset, file.read(), file.name, request.given["name"])
        return {"run": run, "unmatched": lines}


class InRun(Endpoint):
    model = models.Run


class OneRun(InRun):
    @operation("Read a run and its progress", Role.REVIEWER, gives=Run)
    def get(self, request: Request, run: models.Run) -> models.Run:
        return run

    @operation("Delete a run, for good", Role.REVIEWER)
    def delete(self, request: Request, run: models.Run) -> None:
        services.delete(run)


class Cancel(InRun):
    @operation("Cancel a run", Role.REVIEWER, gives=Run)
    def post(self, request: Request, run: models.Run) -> models.Run:
        services.cancel(run)
        return get_object_or_404(models.Run, pk=run.pk)


class Retry(InRun):
    @operation("Go on with a cancelled or failed run", Role.REVIEWER, gives=Run, costly=True)
    def post(self, request: Request, run: models.Run) -> models.Run:
        services.retry(run)
        return get_object_or_404(models.Run, pk=run.pk)


class Ablate(InRun):
    @operation("Run it without each module", Role.REVIEWER, gives=paging.of(Run), costly=True)
    def post(self, request: Request, run: models.Run) -> paging.Page:
        return {"next": None, "results": variants.ablate(run)}


class Results(InRun):
    @operation("List output beside gold", Role.REVIEWER, takes=GoldPaging, gives=paging.of(Result))
    def get(self, request: Request, run: models.Run) -> paging.Page:
        gold = chosen_gold(request, run.dataset)
        return paging.positions(request, run.dataset.size, lambda at: display.rows(run, gold, at))


class Why(InRun):
    @operation("Each module's value for one instance", Role.REVIEWER, gives=Trace)
    def get(self, request: Request, run: models.Run, position: int) -> models.Output:
        return get_object_or_404(run.outputs, position=position)
