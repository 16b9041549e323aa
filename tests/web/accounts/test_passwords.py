from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lessweb.accounts.models import Attempts, User
from lessweb.projects.models import Role
from lessweb.projects.services import create_project
from tests.web.studies.racing import at_once

OLD, NEW = "una clave larga", "otra clave larga"
CHOSEN = {"new_password1": NEW, "new_password2": NEW}


def sign_in(name, password, address="127.0.0.1"):
    fields = {"username": name, "password": password}
    return Client(REMOTE_ADDR=address).post(reverse("sign-in"), fields).status_code


def use(link):
    client = Client()
    response = client.get(link)
    return response.status_code == 302 and client.post(response.url, CHOSEN).status_code == 302


def test_five_failures_stop_even_the_right_password_for_a_while(annotator):
    assert [sign_in("Annotator", "mal") for _ in range(6)] == [200] * 5 + [429]
    assert sign_in("annotator", OLD) == 429
    assert sign_in("annotator", OLD, "127.0.0.2") == 302
    Attempts.objects.update(expires_at=timezone.now())
    assert sign_in("annotator", OLD) == 302


def test_guessing_from_many_addresses_is_stopped_too(annotator):
    assert [sign_in("annotator", "mal", f"127.0.1.{n}") for n in range(26)][-2:] == [200, 429]


@pytest.mark.django_db(transaction=True)
def test_guesses_made_at_once_do_not_pass_the_limit(annotator):
    statuses = at_once([lambda: sign_in("annotator", "mal")] * 12)
    assert sorted(statuses) == [200] * 5 + [429] * 7


def test_signing_in_well_is_not_counted(annotator):
    assert {sign_in("annotator", OLD) for _ in range(8)} == {302}


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions(annotator):
    other = Client()
    other.force_login(annotator.user)
    for old, status in (("mal", 200), (OLD, 302)):
        response = annotator.post(reverse("account"), {"old_password": old, **CHOSEN})
        assert response.status_code == status
    assert [client.get(reverse("home")).status_code for client in (annotator, other)] == [200, 302]


def test_an_owners_reset_link_works_once(owner, annotator):
    response = owner.post(reverse("reset-link", args=[annotator.user.memberships.get().pk]))
    assert [use(response.context["link"]) for _ in range(2)] == [True, False]
    assert sign_in("annotator", NEW) == 302


@pytest.mark.parametrize("reach", ["project", "server", "ownership"])
def test_an_owner_cannot_open_an_account_that_reaches_further(owner, annotator, reach):
    membership = annotator.user.memberships.get()
    if reach == "project":
        create_project(annotator.user, "Privado")
    elif reach == "server":
        User.objects.filter(pk=annotator.user.pk).update(is_superuser=True)
    else:
        annotator.user.memberships.update(role=Role.OWNER)
    assert owner.post(reverse("reset-link", args=[membership.pk])).status_code == 403


def test_the_server_can_print_a_reset_link(annotator):
    call_command("resetlink", "ANNOTATOR", stdout=(out := StringIO()))
    assert use(out.getvalue().strip())


def test_a_link_goes_by_mail_only_where_there_is_a_mail_server(annotator, settings, mailoutbox):
    ask = {"email": "ana@example.org"}
    annotator.post(reverse("account"), {**ask, "current": OLD})
    assert "resetlink" in Client().post(reverse("forgot-password"), ask).text and not mailoutbox
    settings.EMAIL_HOST = "localhost"
    Client().post(reverse("forgot-password"), ask)
    assert use(mailoutbox[0].body.split()[-1])
