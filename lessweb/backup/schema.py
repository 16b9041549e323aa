"""The tables as a set of migrations leaves them, which need not be as today's models have them."""

from collections.abc import Iterable

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from lessweb.backup import archive

Migration = tuple[str, str]  # Its app and its name.


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def tables(migrations: Iterable[Migration]) -> dict[str, type[models.Model]]:
    loader, wanted = MigrationLoader(None), list(migrations)
    if not set(wanted) <= set(loader.graph.nodes):
        raise archive.too_new()
    found = loader.project_state(wanted).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in found if not model._meta.proxy}


def fields(model: type[models.Model]) -> dict[str, models.Field]:
    """By column."""
    return {str(field.column): field for field in model._meta.local_concrete_fields}
