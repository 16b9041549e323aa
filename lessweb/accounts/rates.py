"""Limits on requests a minute. docs/api.md lists them.

The count is in the database, so it holds across processes. A process adds to it only once in each
twentieth of a limit: ordinary use writes nothing, and never waits for a writer.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable
from math import ceil
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from lessweb.accounts import throttle
from lessweb.core import http

PER_MINUTE = {"api": 6000, "costly": 300, "public": 6000}
BATCHES = 20
COSTLY_PAGES = {
    *("export-dataset", "export-semeval", "export-run", "export-rankings", "export-gold"),
    *("export-judgments", "export-participants", "download-my-data", "study-person-data"),
    *("export-document", "export-glossary", "report-file"),
}
COSTLY_POSTS = {
    *("datasets", "upload", "add-public", "sample", "dataset", "new-run", "retry-run"),
    *("ablate-run", "run-variant", "run-study", "new-study", "study-gold", "readers"),
    *("refit-reader", "easy-words", "corpus", "glossary", "documents", "document-dataset"),
}


class Exceeded(Exception):
    def __init__(self, limit: int, wait: int) -> None:
        text = _(
            "There were too many requests: the limit is %(limit)s a minute. "
            "Try again in %(seconds)s seconds."
        )
        super().__init__(text % {"limit": limit, "seconds": wait})
        self.wait = wait


class _Minute:
    def __init__(self, number: int) -> None:
        self.number = number
        self.counts: Counter[str] = Counter()
        self.over: set[str] = set()


_lock = threading.Lock()
_minute = _Minute(0)


def spend(kind: str, who: object) -> None:
    """Count one request, or raise Exceeded."""
    global _minute
    most = PER_MINUTE[kind] * settings.RATE_FACTOR
    number, second = divmod(int(time.time()), 60)
    name, batch = f"rate {kind} {who} {number}", ceil(most / BATCHES)
    with _lock:
        minute = _minute = _minute if _minute.number == number else _Minute(number)
        minute.counts[name] += 1
        # The request that opens a batch pays for the one before it.
        due = minute.counts[name] > batch and (minute.counts[name] - 1) % batch == 0
    if due and name not in minute.over and throttle.add(name, batch) >= most:
        minute.over.add(name)
    if name in minute.over:
        raise Exceeded(most, 60 - second)


class LimitPages(MiddlewareMixin):
    """It comes before the CSRF check, which would read a whole upload."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        name = request.resolver_match and request.resolver_match.url_name
        costly = name in COSTLY_PAGES or (request.method == "POST" and name in COSTLY_POSTS)
        public = not getattr(view, "login_required", True)
        counts_itself = hasattr(view, "cls")  # An API view: only it knows whose the token is.
        try:
            if costly and request.user.is_authenticated:
                spend("costly", request.user.pk)
            elif public and not counts_itself:
                spend("public", throttle.address(request))
        except Exceeded as error:
            response = http.refusal(request, 429, str(error))
            response["Retry-After"] = error.wait
            return response
        return None
