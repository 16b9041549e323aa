"""Limits on how often something may be tried."""

from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from lessweb.accounts.models import Attempts
from simplifier.messages import UserError

MINUTES = 15


def address(request: HttpRequest) -> str:
    """Behind a proxy, `ops.proxy` has set it. An IPv6 visitor has a whole /64 to choose from."""
    given = request.META.get("REMOTE_ADDR", "")
    if ":" not in given:
        return given
    found = IPv6Address(given)
    return str(found.ipv4_mapped or IPv6Network((int(found), 64), strict=False))


def _key(name: str) -> str:
    """Hashed, since people type passwords into the box for their name."""
    return salted_hmac("lessweb.throttle", ascii(name), algorithm="sha256").hexdigest()


def spend(limits: dict[str, int]) -> None:
    """Count one try against each name, or raise UserError and count none.

    The try is counted before it is made, so that tries made at once cannot pass the limit.
    """
    now = timezone.now()
    Attempts.objects.filter(expires_at__lt=now).delete()
    with transaction.atomic():
        for name, most in sorted(limits.items()):
            row = Attempts(key=_key(name), expires_at=now + timedelta(minutes=MINUTES))
            Attempts.objects.bulk_create([row], ignore_conflicts=True)
            if not Attempts.objects.filter(key=row.key, count__lt=most).update(
                count=F("count") + 1
            ):
                raise UserError(
                    "There were too many tries. Wait %(minutes)s minutes, then try again.",
                    minutes=MINUTES,
                )


def add(name: str, count: int) -> int:
    """Add to a count that has no limit of its own, and return it."""
    now = timezone.now()
    row = Attempts(key=_key(name), expires_at=now + timedelta(minutes=MINUTES))
    Attempts.objects.filter(expires_at__lt=now).delete()
    with transaction.atomic():
        Attempts.objects.bulk_create([row], ignore_conflicts=True)
        Attempts.objects.filter(key=row.key).update(count=F("count") + count)
        return Attempts.objects.get(key=row.key).count


def refund(limits: dict[str, int]) -> None:
    for name in limits:
        Attempts.objects.filter(key=_key(name), count__gt=0).update(count=F("count") - 1)


def sign_in_limits(request: HttpRequest, username: str) -> dict[str, int]:
    """The tightest is for one name from one address, so a stranger cannot easily lock a person
    out. A classroom shares an address, so that limit is wide."""
    name, origin = username.upper().casefold(), address(request)
    return {f"both {origin} {name}": 5, f"name {name}": 25, f"address {origin}": 200}
