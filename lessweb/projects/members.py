"""Inviting people, and changing or ending their membership."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from lessweb.projects.models import Invite, Membership, Project, Role
from simplifier.messages import UserError


def invite(project: Project, owner: Any, role: int, days: int = 7, uses: int = 1) -> Invite:
    project.invites.filter(expires_at__lt=timezone.now()).delete()
    expires_at = timezone.now() + timedelta(days=days)
    return project.invites.create(
        created_by=owner, role=role, uses_left=uses, expires_at=expires_at
    )


@transaction.atomic
def accept(invitation: Invite, user: Any) -> Membership:
    """It never lowers a role, and someone who gains nothing does not use the link up."""
    if user.is_guest:
        raise PermissionDenied
    project = _lock(invitation.project_id)
    found = project.memberships.filter(user=user).first()
    if found and found.role >= invitation.role:
        return found
    if not Invite.objects.live().filter(pk=invitation.pk).update(uses_left=F("uses_left") - 1):
        raise UserError("This link no longer works")
    return project.memberships.update_or_create(user=user, defaults={"role": invitation.role})[0]


@transaction.atomic
def set_role(membership: Membership, role: int | None) -> None:
    """None removes the member, and keeps their judgments. A former owner's links stop working."""
    project = _lock(membership.project_id)
    if role is not None and (role not in Role.values or membership.user.is_guest):
        raise UserError("This person cannot have that role.")
    if role != Role.OWNER:
        if not project.memberships.filter(role=Role.OWNER).exclude(pk=membership.pk).exists():
            raise UserError("A project needs an owner. Make someone else an owner first.")
        project.invites.filter(created_by=membership.user_id).delete()
    row = Membership.objects.filter(pk=membership.pk)
    if role is None:
        row.delete()
    else:
        row.update(role=role)


def may_reset_password(owner: Any, user: Any) -> bool:
    """A reset link opens the whole account. So an owner gets one only for a person who reaches
    nothing that the owner does not own: otherwise an invitation would be a way to steal it."""
    if user.is_guest or user.pk == owner.pk:
        return False
    if owner.is_superuser or user.is_superuser:
        return owner.is_superuser
    owned = owner.memberships.filter(role=Role.OWNER).values("project")
    return not (
        user.memberships.exclude(project__in=owned, role__lt=Role.OWNER).exists()
        or user.participants.exclude(study__dataset__project__in=owned).exists()
    )


def _lock(project_id: int) -> Project:
    """So that two owners cannot each remove the other."""
    return Project.objects.select_for_update(no_key=True).get(pk=project_id)
