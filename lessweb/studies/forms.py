from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lessweb.datasets.models import Dataset, GoldVersion
from lessweb.runs.models import Run
from lessweb.studies import building, judgments
from lessweb.studies.managing import SETTINGS
from lessweb.studies.models import Participant, ReaderGroup, Study, Task
from lessweb.studies.people import BACKGROUND
from lessweb.studies.tasks import TASKS

CONSENT = _(
    "We will keep your answers and the time you take. We use them to make texts easier to read. "
    "You can stop when you want. You can download your answers or erase them."
)


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Study
        fields = SETTINGS
        widgets = {name: forms.Textarea({"rows": 4}) for name in ("guidelines", "consent")}
        help_texts = {
            "name": _("Participants see it, so do not name a system in it."),
            "per_item": _("ALEXSIS has 25."),
            "per_person": _("Leave it empty for no limit."),
            "min_seconds": _("Faster answers are kept, and marked."),
            "guidelines": _("Use short sentences and plain words."),
            "consent": _("People must agree to it before they start."),
            "completion_code": _("Guests see it when they finish."),
        }


class RunsField(forms.ModelMultipleChoiceField):
    def clean(self, value: Any) -> Any:
        """Django hands SQLite an id of any size here, and SQLite raises an error."""
        try:
            return super().clean(value)
        except OverflowError:
            raise forms.ValidationError(_("Choose finished runs of this dataset.")) from None


class StudyForm(SettingsForm):
    """Its cleaned data are the arguments of `building.create_study`."""

    runs = RunsField(
        Run.objects.none(), label=_("Runs"), required=False, widget=forms.CheckboxSelectMultiple
    )
    gold = forms.ModelChoiceField(
        GoldVersion.objects.none(), label=_("Gold version"), required=False
    )
    depth = forms.IntegerField(
        label=_("Candidates from each source"), min_value=1, max_value=building.MAX_DEPTH
    )
    sample = forms.IntegerField(
        label=_("Size of a random sample"),
        help_text=_("Leave it empty to use every instance."),
        min_value=1,
        required=False,
    )
    field_order = ["name", "runs", "gold", "depth", "sample"]

    def __init__(self, dataset: Dataset, task: str, data: Any) -> None:
        initial = {"consent": CONSENT, "depth": building.DEFAULT_DEPTH.get(task, 1)}
        super().__init__(data, initial=initial | {"gold": dataset.golds.first()})
        fields: Any = self.fields
        fields["runs"].queryset = dataset.runs.filter(status=Run.Status.DONE)
        fields["gold"].queryset = dataset.golds.all()
        pools = TASKS[task].fewest_words and dataset.task == Dataset.Task.SUBSTITUTE
        sources = fields["runs"].queryset.count() + (task == Task.RANK and dataset.golds.exists())
        self.lacks_sources = pools and sources < (2 if task == Task.COMPARE else 1)
        wanted = {
            "runs": pools and fields["runs"].queryset.exists(),
            "gold": pools and task == Task.RANK,
            "depth": pools and task != Task.COMPARE,
        }
        for name in (name for name, shown in wanted.items() if not shown):
            del fields[name]


class BackgroundForm(forms.ModelForm):
    class Meta:
        model = Participant
        fields = BACKGROUND

    reader_group = forms.ChoiceField(
        label=_("How you read"),
        choices=[("", _("I prefer not to say")), *ReaderGroup.choices],
        required=False,
    )


class JoinForm(BackgroundForm):
    external_id = forms.CharField(
        label=_("Your participant number or code"),
        help_text=_("Leave it empty if nobody gave you one."),
        max_length=100,
        required=False,
    )
    agrees = forms.BooleanField(
        label=_("I understand, and I want to take part"),
        error_messages={"required": _("To take part, tick this box.")},
    )

    def __init__(self, study: Study, data: Any, asks_id: bool = False) -> None:
        super().__init__(data)
        wanted = dict.fromkeys(BACKGROUND, study.asks_background)
        for name, shown in (wanted | {"agrees": study.consent, "external_id": asks_id}).items():
            if not shown:
                del self.fields[name]

    def background(self) -> dict[str, str]:
        return {name: self.cleaned_data.get(name, "") for name in BACKGROUND}


class FreezeForm(forms.Form):
    """Its cleaned data are the arguments of `gold.freeze`. Only owners can choose a group."""

    name = forms.CharField(
        label=_("Name"),
        help_text=_("Optional. Reviewers can read it."),
        max_length=200,
        required=False,
    )
    reader_group = forms.ChoiceField(label=_("Reader group"), required=False)
    participant = forms.ModelChoiceField(
        Participant.objects.none(), label=_("Person"), required=False, empty_label=_("Everyone")
    )

    def __init__(self, study: Study, is_owner: bool, data: Any) -> None:
        super().__init__(data)
        fields: Any = self.fields
        people = study.participants.filter(excluded=False, answered__gt=0)
        fields["participant"].queryset = people
        anywhere = judgments.participants_in(study.dataset.project)
        named = anywhere.filter(user__in=people.values("user")).values_list("reader_group")
        groups = {group for (group,) in named} if is_owner else set()
        choices = [choice for choice in ReaderGroup.choices if choice[0] in groups]
        fields["reader_group"].choices = [("", _("Everyone")), *choices]
        if not choices:  # Still checked, so that asking for a group never freezes everyone.
            fields["reader_group"].widget = forms.HiddenInput()
