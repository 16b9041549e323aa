"""The one place that decides who reaches an object.

A model names its way to the project in `project_path` ("dataset__project"). Anything on that way
that has been deleted hides the object.
"""

from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import F, Model, QuerySet
from django.http import Http404, HttpRequest

from lessweb.projects.models import Role

M = TypeVar("M", bound=Model)


def visible(user: Any, model: type[M], role: Role = Role.REVIEWER) -> QuerySet[M]:
    """The objects in which the user has at least that role. Each gets the user's as `my_role`."""
    path: str = model.project_path  # type: ignore[attr-defined]
    rules: dict[str, Any] = {}
    prefix, step = "", model
    for name in [*filter(None, path.split("__")), ""]:
        if hasattr(step, "deleted_at"):
            rules[f"{prefix}deleted_at"] = None
        if name:
            prefix, step = f"{prefix}{name}__", step._meta.get_field(name).related_model  # type: ignore[assignment]
    rules |= {f"{prefix}memberships__user": user.pk, f"{prefix}memberships__role__gte": role}
    found: Any = model._default_manager.filter(**rules)
    found = found.select_related(path) if path else found
    return found.annotate(my_role=F(f"{prefix}memberships__role"))


def fetch(request: HttpRequest, model: type[M], pk: int, role: Role = Role.REVIEWER) -> M:
    """Outsiders get 404, and members with a lower role 403.

    It notes `request.project`, `request.is_reviewer` and `request.is_owner` for the page's frame.
    """
    found: Any = visible(request.user, model, Role.ANNOTATOR).filter(pk=pk).first()
    if found is None:
        raise Http404
    if found.my_role < role:
        raise PermissionDenied
    project = found
    for name in filter(None, found.project_path.split("__")):
        project = getattr(project, name)
    vars(request).update(
        project=project,
        is_reviewer=found.my_role >= Role.REVIEWER,
        is_owner=found.my_role >= Role.OWNER,
    )
    return found
