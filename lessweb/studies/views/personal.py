"""A participant's own data. It stays theirs after they leave a project, so no role is needed."""

from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lessweb.accounts.models import User
from lessweb.core import http
from lessweb.studies import exports, people
from lessweb.studies.forms import BackgroundForm
from lessweb.studies.models import Participant
from lessweb.studies.views import common


def my_studies(request: HttpRequest) -> HttpResponse:
    listed = common.own_participants(request).select_related("study")
    return render(request, "studies/mine.html", {"participants": listed})


@never_cache
def my_data(request: HttpRequest, pk: int) -> HttpResponse:
    participant = get_object_or_404(common.own_participants(request), pk=pk)
    study, form = participant.study, None
    limited = common.RESUMED in request.session
    named = any(getattr(participant, name) for name in people.BACKGROUND)
    if (study.asks_background or named) and not limited:
        form = BackgroundForm(common.posted(request), instance=participant)
        if form.is_valid():
            participant.save(update_fields=people.BACKGROUND)
            messages.success(request, _("Saved."))
            return redirect("my-data", pk)
    context = {"participant": participant, "study": study, "form": form, "limited": limited}
    return render(request, "studies/my_data.html", context)


def download(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    participant = _proven(request, pk)
    return http.download(participant.pseudonym, "json", [exports.own_data(participant)])


@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    participant = _proven(request, pk)
    if "sure" not in request.POST:
        messages.error(request, _("Nothing was erased. Tick the box if you are sure."))
        return redirect("my-data", pk)
    people.erase(participant)
    if not User.objects.filter(pk=participant.user_id).exists():
        logout(request)
    return render(request, "studies/erased.html")


def _proven(request: HttpRequest, pk: int) -> Participant:
    participant = get_object_or_404(common.own_participants(request), pk=pk)
    if common.RESUMED in request.session:
        raise PermissionDenied
    return participant
