"""A project with one of everything. Each secret holds a mark that says who may read it."""

from dataclasses import dataclass, field

from django.conf import settings
from django.test import Client

from lessweb.accounts import resets
from lessweb.accounts.models import User
from lessweb.analysis import judging, work
from lessweb.api import tokens
from lessweb.datasets import importing
from lessweb.datasets.storage import create_dataset
from lessweb.editor import documents
from lessweb.jobs import queue
from lessweb.projects import members, trash
from lessweb.projects.models import Role
from lessweb.projects.services import create_project
from lessweb.runs import services
from lessweb.studies import assigning, building, gold, managing, people
from simplifier.instances import Instance
from simplifier.ranking.profile import Profile
from simplifier.text import make_instance

PASSWORD = "una clave larga"
ROLES = {"annotator": Role.ANNOTATOR, "reviewer": Role.REVIEWER, "owner": Role.OWNER}


@dataclass
class Actor:
    """`own` has the ids that are this person's alone."""

    name: str
    user: User | None = None
    session: str = ""
    token: str = ""
    own: dict = field(default_factory=dict)


def sign_in(name, user):
    client = Client()
    client.force_login(user)
    # A guest cannot make a token. This one has one all the same, which must not work.
    was_guest, user.is_guest = user.is_guest, False
    secret = tokens.create(user, "walk")
    user.is_guest = was_guest
    own = {"my_token": user.api_tokens.get().pk, "my_user": user.pk}
    return Actor(name, user, client.cookies[settings.SESSION_COOKIE_NAME].value, secret, own)


class World:
    """`ids` fill the rules' addresses and bodies. `marks` are in what only that role may read."""

    def __init__(self, tag):
        self.tag, self.ids = tag, {}
        self.marks = {role: f"{tag}for{role}" for role in ROLES}
        self.users = {
            role: User.objects.create_user(f"{role}-{tag[::-1]}", password=PASSWORD)
            for role in ROLES
        }
        self.project = create_project(self.users["owner"], self.marks["annotator"])
        for role in ("annotator", "reviewer"):
            self.project.memberships.create(user=self.users[role], role=ROLES[role])
        self.actors = {role: sign_in(role, user) for role, user in self.users.items()}
        self.note(project=self.project)
        self.ids |= {"project_name": self.project.name, "dataset_name": self.marks["reviewer"]}
        self.add_data()
        self.add_studies()
        self.add_readers_and_documents()

    def note(self, **things):
        self.ids |= {name: thing.pk for name, thing in things.items()}

    def add_data(self):
        project, (shown, hidden, _private) = self.project, self.marks.values()
        instances = [
            make_instance(f"El plazo {n} de {shown} es exiguo.", "exiguo", gold=["corto", hidden])
            for n in range(8)
        ]
        self.dataset = create_dataset(project, instances, name=hidden)
        ranked = Instance(f"Un plazo exiguo {shown}", "exiguo", 9, ("corto", "parco"), OPTIONS)
        ranking = create_dataset(project, [ranked], name=hidden)
        deleted = create_dataset(project, instances, name=hidden)
        trash.delete(deleted, hidden)
        self.run = services.start(self.dataset, "less-plus", name=hidden)
        self.imported = services.import_output(self.dataset, b"parco\n" * 8, f"{hidden}.txt")[0]
        line = b"Sentence 1 rankings: {corto} {parco}"
        queue.drain()
        self.run.refresh_from_db()
        work.sorting(self.run, self.dataset.golds.get())
        queue.drain()
        gone = create_project(self.users["owner"], hidden)
        for role in ("annotator", "reviewer"):
            gone.memberships.create(user=self.users[role], role=ROLES[role])
        trash.delete(gone, hidden)
        self.note(
            dataset=self.dataset,
            gold=self.dataset.golds.get(),
            ranking=ranking,
            deleted_dataset=deleted,
            deleted_project=gone,
            run=self.run,
            imported=self.imported,
            ranking_run=services.import_output(ranking, line, f"{hidden}.txt")[0],
            upload=importing.hold(project, self.users["owner"], "a.tsv", tsv(hidden)),
        )

    def add_studies(self):
        shown, hidden, private = self.marks.values()
        settings = {"per_item": 9, "asks_background": True, "consent": "Sí"}
        study = building.create_study(self.dataset, "suggest", shown, **settings)
        study = managing.update(study, guest_token=f"{private}guests")
        other = User.objects.create_user(private, password=PASSWORD)
        member = self.project.memberships.create(user=other, role=Role.ANNOTATOR)
        someone = people.join(study, other, region=private, reader_group="deaf")
        held = assigning.submit(assigning.next_assignment(someone), {"words": [hidden]})
        assigning.flag(held, hidden)
        people.join_as_guest(study, private)
        self.actors["guest"] = sign_in("guest", people.join_as_guest(study, "17")[0].user)
        for actor in self.actors.values():
            mine = people.join(study, actor.user)
            actor.own["my_participant"] = mine.pk
            actor.own["my_assignment"] = assigning.next_assignment(mine).pk
        gold.freeze(study)
        invite = members.invite(self.project, self.users["owner"], Role.ANNOTATOR)
        invite.token = f"{private}invite"
        invite.save()
        self.note(
            study=study,
            sent_study=judging.send(self.imported, self.dataset.golds.first()),
            judge_study=building.create_study(self.dataset, "judge", shown, runs=[self.imported]),
            item=held.unit,
            user=other,
            member=member,
            participant=someone,
            assignment=held,
            invite=invite,
            token=sign_in("someone", other).user.api_tokens.get(),
        )
        links = {"guest_link": study.guest_token, "invite_link": invite.token}
        self.ids |= links | {"reset_path": resets.path(other), "answer": hidden}

    def add_readers_and_documents(self):
        project, hidden = self.project, self.marks["reviewer"]
        reader = project.readers.create(name=hidden, user_id=self.ids["user"], token=hidden)
        document = documents.from_text(project, f"Salió de la morada. {hidden}", hidden, reader)
        mark = next(m for m in document.sections.get().passage().marks if m.word == "morada")
        self.ids |= {"calibration_link": reader.token, "word": f"0-{mark.key}"}
        self.note(
            reader=reader,
            version=reader.versions.create(number=1, profile=Profile(name=hidden).to_dict()),
            term=project.terms.create(term=hidden, substitute="corto"),
            document=document,
            protected=project.protected_terms.create(term=hidden),
            correction=project.corrections.create(headword="morada", upos="NOUN", comment=hidden),
        )

    def ids_for(self, actor):
        """Someone with nothing of their own here tries the annotator's."""
        return self.ids | self.actors.get(actor.name, self.actors["annotator"]).own


OPTIONS = ("corto", "parco")


def tsv(word="corto"):
    return f"El plazo es exiguo.\texiguo\t{word}\n".encode()
