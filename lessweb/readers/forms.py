from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lessweb.projects.models import Project
from lessweb.readers import profiles
from lessweb.readers.models import EVERYONE, Reader
from lessweb.studies.judgments import participants_in
from lessweb.studies.models import ReaderGroup


class ReaderForm(forms.ModelForm):
    """Who took part in a study, and their group, is for owners alone."""

    source = forms.ChoiceField(label=_("Also learn from study answers"), required=False)

    class Meta:
        model = Reader
        fields = ["name", "language"]
        help_texts = {"name": _("Reviewers see it, and runs record it. Avoid real names.")}

    def __init__(self, project: Project, user: Any, is_owner: bool, data: Any = None) -> None:
        super().__init__(data, instance=Reader(project=project))
        choices: list[Any] = [
            ("", _("No, only from a calibration")),
            (f"user:{user.pk}", _("My own answers")),
            (f"group:{EVERYONE}", _("Everyone's answers")),
        ]
        if is_owner:
            people = participants_in(project)
            named = set(people.values_list("reader_group", flat=True))
            groups = [(f"group:{g}", label) for g, label in ReaderGroup.choices if g in named]
            others = people.exclude(user=user).values_list("user", "pseudonym", "study__name")
            persons = {f"user:{pk}": f"{name} · {study}" for pk, name, study in others}
            lists = [(_("People who said"), groups), (_("One participant"), [*persons.items()])]
            choices += [(label, options) for label, options in lists if options]
        self.fields["source"].choices = choices  # type: ignore[attr-defined]

    def save(self, commit: bool = True) -> Reader:
        kind, _colon, value = self.cleaned_data["source"].partition(":")
        self.instance.user_id = int(value) if kind == "user" else None
        self.instance.group = value if kind == "group" else ""
        return super().save(commit)

    def create(self) -> Reader:
        """A reader with study answers to learn from is fitted at once."""
        reader = self.save()
        if reader.user_id or reader.group:
            profiles.refit(reader)
        return reader


class TryForm(forms.Form):
    words = forms.CharField(
        label=_("Words to order"), max_length=500, help_text=_("With commas between them.")
    )


class EasyWordsForm(forms.Form):
    words = forms.CharField(
        label=_("Easy words"),
        widget=forms.Textarea({"rows": 14}),
        required=False,
        help_text=_("One word or phrase on each line, in its dictionary form."),
    )
    file = forms.FileField(
        label=_("Add the words of a file"), required=False, help_text=_("Text, CSV or Excel.")
    )


class CorpusForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        max_length=255,
        help_text=_("Plain text, or a word and its count on each line."),
    )


class TermForm(forms.Form):
    term = forms.CharField(
        label=_("Term"), help_text=_("In its dictionary form. Saving a term again replaces it.")
    )
    substitute = forms.CharField(label=_("Easier word"), required=False)
    definition = forms.CharField(
        label=_("Definition"), required=False, widget=forms.Textarea({"rows": 3})
    )


class GlossaryFileForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_("CSV or Excel, with the columns: term, substitute, definition."),
    )
