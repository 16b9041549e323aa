import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lessweb.accounts.models import User
from lessweb.projects import members
from lessweb.projects.models import Role

ACCOUNT = {"username": "nueva", "password1": "una clave larga", "password2": "una clave larga"}


@pytest.fixture
def invitation(project, owner):
    owner.post(reverse("members", args=[project.pk]), {"role": 2, "uses": 1, "days": 7})
    return project.invites.get()


def test_a_link_makes_one_account_with_its_role(invitation, project, outsider):
    link = invitation.get_absolute_url()
    assert Client().get(link).status_code == 200
    Client().post(link, ACCOUNT)
    assert project.memberships.get(user__username="nueva").role == Role.REVIEWER
    assert outsider.post(link).status_code == 404


def test_a_link_never_lowers_a_role_and_is_not_used_up_by_trying(invitation, owner, annotator):
    for client in (owner, annotator):
        client.post(invitation.get_absolute_url())
    assert [c.user.memberships.get().role for c in (owner, annotator)] == [3, 2]


@pytest.mark.parametrize("end", ["expired", "revoked", "its maker left"])
def test_a_dead_link_makes_no_account(invitation, project, owner, person, end):
    if end == "expired":
        project.invites.update(expires_at=timezone.now())
    elif end == "revoked":
        owner.post(reverse("revoke-invite", args=[invitation.pk]))
    else:
        person("other", Role.OWNER)
        members.set_role(owner.user.memberships.get(), None)
    assert Client().post(invitation.get_absolute_url(), ACCOUNT).status_code == 404
    assert not User.objects.filter(username="nueva").exists()


@pytest.mark.parametrize("change", [{"role": 1}, {"remove": ""}, {"role": "x"}])
def test_the_last_owner_stays(owner, change):
    owner.post(reverse("change-member", args=[owner.user.memberships.get().pk]), change)
    assert owner.user.memberships.get().role == Role.OWNER


def test_only_owners_manage_people(invitation, project, reviewer, outsider):
    mine = reviewer.user.memberships.get().pk
    rules = {"members": project, "project-settings": project, "revoke-invite": invitation}
    addresses = [reverse(name, args=[thing.pk]) for name, thing in rules.items()]
    for address in addresses + [reverse(n, args=[mine]) for n in ("change-member", "reset-link")]:
        assert [c.post(address, {"role": 3}).status_code for c in (reviewer, outsider)] == [
            403,
            404,
        ]
