from django import forms
from django.utils.translation import gettext_lazy as _

from lessweb.datasets.models import Dataset


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        max_length=255,
        help_text=_(
            "ALEXSIS, TSAR, LexMTurk, MultiLS, BenchLS, EASIER, CSV, Excel or JSONL. "
            "You will see a preview before anything is imported."
        ),
    )


class DatasetForm(forms.ModelForm):
    class Meta:
        model = Dataset
        fields = ["name", "language", "credit"]
        help_texts = {"credit": _("Who made the data. Reports show this.")}
