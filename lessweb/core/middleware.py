from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from lessweb.core import http
from simplifier.limits import MAX_UPLOAD_BYTES

View = Callable[[HttpRequest], HttpResponse]
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
FORM_OVERHEAD = 64 * 1024


def content_security_policy(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def limit_request_size(view: View) -> View:
    """Django puts no limit on uploaded files. This refuses one before any of it is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > MAX_UPLOAD_BYTES + FORM_OVERHEAD:
            text = _("The limit is %(size)s. Split the file and upload the parts.")
            return http.refusal(request, 413, text % {"size": filesizeformat(MAX_UPLOAD_BYTES)})
        return view(request)

    return middleware
