from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lessweb.editor.models import Document
from lessweb.projects.models import Project


class ForReader(forms.Form):
    reader: forms.ModelChoiceField = forms.ModelChoiceField(
        None, label=_("Written for"), required=False, empty_label=_("A general reader")
    )

    def __init__(self, project: Project, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        field: Any = self.fields["reader"]
        field.queryset = project.readers.filter(language="es")


class DocumentForm(ForReader):
    text = forms.CharField(
        label=_("Paste a Spanish text"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "lang": "es"}),
    )
    file = forms.FileField(
        label=_("Or upload a file"),
        required=False,
        max_length=255,
        help_text=_("A .docx, .txt or .md file. Its formatting is kept."),
        widget=forms.FileInput({"accept": ".docx,.txt,.md,.markdown"}),
    )
    name = forms.CharField(label=_("Name (optional)"), max_length=120, required=False)
    field_order = ["text", "file", "name", "reader"]

    def clean(self) -> None:
        given = self.cleaned_data
        if not self.errors and bool(given["text"].strip()) == bool(given["file"]):
            raise forms.ValidationError(gettext("Paste a text or choose a file, but not both."))


class MarkingForm(ForReader):
    level = forms.TypedChoiceField(label=_("Words to mark"), choices=Document.Level, coerce=int)


class ProtectForm(forms.Form):
    terms = forms.CharField(
        label=_("Terms to protect, one on each line"), widget=forms.Textarea({"rows": 3})
    )


class CorrectionForm(forms.Form):
    comment = forms.CharField(
        label=_("What is wrong?"),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
    )
    definition = forms.CharField(
        label=_("A better definition"),
        required=False,
        max_length=200,
        help_text=_("If you give one, this project uses your entry instead of the lexicon's."),
    )
    substitutes = forms.CharField(
        label=_("Easier words, best first"),
        required=False,
        max_length=500,
        help_text=_("In their dictionary form, with any preposition after +: dejar, renunciar +a"),
    )
