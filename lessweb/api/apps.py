from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class ApiConfig(AppConfig):
    name = "lessweb.api"

    def ready(self) -> None:
        from lessweb.api.tokens import revoke_on_new_password

        post_save.connect(revoke_on_new_password, settings.AUTH_USER_MODEL)
