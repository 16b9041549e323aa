"""Pages that start after a key. No OFFSET and no count, so the last is as fast as the first."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from lessweb.api.inputs import LARGEST, Input
from lessweb.core.http import PAGE_SIZE

MOST = 500
Page = dict[str, Any]


class Paging(Input):
    after = serializers.IntegerField(
        min_value=-1,
        max_value=LARGEST,
        default=-1,
        help_text="Start after this id, position or index.",
    )
    limit = serializers.IntegerField(min_value=1, max_value=MOST, default=PAGE_SIZE)


@cache
def of(row: type[serializers.Serializer]) -> type[serializers.Serializer]:
    fields = {"next": serializers.URLField(allow_null=True), "results": row(many=True)}
    return type(f"{row.__name__}Page", (serializers.Serializer,), fields)


def _page(request: Request, results: Iterable[Any], last: int | None) -> Page:
    address = request.build_absolute_uri()
    following = None if last is None else replace_query_param(address, "after", last)
    return {"next": following, "results": results}


def rows(
    request: Request,
    found: QuerySet[Any],
    key: str = "pk",
    expand: Callable[[list[Any]], Iterable[Any]] = list,
) -> Page:
    """In order of `key`, which is unique among them. `expand` makes results of the rows."""
    after, limit = request.given["after"], request.given["limit"]
    listed = list(found.filter(**{f"{key}__gt": after}).order_by(key)[: limit + 1])
    last = getattr(listed[limit - 1], key) if len(listed) > limit else None
    return _page(request, expand(listed[:limit]), last)


def positions(request: Request, size: int, expand: Callable[[range], Iterable[Any]]) -> Page:
    start = min(request.given["after"] + 1, size)
    stop = min(start + request.given["limit"], size)
    return _page(request, expand(range(start, stop)), stop - 1 if stop < size else None)
