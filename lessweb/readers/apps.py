from importlib import import_module

from django.apps import AppConfig


class ReadersConfig(AppConfig):
    name = "lessweb.readers"

    def ready(self) -> None:
        from lessweb.readers.profiles import ForRuns
        from lessweb.runs import profiles

        import_module("lessweb.readers.erasure")
        profiles.source = ForRuns()
