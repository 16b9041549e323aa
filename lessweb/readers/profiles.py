"""Fitting a reader's profile, and handing profiles to runs and documents."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext

from lessweb.core import wording
from lessweb.datasets.models import Dataset
from lessweb.jobs import queue
from lessweb.projects.models import Project
from lessweb.readers import evidence, lists
from lessweb.readers.models import Reader, Version
from lessweb.runs.profiles import Source
from simplifier.messages import Message, UserError
from simplifier.ranking import fitting
from simplifier.ranking.profile import Profile

LISTS_ONLY = "lists"
Fitted = tuple[dict[str, Any], dict[str, Any], set[int]]


def setting(version: Version) -> dict[str, Any]:
    """The version as the `profile` setting of a run. Its `id` lets erasure find that run."""
    return version.profile | {"id": version.pk, "version": version.number}


def current(project: Project, language: str, reader: Reader | None = None) -> Profile:
    """The reader's latest version, if any, with the project's word lists as they are now."""
    version = reader.versions.first() if reader and reader.language == language else None
    learned = setting(version) if version else {"language": language, "name": "project"}
    return Profile.from_dict(learned | lists.for_profile(project, language))


@transaction.atomic
def refit(reader: Reader) -> None:
    """Have a worker fit the next version. A fit that is under way is dropped."""
    queue.cancel(reader.job_group)
    Reader.objects.filter(pk=reader.pk).update(failure={})
    queue.enqueue(Fit, reader.job_group, [{"reader": reader.pk}])


@transaction.atomic
def delete(reader: Reader) -> None:
    queue.cancel(reader.job_group)
    reader.delete()


@dataclass
class Fit(queue.Handler):
    reader: int

    def compute(self) -> Fitted:
        reader = Reader.objects.filter(pk=self.reader).first()
        if reader is None:
            raise UserError("This profile has been deleted.")
        found = evidence.gather(reader)
        if not found.ratings and not any(judgment.pairs for judgment in found.judgments):
            raise UserError("There are no answers to learn from yet.")
        start = replace(
            current(reader.project, reader.language),
            name=reader.name,
            known=found.known(),
            hard=found.hard(),
        )
        agreement = fitting.cross_validate(found.judgments, start)
        profile = fitting.fit(found.judgments, start)
        return profile.to_dict(), asdict(agreement) if agreement else {}, found.people

    def store(self, result: Fitted) -> None:
        """A fit that changes nothing makes no version."""
        profile, agreement, people = result
        reader = Reader.objects.select_for_update(no_key=True).filter(pk=self.reader).first()
        if reader is None:
            return
        version = reader.versions.first()
        if not version or (version.profile, version.agreement) != (profile, agreement):
            reader.last_number += 1
            reader.save(update_fields=["last_number"])
            version = reader.versions.create(
                number=reader.last_number, profile=profile, agreement=agreement
            )
        version.people.add(*people)

    def fail(self, reason: Message) -> None:
        Reader.objects.filter(pk=self.reader).update(failure=wording.to_json(reason))


def verdict(version: Version) -> str:
    if version.better:
        return gettext("Better than the default")
    return gettext("Not shown to be better")


class ForRuns(Source):
    def _versions(self, dataset: Dataset) -> Any:
        found = Version.objects.filter(
            reader__project=dataset.project_id, reader__language=dataset.language
        )
        return found.select_related("reader").order_by("reader__name", "reader", "-number")

    def choices(self, dataset: Dataset) -> list[tuple[str, str]]:
        found = [
            (str(v.pk), f"{v} · {verdict(v)}") for v in self._versions(dataset).defer("profile")
        ]
        if any(lists.for_profile(dataset.project, dataset.language).values()):
            found.insert(0, (LISTS_ONLY, gettext("Only the project's word lists")))
        return found

    def setting(self, dataset: Dataset, choice: str) -> dict[str, Any]:
        if choice == LISTS_ONLY:
            return current(dataset.project, dataset.language).to_dict()
        version = choice.isdecimal() and self._versions(dataset).filter(pk=choice).first()
        if not version:
            raise UserError("This profile has been deleted.")
        return setting(version)
