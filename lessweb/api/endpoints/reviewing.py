"""A study's items, judgments and people. Reviewers get pseudonyms; owners also get who it is."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from lessweb.api import paging
from lessweb.api.base import Endpoint, operation
from lessweb.api.endpoints.datasets import Sentence, words
from lessweb.api.endpoints.judging import Erasure
from lessweb.api.endpoints.studies import InStudy
from lessweb.api.inputs import Id, Input
from lessweb.projects.models import Role
from lessweb.studies import adjudication, assigning, exports, managing, models, people, progress
from lessweb.studies.views.results import with_instances


class Item(serializers.ModelSerializer):
    instance = Sentence()
    words = words()

    class Meta:
        model = models.Unit
        fields = ["id", "index", "position", "instance", "words", "kind", "answered"]
        fields += ["disagreement", "decisions", "reviewed"]


class ItemAnswer(serializers.ModelSerializer):
    participant = serializers.CharField(source="participant.pseudonym")

    class Meta:
        model = models.Assignment
        fields = ["id", "participant", "state", "answer", "rejected", "flag"]


class ItemAnswers(serializers.Serializer):
    item = Item()
    answers = ItemAnswer(many=True)


class Judgment(Sentence):
    participant = serializers.CharField(help_text="A pseudonym.")
    item = serializers.IntegerField(help_text="The item's index plus one, as on pages.")
    position = serializers.IntegerField()
    words = words()
    answer = serializers.DictField()
    revision = serializers.IntegerField()
    seconds = serializers.FloatField()
    time = serializers.CharField()
    kind = serializers.CharField()
    counted = serializers.BooleanField(help_text="Whether it goes into gold and scores.")


class Identity(serializers.Serializer):
    user = serializers.IntegerField()
    username = serializers.CharField(help_text="Empty for a guest.")
    participant_id = serializers.CharField(help_text="The id that a guest came with.")
    first_language = serializers.CharField()
    region = serializers.CharField()
    reader_group = serializers.CharField()


class Participant(serializers.Serializer):
    id = serializers.IntegerField()
    pseudonym = serializers.CharField()
    excluded = serializers.BooleanField()
    work = serializers.DictField(help_text="Counts, mean seconds, and whether it looks careless.")
    identity = Identity(allow_null=True, help_text="Null except for owners.")


class ItemListing(paging.Paging):
    show = serializers.ChoiceField(["all", "waiting", "reviewed", "flagged"], default="all")


class Decisions(Input):
    decisions = serializers.DictField(
        default=dict, help_text='By word: "accept", "reject", {"merge": spelling}, or null to undo.'
    )
    rejected = serializers.ListField(
        child=Id(), default=None, help_text="The ids of all the answers that must not count."
    )


class KnownAnswer(Input):
    kind = serializers.ChoiceField(models.Unit.Kind.values)
    answer = serializers.DictField(default=None)


class Exclusion(Input):
    excluded = serializers.BooleanField()


def _items(study: models.Study, units: list[Any]) -> list[Any]:
    for unit, instance in with_instances(study, units):
        unit.instance = instance
    return units


def _answers(unit: Any) -> dict[str, Any]:
    unit.refresh_from_db()
    unit.instance = assigning.instance_of(unit.study, unit)
    rows = unit.assignments.select_related("participant").order_by("participant")
    return {"item": unit, "answers": rows}


def _people(request: Request, study: models.Study, listed: list[Any]) -> list[dict[str, Any]]:
    rows = []
    for person, work in progress.by_person(study, listed):
        who = exports.person_record(person) | {"user": person.user_id}
        rows.append(vars(person) | {"work": work, "identity": who if request.is_owner else None})
    return rows


class Items(InStudy):
    @operation("List the items, by index", Role.REVIEWER, takes=ItemListing, gives=paging.of(Item))
    def get(self, request: Request, study: models.Study) -> paging.Page:
        show = request.given["show"]
        units = study.units.all() if show == "all" else adjudication.listed(study, show)
        return paging.rows(request, units, "index", lambda found: _items(study, found))


class Judgments(InStudy):
    @operation("List the judgments", Role.REVIEWER, takes=paging.Paging, gives=paging.of(Judgment))
    def get(self, request: Request, study: models.Study) -> paging.Page:
        """A page has every current judgment of `limit` items, in order of their index."""
        given = models.Assignment.objects.given()
        units = study.units.filter(Exists(given.filter(unit=OuterRef("pk")))).only("study", "index")

        def records(found: list[models.Unit]) -> list[exports.Record]:
            return list(exports.records_in(study, [given.filter(unit__in=found)]))

        return paging.rows(request, units, "index", records)


class InItem(Endpoint):
    model = models.Unit


class OneItem(InItem):
    @operation("Read an item with its answers", Role.REVIEWER, gives=ItemAnswers)
    def get(self, request: Request, unit: models.Unit) -> dict[str, Any]:
        return _answers(unit)


class Review(InItem):
    @operation("Adjudicate an item", Role.REVIEWER, takes=Decisions, gives=ItemAnswers)
    def post(self, request: Request, unit: models.Unit) -> dict[str, Any]:
        own = set(unit.assignments.values_list("pk", flat=True))
        if not own.issuperset(request.given["rejected"] or ()):
            raise ValidationError({"rejected": [_("Choose answers to this item.")]})
        adjudication.decide(unit, **request.given)
        return _answers(unit)


class Known(InItem):
    @operation("Make it a practice, check or real item", Role.OWNER, takes=KnownAnswer)
    def put(self, request: Request, unit: models.Unit) -> None:
        managing.set_known(unit, **request.given)


class Participants(InStudy):
    @operation("List the people", Role.REVIEWER, takes=paging.Paging, gives=paging.of(Participant))
    def get(self, request: Request, study: models.Study) -> paging.Page:
        listed = study.participants.select_related("user")
        return paging.rows(request, listed, expand=lambda found: _people(request, study, found))


class OneParticipant(Endpoint):
    model = models.Participant

    @operation("Exclude or include a person", Role.OWNER, takes=Exclusion, gives=Participant)
    def put(self, request: Request, person: models.Participant) -> dict[str, Any]:
        people.set_excluded(person, request.given["excluded"])
        return _people(request, person.study, [person])[0]


class Erase(Endpoint):
    model = models.Participant

    @operation("Erase a person and their answers", Role.OWNER, takes=Erasure)
    def post(self, request: Request, person: models.Participant) -> None:
        people.erase(person)
