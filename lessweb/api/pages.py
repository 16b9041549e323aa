"""The pages around the API: tokens, the schema and its viewer."""

from functools import cache
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from lessweb.api import tokens
from lessweb.api.models import Token
from lessweb.core import wording
from simplifier.messages import UserError


class TokenForm(forms.ModelForm):
    class Meta:
        model = Token
        fields = ["name"]


@require_POST
@never_cache
def new_token(request: HttpRequest) -> HttpResponse:
    """The secret is in this response alone: a redirect would have to keep it somewhere."""
    form = TokenForm(request.POST)
    try:
        if not form.is_valid():
            raise UserError("Write from 1 to %(limit)s characters.", limit=80)
        secret = tokens.create(request.user, form.cleaned_data["name"])
    except UserError as error:
        messages.error(request, wording.say(error))
        return redirect("account")
    return render(request, "api/token.html", {"secret": secret, **form.cleaned_data})


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(Token, user=request.user.pk, pk=pk).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("account")


@cache
def _document() -> Any:
    with translation.override("en"):
        return OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True), None, {})


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_document(), content_type="application/json")


@login_not_required
@require_safe
def viewer(request: HttpRequest) -> HttpResponse:
    return render(request, "api/viewer.html")


@login_not_required
@csrf_exempt
def unknown(request: HttpRequest, rest: str) -> HttpResponse:
    detail = _("The API has no such address. Check the final slash, and see /api/v1/docs/.")
    return JsonResponse({"detail": detail}, status=404)
