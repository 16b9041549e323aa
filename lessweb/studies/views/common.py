"""Who the visitor is in a study.

A guest who comes back from another browser has shown only a participant id, which may be easy to
guess. They can go on working, but reach no earlier answer, personal data or other study.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest

from lessweb.core import wording
from lessweb.studies.models import Assignment, Participant, Study
from simplifier.messages import UserError

RESUMED = "resumed_guest"


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def is_owner(request: HttpRequest) -> bool:
    return vars(request)["is_owner"]


def own_participants(request: HttpRequest) -> Any:
    found = Participant.objects.filter(user=request.user.pk)
    return found.filter(pk=request.session[RESUMED]["pk"]) if RESUMED in request.session else found


def participant_in(request: HttpRequest, study: Study) -> Participant | None:
    """None for a member who has not joined. A guest reaches only the studies they joined."""
    found = own_participants(request).filter(study=study).first()
    if found is None and getattr(request.user, "is_guest", False):
        raise Http404
    return found


def first_number(request: HttpRequest) -> int:
    """Of the assignments that were handed out to this session."""
    return request.session[RESUMED]["from"] if RESUMED in request.session else 1


def may_see(request: HttpRequest, held: Assignment) -> bool:
    """An item that was still in hand when the guest came back is not an earlier answer."""
    if held.number >= first_number(request):
        return True
    return not held.answered_at or held.answered_at.timestamp() >= request.session[RESUMED]["at"]


def own(request: HttpRequest, held: Assignment) -> Assignment:
    """An assignment is its holder's alone, whatever the visitor's role."""
    participant = participant_in(request, held.study)
    if not participant or participant.pk != held.participant_id or not may_see(request, held):
        raise Http404
    held.participant = participant
    return held


@contextmanager
def reporting(request: HttpRequest, tell: Callable[[str], Any] | None = None) -> Iterator[None]:
    """A UserError ends the block, and goes to `tell` or else to the next page."""
    try:
        yield
    except UserError as error:
        (tell or (lambda text: messages.error(request, text)))(wording.say(error))
