from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from lessweb.accounts.models import User
from lessweb.jobs import heartbeat, queue
from lessweb.studies import assigning, building, people
from lessweb.studies.models import Judgment


@pytest.fixture(params=["project", "dataset"])
def thing(request, project, dataset):
    """A project or a dataset that holds a guest's judgment, with its two addresses."""
    guest, _ = people.join_as_guest(building.create_study(dataset, "rate", "Estudio"))
    assigning.submit(assigning.next_assignment(guest), {"difficulty": 3})
    found = {"project": project, "dataset": dataset}[request.param]
    found.deleting = reverse(f"delete-{request.param}", args=[found.pk])
    keys = [project.pk] if found is project else [project.pk, dataset.pk]
    found.restoring = reverse(f"restore-{request.param}", args=keys)
    return found


def test_deleting_needs_the_name_and_can_be_undone(thing, dataset, owner, reviewer):
    assert reviewer.post(thing.deleting, {"name": thing.name}).status_code == 403
    assert "It holds 1 judgment." in owner.post(thing.deleting, {"name": "otra cosa"}).text
    assert owner.get(dataset.get_absolute_url()).status_code == 200
    assert thing.restoring in owner.post(thing.deleting, {"name": thing.name}, follow=True).text
    reviewer.post(thing.restoring)
    assert owner.get(dataset.studies.get().get_absolute_url()).status_code == 404
    owner.post(thing.restoring)
    assert owner.get(dataset.studies.get().get_absolute_url()).context["totals"]["judgments"] == 1


@pytest.mark.parametrize(("days", "left", "status"), [(29, 1, 302), (31, 0, 404)])
def test_a_worker_erases_it_after_thirty_days(thing, owner, days, left, status):
    type(thing).objects.update(deleted_at=timezone.now() - timedelta(days=days))
    heartbeat.housekeeping.send(None)
    queue.drain()
    assert Judgment.objects.count() == User.objects.filter(is_guest=True).count() == left
    assert owner.post(thing.restoring).status_code == status
