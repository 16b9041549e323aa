"""Taking part in a study. Nothing here may carry gold, a system's name or another's answer."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from lessweb.api import paging
from lessweb.api.base import FILE, Endpoint, operation
from lessweb.api.endpoints.datasets import Sentence, words
from lessweb.api.endpoints.studies import InStudy
from lessweb.api.inputs import Input, filled, like
from lessweb.projects.models import Role
from lessweb.studies import assigning, models, people
from lessweb.studies.forms import JoinForm
from lessweb.studies.views import common, personal
from simplifier.messages import UserError


class Participation(serializers.ModelSerializer):
    class Meta:
        model = models.Participant
        fields = ["id", "study", "pseudonym", "answered", *people.BACKGROUND, "joined_at"]


class Assignment(serializers.Serializer):
    id = serializers.IntegerField()
    task = serializers.CharField()
    instance = Sentence()
    words = words(help_text="In this person's own order.")
    practice = serializers.BooleanField()
    answer = serializers.DictField(allow_null=True)
    known = serializers.DictField(allow_null=True, help_text="A practice item's, once answered.")


class NextItem(serializers.Serializer):
    assignment = Assignment(allow_null=True, help_text="Null when nothing is left.")


class Answer(Input):
    answer = serializers.DictField(help_text="docs/api.md gives its shape for each task.")
    key = serializers.CharField(
        max_length=64, default="", help_text="Names this save, so that a late repeat is ignored."
    )
    seconds = serializers.FloatField(min_value=0, default=None, help_text="The time on screen.")


class Comment(Input):
    comment = serializers.CharField(max_length=assigning.MAX_COMMENT)


class Erasure(Input):
    sure = serializers.BooleanField(help_text="It cannot be undone.")

    def validate_sure(self, sure: bool) -> bool:
        if not sure:
            raise UserError("Nothing was erased. Send “sure”: true if you are sure.")
        return sure


Joining = like("Joining", JoinForm, external_id=None)


def _shown(study: models.Study, held: models.Assignment) -> dict[str, Any]:
    """A check item looks like any other."""
    practice = held.unit.kind == models.Unit.Kind.PRACTICE
    return {
        "id": held.pk,
        "task": study.task,
        "instance": assigning.instance_of(study, held.unit),
        "words": assigning.shown_words(held),
        "practice": practice,
        "answer": held.answer,
        "known": held.unit.known if practice and held.answer else None,
    }


class Join(InStudy):
    @operation("Agree to take part", Role.ANNOTATOR, takes=Joining, gives=Participation)
    def post(self, request: Request, study: models.Study) -> models.Participant:
        """`agrees` must be true if the study has a consent text. Twice is the same as once."""
        if not study.consent:
            request.given.pop("agrees", None)
        form = filled(JoinForm(study, None), request.given)
        return people.join(study, request.user, **form.background())


class Next(InStudy):
    @operation("Get the item that you hold, or claim the next", Role.ANNOTATOR, gives=NextItem)
    def post(self, request: Request, study: models.Study) -> dict[str, Any]:
        participant = common.participant_in(request, study)
        if participant is None:
            raise UserError("Join the study first.")
        held = assigning.next_assignment(participant)
        return {"assignment": held and _shown(study, held)}


class InAssignment(Endpoint):
    model = models.Assignment


class OneAssignment(InAssignment):
    @operation("Read an item that you were given", Role.ANNOTATOR, gives=Assignment)
    def get(self, request: Request, held: models.Assignment) -> dict[str, Any]:
        return _shown(held.study, common.own(request, held))


class Submit(InAssignment):
    @operation("Answer your item", Role.ANNOTATOR, takes=Answer, gives=Assignment)
    def post(self, request: Request, held: models.Assignment) -> dict[str, Any]:
        """A different answer to an answered item is a revision. The same one changes nothing."""
        held.answer = assigning.submit(common.own(request, held), **request.given).answer
        return _shown(held.study, held)


class Skip(InAssignment):
    @operation("Skip your item", Role.ANNOTATOR)
    def post(self, request: Request, held: models.Assignment) -> None:
        assigning.skip(common.own(request, held))


class Flag(InAssignment):
    @operation("Report a problem with your item", Role.ANNOTATOR, takes=Comment)
    def post(self, request: Request, held: models.Assignment) -> None:
        assigning.flag(common.own(request, held), request.given["comment"])


class MyStudies(Endpoint):
    @operation("List the studies you joined", takes=paging.Paging, gives=paging.of(Participation))
    def get(self, request: Request) -> paging.Page:
        return paging.rows(request, common.own_participants(request))


class MyData(Endpoint):
    @operation("Download all that a study holds about you", gives=FILE)
    def get(self, request: Request, pk: int) -> Any:
        return personal.download(request, pk)


class Withdraw(Endpoint):
    @operation("Leave a study and erase your answers", takes=Erasure)
    def post(self, request: Request, pk: int) -> None:
        people.erase(get_object_or_404(common.own_participants(request), pk=pk))
