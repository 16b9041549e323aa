from django.contrib.auth.decorators import login_not_required
from django.urls import include, path, register_converter
from django.views.i18n import set_language

from lessweb.core.http import LayoutConverter

APPS = ["accounts", "projects", "datasets", "runs", "studies", "analysis", "readers", "editor"]
APPS += ["api"]

register_converter(LayoutConverter, "layout")
handler400 = "lessweb.core.refusals.bad_request"
urlpatterns = [
    path("language/", login_not_required(set_language), name="set-language"),
    *(path("", include(f"lessweb.{app}.urls")) for app in APPS),
]
