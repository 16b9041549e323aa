from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from lessweb.core import wording
from lessweb.projects import access
from lessweb.readers import calibrating
from lessweb.readers.models import Reader
from simplifier.messages import UserError
from simplifier.ranking.calibration import QUESTIONS


@login_not_required
@never_cache
def calibrate(request: HttpRequest, token: str) -> HttpResponse:
    """The link is all that a reader needs. It shows nothing of the project or the profile."""
    reader = get_object_or_404(Reader, token=token, project__deleted_at=None)
    problem = ""
    if request.method == "POST":
        words, choice = tuple(request.POST.getlist("word")), request.POST.get("choice", "")
        try:
            if choice == "back":
                calibrating.take_back(reader, words)
            else:
                calibrating.answer(reader, words, choice)
            return redirect("calibrate", token)
        except UserError as error:
            problem = wording.say(error)
    signed_in = request.user.is_authenticated
    context = {
        "reader": reader,
        "question": calibrating.question(reader),
        "questions": QUESTIONS,
        "problem": problem,
        "may_see": signed_in and access.visible(request.user, Reader).filter(pk=reader.pk).exists(),
    }
    return render(request, "readers/calibrate.html", context)
