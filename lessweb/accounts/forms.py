from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from lessweb.accounts.models import User


class AccountForm(UserCreationForm):
    class Meta(UserCreationForm.Meta):
        model = User
        help_texts = {"username": _("Letters and numbers, with no spaces.")}
