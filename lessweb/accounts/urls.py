from django.contrib.auth.views import LogoutView
from django.urls import path

from lessweb.accounts import views

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("welcome/<str:token>/", views.first_account, name="first-account"),
    path("account/", views.account, name="account"),
    path("password/forgot/", views.ForgotPassword.as_view(), name="forgot-password"),
    path("password/<uidb64>/<token>/", views.NewPassword.as_view(), name="new-password"),
]
