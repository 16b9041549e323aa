from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lessweb.datasets.models import Dataset


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    """Its value is a list."""

    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [forms.FileField.clean(self, file, initial) for file in data or [None]]


class UploadForm(forms.Form):
    file = FilesField(
        label=_("File"),
        max_length=255,
        help_text=_(
            "ALEXSIS, TSAR, LexMTurk, MultiLS, BenchLS, EASIER, CSV, Excel or JSONL. "
            "For a SemEval ranking dataset, choose its two or three files together. "
            "You will see a preview before anything is imported."
        ),
    )


class DatasetForm(forms.ModelForm):
    class Meta:
        model = Dataset
        fields = ["name", "language", "credit"]
        help_texts = {"credit": _("Who made the data. Reports show this.")}
