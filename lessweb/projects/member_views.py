from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lessweb.accounts import resets
from lessweb.accounts.forms import AccountForm
from lessweb.core import http, wording
from lessweb.projects import access, members
from lessweb.projects.forms import InviteForm
from lessweb.projects.models import Invite, Membership, Project, Role
from simplifier.messages import UserError


def people(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.fetch(request, Project, pk, Role.OWNER)
    form = InviteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        members.invite(project, request.user, **form.cleaned_data)
        messages.success(request, _("The link is ready. Copy it and send it to the person."))
        return redirect("members", pk)
    listed = project.memberships.filter(user__is_guest=False).select_related("user")
    invites = Invite.objects.live().filter(project=project)
    context = {
        "page": http.page_of(request, listed.order_by("-role", "user__username")),
        "guests": project.memberships.filter(user__is_guest=True).count(),
        "invites": [(i, request.build_absolute_uri(i.get_absolute_url())) for i in invites],
        "roles": Role.choices,
        "form": form,
    }
    return render(request, "projects/members.html", context)


@require_POST
def change(request: HttpRequest, pk: int) -> HttpResponse:
    membership = access.fetch(request, Membership, pk, Role.OWNER)
    role = {str(value): value for value in Role.values}.get(request.POST.get("role", ""), 0)
    removes = "remove" in request.POST
    try:
        members.set_role(membership, None if removes else role)
    except UserError as error:
        messages.error(request, wording.say(error))
        return redirect("members", membership.project_id)
    done = _("The person was removed. Their judgments are kept.") if removes else _("Saved.")
    messages.success(request, done)
    if membership.user_id == request.user.pk:
        return redirect("home")
    return redirect("members", membership.project_id)


@require_POST
@never_cache
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    user = access.fetch(request, Membership, pk, Role.OWNER).user
    allowed = members.may_reset_password(request.user, user)
    context = {"member": user, "link": allowed and request.build_absolute_uri(resets.path(user))}
    return render(request, "projects/reset_link.html", context, status=200 if allowed else 403)


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    invitation = access.fetch(request, Invite, pk, Role.OWNER)
    invitation.delete()
    messages.success(request, _("The link no longer works."))
    return redirect("members", invitation.project_id)


@login_not_required
def invite(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, so a mail scanner cannot use it up."""
    invitation = Invite.objects.live().filter(token=token).first()
    if invitation is None:
        return render(request, "projects/link_expired.html", status=404)
    user: Any = request.user
    has_account = user.is_authenticated and not user.is_guest
    form = None if has_account else AccountForm(request.POST if request.method == "POST" else None)
    if request.method == "POST" and (form is None or form.is_valid()):
        try:
            with transaction.atomic():
                joined = members.accept(invitation, form.save() if form else user)
        except (UserError, PermissionDenied):
            return render(request, "projects/link_expired.html", status=404)
        except IntegrityError:  # Someone took the name after the form checked it.
            messages.error(request, _("That name is taken."))
            return redirect(invitation)
        if form:
            login(request, joined.user)
        return redirect(invitation.project)
    return render(request, "projects/invite.html", {"invitation": invitation, "form": form})
