"""The visitor's own address, behind a proxy."""

import ipaddress
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from lessweb.core.middleware import View


def real_address(view: View) -> View:
    """Sets REMOTE_ADDR. Each of our PROXIES adds the address that it saw to the end of
    X-Forwarded-For. What stands before those is the visitor's own claim, and is never used."""

    def middleware(request: HttpRequest) -> HttpResponse:
        hops = request.headers.get("X-Forwarded-For", "").split(",")
        if 0 < settings.PROXIES <= len(hops):
            with suppress(ValueError):
                request.META["REMOTE_ADDR"] = _address(hops[-settings.PROXIES].strip())
        return view(request)

    return middleware


def _address(hop: str) -> str:
    """Some proxies add the port: 192.0.2.1:50000, [2001:db8::1]:50000."""
    if hop.startswith("["):
        hop = hop[1:].partition("]")[0]
    elif hop.count(":") == 1:
        hop = hop.partition(":")[0]
    return str(ipaddress.ip_address(hop))
