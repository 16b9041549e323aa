"""Requests that no view should see as they are."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import defaults

from lessweb.core import http


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return http.refusal(request, 413, _("The form holds too much text. Send it in parts."))
    return defaults.bad_request(request, exception)


class DropNul(MiddlewareMixin):
    """PostgreSQL can neither store nor compare U+0000, which comes unseen with text copied from
    some PDF files. The API checks its own input."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> None:
        if getattr(view, "csrf_exempt", False):
            return
        if "\0" in request.path_info:
            raise Http404
        for name in ("GET", "POST"):
            sent = list(getattr(request, name).lists())
            if any("\0" in value for _key, values in sent for value in values):
                cleaned = QueryDict(mutable=True)
                for key, values in sent:
                    cleaned.setlist(key, [value.replace("\0", "") for value in values])
                setattr(request, name, cleaned)
