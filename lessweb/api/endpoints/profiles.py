"""Reader profiles, and the project's easy words and glossary."""

from typing import Any

from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request

from lessweb.api import paging
from lessweb.api.base import Endpoint, operation
from lessweb.api.endpoints.datasets import words
from lessweb.api.endpoints.projects import InProject
from lessweb.api.inputs import Input, filled, like
from lessweb.jobs import queue
from lessweb.projects.models import Project, Role
from lessweb.readers import calibrating, lists, models, profiles
from lessweb.readers.forms import ReaderForm, TermForm
from simplifier.ranking import wordlists


class Reader(serializers.ModelSerializer):
    """Whose study answers it learns from is left out: reviewers may not know."""

    class Meta:
        model = models.Reader
        fields = ["id", "project", "name", "language"]


class ProfileVersion(serializers.ModelSerializer):
    better = serializers.BooleanField(help_text="Shown to be better than the default.")

    class Meta:
        model = models.Version
        fields = ["id", "number", "better", "agreement", "created_at"]


class ReaderState(serializers.Serializer):
    reader = Reader()
    fitting = serializers.BooleanField()
    failure = serializers.CharField()
    calibration_path = serializers.CharField(help_text="The reader's link, without its host.")
    calibration_answers = serializers.IntegerField()
    versions = ProfileVersion(many=True, help_text="Newest first.")


class Term(serializers.ModelSerializer):
    class Meta:
        model = models.Term
        fields = ["id", "language", "term", "substitute", "definition"]


class Saved(serializers.Serializer):
    count = serializers.IntegerField()


class Language(Input):
    language = serializers.ChoiceField(models.LANGUAGES, default="es")


class TermListing(Language, paging.Paging):
    pass


class EasyWords(Language):
    words = words()


NewTerm = like("NewTerm", TermForm, "term")


class NewTerms(Language):
    terms = NewTerm(many=True)


NewReader = like(
    "NewReader",
    ReaderForm,
    "name",
    source=serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="Also learn from study answers: `group:everyone`, or `user:ID` with your own id. "
        "An owner may name any participant's user, or `group:` and a reader group.",
    ),
)


def _state(reader: models.Reader) -> dict[str, Any]:
    return {
        "reader": reader,
        "fitting": queue.pending(reader.job_group),
        "failure": reader.failure_text,
        "calibration_path": reverse("calibrate", args=[reader.token]),
        "calibration_answers": calibrating.answers(reader).count(),
        "versions": reader.versions.defer("profile"),
    }


class Readers(InProject):
    @operation("List the readers", Role.REVIEWER, takes=paging.Paging, gives=paging.of(Reader))
    def get(self, request: Request, project: Project) -> paging.Page:
        return paging.rows(request, project.readers.all())

    @operation(
        "Add a reader", Role.REVIEWER, takes=NewReader, gives=ReaderState, status=201, costly=True
    )
    def post(self, request: Request, project: Project) -> dict[str, Any]:
        form = ReaderForm(project, request.user, request.is_owner)
        return _state(filled(form, request.given).create())


class OneReader(Endpoint):
    model = models.Reader

    @operation("Read a reader and their profile's versions", Role.REVIEWER, gives=ReaderState)
    def get(self, request: Request, reader: models.Reader) -> dict[str, Any]:
        return _state(reader)

    @operation("Delete a reader and their profile, for good", Role.REVIEWER)
    def delete(self, request: Request, reader: models.Reader) -> None:
        profiles.delete(reader)


class Fit(Endpoint):
    model = models.Reader

    @operation("Learn from the latest answers", Role.REVIEWER, gives=ReaderState, costly=True)
    def post(self, request: Request, reader: models.Reader) -> dict[str, Any]:
        """A worker does it. Read the reader until `fitting` is false."""
        profiles.refit(reader)
        reader.failure = {}
        return _state(reader)


class Easy(InProject):
    @operation("Read the easy words", Role.REVIEWER, takes=Language, gives=EasyWords)
    def get(self, request: Request, project: Project) -> dict[str, Any]:
        return request.given | {"words": lists.of(project, request.given["language"]).easy}

    @operation("Replace the easy words", Role.REVIEWER, takes=EasyWords, gives=Saved, costly=True)
    def put(self, request: Request, project: Project) -> dict[str, int]:
        lists.set_easy_words(project, **request.given)
        return {"count": len(lists.of(project, request.given["language"]).easy)}


class Glossary(InProject):
    @operation("List the glossary", Role.REVIEWER, takes=TermListing, gives=paging.of(Term))
    def get(self, request: Request, project: Project) -> paging.Page:
        return paging.rows(request, project.terms.filter(language=request.given["language"]))

    @operation("Add or replace terms", Role.REVIEWER, takes=NewTerms, gives=Saved, costly=True)
    def post(self, request: Request, project: Project) -> dict[str, int]:
        blank = dict.fromkeys(wordlists.Entry._fields, "")
        entries = [wordlists.Entry(**blank | term) for term in request.given["terms"]]
        return {"count": lists.add_terms(project, request.given["language"], entries)}


class OneTerm(Endpoint):
    model = models.Term

    @operation("Remove a term", Role.REVIEWER)
    def delete(self, request: Request, term: models.Term) -> None:
        term.delete()
