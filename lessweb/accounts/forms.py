from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.utils.translation import gettext_lazy as _

from lessweb.accounts import throttle
from lessweb.accounts.models import User
from lessweb.core import wording
from simplifier.messages import UserError


class AccountForm(UserCreationForm):
    class Meta(UserCreationForm.Meta):
        model = User
        help_texts = {"username": _("Letters and numbers, with no spaces.")}


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        """Only failures count against the limits."""
        if not self.request or self.errors:
            return self.cleaned_data
        limits = throttle.sign_in_limits(self.request, self.cleaned_data["username"])
        try:
            throttle.spend(limits)
        except UserError as error:
            raise forms.ValidationError(wording.say(error), code="throttled") from error
        cleaned = super().clean()
        throttle.refund(limits)
        return cleaned


class EmailForm(forms.ModelForm):
    """Whoever sets the address can reset the password, so it takes the password to set it."""

    current = forms.CharField(label=_("Your password"), strip=False, widget=forms.PasswordInput)

    class Meta:
        model = User
        fields = ["email"]

    def clean_current(self) -> str:
        if not self.instance.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(_("That is not your password."))
        return ""
