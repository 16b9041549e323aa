"""Simplifying a sentence or a text at once. Nothing is stored."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request

from lessweb.api.base import Endpoint, operation
from lessweb.api.endpoints.datasets import Sentence, words
from lessweb.api.inputs import Id, Input
from lessweb.editor import vocabulary
from lessweb.projects import access
from lessweb.projects.models import Project
from lessweb.readers.models import Reader
from simplifier import limits, systems
from simplifier.commands.text import hard_words
from simplifier.messages import UserError
from simplifier.text import make_instance
from simplifier.writing import sources
from simplifier.writing.aid import Aid, mark_text
from simplifier.writing.audience import LEVELS, USUAL_LEVEL, Audience

LONGEST_TEXT = 20_000
LONGEST_APPLIED = 5_000  # Each change has its paragraph tagged again.
SYSTEMS = [systems.DEFAULT, "less"]  # The others load models that only a worker should hold.


def _example(**body: Any) -> Any:
    return extend_schema_serializer(examples=[OpenApiExample("Example", body, request_only=True)])


class ForReaders(Input):
    project = Id(required=False, help_text="Use this project's word lists. It needs a reviewer.")
    reader = Id(required=False, help_text="Use this reader's latest profile, and their project's.")


@_example(sentence="Viven en una vetusta casa.", target="vetusta")
class OneSentence(ForReaders):
    sentence = serializers.CharField(max_length=limits.MAX_SENTENCE_LENGTH, trim_whitespace=False)
    target = serializers.CharField(max_length=limits.MAX_TARGET_LENGTH)
    start = serializers.IntegerField(min_value=0, default=None, help_text="By default, the first.")
    system = serializers.ChoiceField(SYSTEMS, default=systems.DEFAULT)


@_example(text="Es una tarea ardua.", apply=True)
class WholeText(ForReaders):
    text = serializers.CharField(max_length=LONGEST_TEXT, trim_whitespace=False)
    level = serializers.ChoiceField(
        list(LEVELS), default=USUAL_LEVEL, help_text="1 marks only the hardest words, and 5 all."
    )
    apply = serializers.BooleanField(default=False, help_text="Also make the recommended changes.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if given["apply"] and len(given["text"]) > LONGEST_APPLIED:
            raise UserError(
                "The text is longer than %(limit)s characters. Split it into parts.",
                limit=LONGEST_APPLIED,
            )
        return given


class Substitutes(serializers.Serializer):
    instance = Sentence()
    candidates = words(help_text="Best first. The target in first place means: keep it.")
    signature = serializers.DictField()


class HardWord(serializers.Serializer):
    start = serializers.IntegerField(help_text="In the text as it was sent, in code points.")
    end = serializers.IntegerField()
    word = serializers.CharField()
    lemma = serializers.CharField()
    hardness = serializers.FloatField()
    definition = serializers.CharField()
    substitutes = words()
    unsafe = words(help_text="These would need the sentence to be rewritten.")


class Simplified(serializers.Serializer):
    hard_words = HardWord(many=True)
    text = serializers.CharField(required=False, help_text="With `apply`. Have a person check it.")


def _audience(request: Request) -> Audience | None:
    given = request.given
    reader = access.fetch(request, Reader, given["reader"]) if "reader" in given else None
    project = access.fetch(request, Project, given["project"]) if "project" in given else None
    if reader and project and reader.project != project:
        raise Http404
    if reader and reader.language != "es":
        raise UserError("The reader profile is for another language.")
    project = reader.project if reader else project
    return vocabulary.audience_in(project, reader) if project else None


class SimplifySentence(Endpoint):
    @operation("Find simpler words for one Spanish word", takes=OneSentence, gives=Substitutes)
    def post(self, request: Request) -> dict[str, Any]:
        given, audience = request.given, _audience(request)
        instance = make_instance(given["sentence"], given["target"], given["start"])
        settings = {"profile": audience.profile.to_dict()} if audience else None
        system = systems.load(given["system"], settings)
        [result] = system.simplify([instance])
        if result.error:
            raise UserError("%(problem)s", problem=result.error)
        return {"instance": instance, "candidates": result.words, "signature": system.signature}


class SimplifyText(Endpoint):
    @operation("Simplify a Spanish text", takes=WholeText, gives=Simplified, costly=True)
    def post(self, request: Request) -> dict[str, Any]:
        audience, level = _audience(request) or Audience(), request.given["level"]
        passages, aid = mark_text(sources.checked(request.given["text"]), audience), Aid(audience)
        found = list(hard_words(aid, passages, level))
        if not request.given["apply"]:
            return {"hard_words": found}
        for passage in passages:
            aid.simplify(passage, level)
        return {"hard_words": found, "text": "".join(passage.text for passage in passages)}
