"""The caller, projects, members and invitations."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from lessweb.api import paging
from lessweb.api.base import Endpoint, operation
from lessweb.api.inputs import Input, filled, like
from lessweb.projects import access, members, models, trash
from lessweb.projects.forms import DeleteForm, InviteForm, ProjectForm
from lessweb.projects.models import Role
from lessweb.projects.services import create_project


class RoleField(serializers.ChoiceField):
    """A role by its name."""

    def __init__(self, **options: Any) -> None:
        super().__init__([name.lower() for name in Role.names], **options)

    def to_internal_value(self, data: Any) -> Role:
        return Role[super().to_internal_value(data).upper()]

    def to_representation(self, value: int) -> str:
        return Role(value).name.lower()


class Account(serializers.Serializer):
    id = serializers.IntegerField()
    username = serializers.CharField()


class Project(serializers.ModelSerializer):
    role = RoleField(source="my_role", default=Role.OWNER, help_text="The caller's.")

    class Meta:
        model = models.Project
        fields = ["id", "name", "role", "created_at", "deleted_at"]


class Member(serializers.Serializer):
    id = serializers.IntegerField()
    user = Account()
    role = RoleField()


class Invite(serializers.ModelSerializer):
    role = RoleField()
    path = serializers.CharField(source="get_absolute_url", help_text="The link, without its host.")

    class Meta:
        model = models.Invite
        fields = ["id", "role", "path", "uses_left", "expires_at"]


class Listing(paging.Paging):
    deleted = serializers.BooleanField(default=False, help_text="Those that an owner can restore.")


class RoleChange(Input):
    role = RoleField()


Naming = like("Naming", ProjectForm, "name")
Confirmation = like("Confirmation", DeleteForm, "name")
NewInvite = like("NewInvite", InviteForm, role=RoleField())


class Me(Endpoint):
    @operation("The token's account", gives=Account)
    def get(self, request: Request) -> Any:
        return request.user


class Projects(Endpoint):
    @operation("List your projects", takes=Listing, gives=paging.of(Project))
    def get(self, request: Request) -> paging.Page:
        if request.given["deleted"]:
            return paging.rows(request, trash.deleted_projects(request.user))
        return paging.rows(request, access.visible(request.user, models.Project, Role.ANNOTATOR))

    @operation("Create a project", takes=Naming, gives=Project, status=201)
    def post(self, request: Request) -> models.Project:
        return create_project(request.user, **filled(ProjectForm(), request.given).cleaned_data)


class InProject(Endpoint):
    model = models.Project


class OneProject(InProject):
    @operation("Read a project", Role.ANNOTATOR, gives=Project)
    def get(self, request: Request, project: models.Project) -> models.Project:
        return project

    @operation("Rename a project", Role.OWNER, takes=Naming, gives=Project)
    def put(self, request: Request, project: models.Project) -> models.Project:
        filled(ProjectForm(instance=project), request.given)
        project.save(update_fields=["name"])
        return project


class Deletion(InProject):
    @operation("Delete a project, by typing its name", Role.OWNER, takes=Confirmation)
    def post(self, request: Request, project: models.Project) -> None:
        """It can be restored for 30 days."""
        trash.delete(project, request.given["name"])


class Restoration(Endpoint):
    @operation("Restore a deleted project")
    def post(self, request: Request, pk: int) -> None:
        """For its owners."""
        trash.restore(get_object_or_404(trash.deleted_projects(request.user), pk=pk))


class Members(InProject):
    @operation("List the members", Role.OWNER, takes=paging.Paging, gives=paging.of(Member))
    def get(self, request: Request, project: models.Project) -> paging.Page:
        """Guests are listed in their studies."""
        listed = project.memberships.filter(user__is_guest=False)
        return paging.rows(request, listed.select_related("user"))


class OneMember(Endpoint):
    model = models.Membership

    @operation("Change a member's role", Role.OWNER, takes=RoleChange, gives=Member)
    def put(self, request: Request, membership: models.Membership) -> models.Membership:
        membership.role = request.given["role"]
        members.set_role(membership, membership.role)
        return membership

    @operation("Remove a member, and keep their judgments", Role.OWNER)
    def delete(self, request: Request, membership: models.Membership) -> None:
        members.set_role(membership, None)


class Invites(InProject):
    @operation("List the invite links", Role.OWNER, takes=paging.Paging, gives=paging.of(Invite))
    def get(self, request: Request, project: models.Project) -> paging.Page:
        return paging.rows(request, models.Invite.objects.live().filter(project=project))

    @operation("Make an invite link", Role.OWNER, takes=NewInvite, gives=Invite, status=201)
    def post(self, request: Request, project: models.Project) -> models.Invite:
        form = filled(InviteForm(), request.given)
        return members.invite(project, request.user, **form.cleaned_data)


class OneInvite(Endpoint):
    model = models.Invite

    @operation("Revoke an invite link", Role.OWNER)
    def delete(self, request: Request, invitation: models.Invite) -> None:
        invitation.delete()
