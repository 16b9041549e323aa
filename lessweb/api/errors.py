"""Every refusal has one shape: {"detail": text}, with {"fields": {name: [text]}} for bad input."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers, views
from rest_framework.response import Response

from lessweb.accounts.rates import Exceeded
from lessweb.core import wording
from simplifier.messages import UserError

GENERAL = ("__all__", "non_field_errors")


class Problem(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        """A serializer cannot declare an attribute called `fields`."""
        texts = serializers.ListField(child=serializers.CharField())
        return {
            "detail": serializers.CharField(),
            "fields": serializers.DictField(child=texts, required=False),
        }


def _texts(detail: Any) -> Iterator[str]:
    if isinstance(detail, dict | list):
        for part in detail.values() if isinstance(detail, dict) else detail:
            yield from _texts(part)
    else:
        yield str(detail)


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Exceeded):
        return Response({"detail": str(error)}, 429, headers={"Retry-After": error.wait})
    if isinstance(error, UserError):
        return Response({"detail": wording.say(error)}, 400)
    if isinstance(error, RequestDataTooBig):
        text = _("Apart from files, a request has at most %(limit)s bytes.")
        return Response({"detail": text % {"limit": settings.DATA_UPLOAD_MAX_MEMORY_SIZE}}, 413)
    if isinstance(error, TooManyFieldsSent | TooManyFilesSent):
        return Response({"detail": _("The request has too many fields or files.")}, 400)
    if isinstance(error, exceptions.ValidationError):
        fields = {name: list(_texts(texts)) for name, texts in error.detail.items()}
        general = [text for name in GENERAL for text in fields.pop(name, ())]
        named = [f"{name}: {' '.join(texts)}" for name, texts in fields.items()]
        return Response({"detail": " ".join(general + named), "fields": fields}, 400)
    # The same words for what does not exist and for what the caller may not know of.
    return views.exception_handler(Http404() if isinstance(error, Http404) else error, context)
