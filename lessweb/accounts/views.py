from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView, PasswordResetConfirmView, PasswordResetView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from lessweb.accounts import first, throttle
from lessweb.accounts.forms import AccountForm, EmailForm, SignInForm
from lessweb.accounts.models import User
from lessweb.core import wording
from simplifier.messages import UserError


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        response.status_code = 429 if form.has_error(NON_FIELD_ERRORS, "throttled") else 200
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(no_accounts=not User.objects.exists(), **kwargs)


@login_not_required
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not first.accepts(token):
        return render(request, "accounts/link_used.html", status=404)
    form = AccountForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and (user := first.create(token, form)):
        login(request, user)
        return redirect("home")
    return render(request, "accounts/first_account.html", {"form": form})


def account(request: HttpRequest) -> HttpResponse:
    user: Any = request.user
    if user.is_guest:
        raise PermissionDenied
    sets_email = "email" in request.POST
    changes_password = request.method == "POST" and not sets_email
    password = PasswordChangeForm(user, request.POST if changes_password else None)
    password.fields["old_password"].widget.attrs.pop("autofocus")
    email = EmailForm(request.POST if sets_email else None, instance=user)
    if request.method == "POST":
        form, limits = email if sets_email else password, {f"account {user.pk}": 10}
        try:
            throttle.spend(limits)
        except UserError as error:
            messages.error(request, wording.say(error))
            return redirect("account")
        if form.is_valid():
            form.save()
            throttle.refund(limits)
            update_session_auth_hash(request, user)
            messages.success(request, _("Your account is updated."))
            return redirect("account")
    context = {"password": password, "email": email if settings.EMAIL_HOST else None}
    return render(request, "accounts/account.html", context)


class ForgotPassword(SuccessMessageMixin, PasswordResetView):
    """With no mail server, the page says whom to ask for a link."""

    template_name = "accounts/forgot_password.html"
    email_template_name = "accounts/reset_email.html"
    success_url = reverse_lazy("sign-in")
    success_message = _("If an account has that address, a link is on its way to it.")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(mail=bool(settings.EMAIL_HOST), **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        if not settings.EMAIL_HOST:
            return self.form_invalid(form)
        email, origin = form.cleaned_data["email"].casefold(), throttle.address(self.request)
        try:
            throttle.spend({f"mail to {email}": 3, f"mail from {origin}": 30})
        except UserError as error:
            form.add_error(None, wording.say(error))
            return self.form_invalid(form)
        return super().form_valid(form)


class NewPassword(SuccessMessageMixin, PasswordResetConfirmView):
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("home")
    success_message = _("Your account is updated.")
    post_reset_login = True
