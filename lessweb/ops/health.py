"""/health/live/ and /health/ready/. They are answered before the checks of host name, HTTPS and
sign-in, since a load balancer or a container engine asks by address, over plain HTTP."""

import logging

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse

from lessweb.core.middleware import View
from lessweb.jobs import queue
from lessweb.ops import database

logger = logging.getLogger(__name__)


def answer_probes(view: View) -> View:
    migrated = False  # Finding out is slow, and it does not change back.

    def readiness() -> dict[str, bool]:
        nonlocal migrated
        try:
            migrated = migrated or database.is_current()
            workers = migrated and queue.worker_alive()
        except Error as error:
            logger.warning("Not ready: %s", error)
            return {"ready": False, "database": False}
        # People can go on judging with no broker and no worker, so neither decides `ready`.
        parts = {"database": migrated, "broker": queue.broker_alive(), "workers": workers}
        return {"ready": migrated, **parts}

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info == "/health/live/":
            found = {"live": True}
        elif request.path_info == "/health/ready/":
            found = readiness()
        else:
            return view(request)
        status = 200 if found.get("ready", True) else 503
        return JsonResponse(found, status=status, headers={"Cache-Control": "no-store"})

    return middleware
