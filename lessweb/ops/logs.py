"""A line for each request, and log lines that hold no secret link.

Invitations, guest links and password resets carry their secret in the path, and a query may hold a
participant's id or a user's text. So a path is logged as its route, with only its numbers in it.
"""

import logging
import re
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.urls import Resolver404, resolve

if TYPE_CHECKING:
    from django.http import HttpRequest, HttpResponse

logger = logging.getLogger("lessweb.activity")
_PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
_PATH_OF_URL = re.compile(r"(https?://[^/\s]*)/\S*")


def safe_path(request: "HttpRequest") -> str:
    try:
        match = request.resolver_match or resolve(request.path_info)
    except Resolver404:  # It may be a secret link with a letter too many.
        return "(no such route)"

    def shown(found: re.Match[str]) -> str:
        value = match.kwargs.get(name := found[1] or found[2])
        return str(value) if isinstance(value, int) else f"<{name}>"

    return "/" + _PARAMETER.sub(shown, match.route)


def log_requests(view: Callable[[Any], "HttpResponse"]) -> Callable[[Any], "HttpResponse"]:
    def middleware(request: "HttpRequest") -> "HttpResponse":
        began = time.perf_counter()
        response = view(request)
        if logger.isEnabledFor(logging.INFO):
            # Not `request.user`, which would read the session of a request that never needed it.
            user = vars(request).get("_cached_user")
            logger.info(
                "%s %s %s %.0f ms user=%s",
                request.method,
                safe_path(request),
                response.status_code,
                1000 * (time.perf_counter() - began),
                getattr(user, "pk", None) or "-",
            )
        return response

    return middleware


class Formatter(logging.Formatter):
    """Django's own lines about a request name its path, and some its Referer."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        request = getattr(record, "request", None)
        if request is None or not hasattr(request, "path_info"):
            return text
        text = _PATH_OF_URL.sub(r"\1/", text)
        if len(request.path) > 1:
            for path in (request.path.encode("unicode_escape").decode(), request.path):
                text = text.replace(path, safe_path(request))
        if token := getattr(request.resolver_match, "kwargs", {}).get("token"):
            text = re.sub(rf"(?<![\w<-]){re.escape(token)}(?![\w-])", "<token>", text)
        return text
