from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lessweb.analysis import judging, reviews
from lessweb.core import wording
from lessweb.runs.models import Run
from simplifier.evaluation.categories import CAUSES


class ReviewForm(forms.Form):
    category = forms.ChoiceField(label=_("Category"))
    cause = forms.ChoiceField(label=_("Where gold was lost"), required=False)
    new_category = forms.CharField(
        label=_("Or a new category"), max_length=reviews.LONGEST_NAME, required=False
    )
    comment = forms.CharField(
        label=_("Comment"),
        max_length=reviews.LONGEST_COMMENT,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, run: Run, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: Any = self.fields
        fields["category"].choices = reviews.choices(run)
        fields["cause"].choices = {key: wording.say(name) for key, name in CAUSES.items()}


class StudyForm(forms.Form):
    depth = forms.IntegerField(
        label=_("Top candidates of each instance"),
        initial=1,
        min_value=1,
        max_value=judging.DEEPEST,
    )
    most = forms.IntegerField(
        label=_("Instances, at most"), initial=200, min_value=1, max_value=judging.MOST_INSTANCES
    )
