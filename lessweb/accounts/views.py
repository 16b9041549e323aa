from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from lessweb.accounts import first
from lessweb.accounts.forms import AccountForm
from lessweb.accounts.models import User


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"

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
