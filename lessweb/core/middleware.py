from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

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
            return render(request, "413.html", {"limit": MAX_UPLOAD_BYTES}, status=413)
        return view(request)

    return middleware
