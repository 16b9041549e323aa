"""Small things that many views need."""

from collections.abc import Iterable
from itertools import islice

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls.converters import StringConverter
from django.utils.http import content_disposition_header
from django.utils.text import slugify

PAGE_SIZE = 50
CONTENT_TYPES = {
    "tsv": "text/tab-separated-values",
    "csv": "text/csv",
    "jsonl": "application/jsonl",
}


class LayoutConverter(StringConverter):
    regex = "|".join(CONTENT_TYPES)


def page_of(request: HttpRequest, rows: object, size: int = PAGE_SIZE) -> Page:
    """Page a `range` or array of positions and fetch by position: the last page is then as fast
    as the first, which it is not with OFFSET."""
    return Paginator(rows, size).get_page(request.GET.get("page"))  # type: ignore[arg-type]


def refusal(request: HttpRequest, status: int, reason: str) -> HttpResponse:
    """For middleware: JSON for the API, and else the page that has the status as its name."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": reason}, status=status)
    return render(request, f"{status}.html", {"reason": reason}, status=status)


def download(name: str, extension: str, lines: Iterable[str]) -> StreamingHttpResponse:
    remaining = iter(lines)
    blocks = iter(lambda: "".join(islice(remaining, 500)), "")
    kind = CONTENT_TYPES.get(extension, "text/plain")
    response = StreamingHttpResponse(blocks, content_type=f"{kind}; charset=utf-8")
    filename = f"{slugify(name) or 'export'}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response
