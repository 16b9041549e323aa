from typing import Any

from django.db import transaction

from lessweb.projects.models import Membership, Project, Role


@transaction.atomic
def create_project(user: Any, name: str) -> Project:
    project = Project.objects.create(name=name)
    Membership.objects.create(project=project, user=user, role=Role.OWNER)
    return project
