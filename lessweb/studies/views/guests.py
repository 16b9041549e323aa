import time
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from lessweb.accounts import throttle
from lessweb.studies import people
from lessweb.studies.forms import JoinForm
from lessweb.studies.models import Participant, Study
from lessweb.studies.tasks import TASKS
from lessweb.studies.views import common

ID_PARAMETERS = ("prolific_pid", "participant", "participant_id", "pid", "workerid")
JOINS_FROM_ONE_ADDRESS = 500


@login_not_required
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Nothing is stored until the person agrees."""
    live = Study.objects.filter(dataset__deleted_at=None, dataset__project__deleted_at=None)
    study = live.filter(guest_token=token).first()
    if study is None:
        return render(request, "projects/link_expired.html", status=404)
    query = {name.lower(): str(value).strip() for name, value in request.GET.items()}
    given = next(filter(None, map(query.get, ID_PARAMETERS)), "")
    if not given.isprintable() or len(given) > 100 or "{{" in given:  # Prolific's placeholder.
        given = ""
    user: Any = request.user
    is_guest = getattr(user, "is_guest", False)
    own = common.own_participants(request) if is_guest else Participant.objects.none()
    mine = own.filter(study=study).first()
    if mine and given and given == mine.external_id:
        return redirect("study-work", study.pk)
    form = JoinForm(study, common.posted(request), asks_id=not given)
    if form.is_valid():
        given = given or form.cleaned_data["external_id"]
        if mine and given and given == mine.external_id:
            return redirect("study-work", study.pk)
        # One account for one person's studies. Another id is another person at this computer.
        same = is_guest and not mine and common.RESUMED not in request.session
        same = same and not own.exclude(external_id=given).exists()
        with common.reporting(request):
            throttle.spend({f"join {throttle.address(request)}": JOINS_FROM_ONE_ADDRESS})
            joined = people.join_as_guest(study, given, user if same else None, **form.background())
            _sign_in(request, *joined)
            return redirect("study-work", study.pk)
    context = {
        "study": study,
        "task": TASKS[study.task],
        "form": form,
        "returning": mine and not given,
        "signs_out": user.is_authenticated and not is_guest,
    }
    return render(request, "studies/welcome.html", context)


def _sign_in(request: HttpRequest, participant: Participant, is_new: bool) -> None:
    login(request, participant.user)
    if not is_new:
        since = {"from": participant.served + 1, "at": time.time()}
        request.session[common.RESUMED] = {"pk": participant.pk, **since}
