from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction

from lessweb.projects.models import Membership, Project, Role


@transaction.atomic
def create_project(user: Any, name: str) -> Project:
    if user.is_guest:
        raise PermissionDenied
    project = Project.objects.create(name=name)
    Membership.objects.create(project=project, user=user, role=Role.OWNER)
    return project
