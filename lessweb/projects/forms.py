from django import forms
from django.utils.translation import gettext_lazy as _

from lessweb.projects.models import Project, Role


class ProjectForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name"]


class InviteForm(forms.Form):
    role = forms.TypedChoiceField(label=_("Role"), choices=Role.choices, coerce=int)
    uses = forms.IntegerField(
        label=_("People who may use it"), min_value=1, max_value=1000, initial=1
    )
    days = forms.IntegerField(
        label=_("Days until it expires"), min_value=1, max_value=90, initial=7
    )


class DeleteForm(forms.Form):
    name = forms.CharField(
        label=_("Type its name to confirm"), widget=forms.TextInput({"autocomplete": "off"})
    )
