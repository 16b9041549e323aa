from django.db import migrations, models

import lessweb.ops.models


def add_secret(apps, schema_editor):
    apps.get_model("ops", "Secret").objects.create(pk=1)


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Secret",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=lessweb.ops.models.new_secret, max_length=100)),
            ],
        ),
        migrations.RunPython(add_secret, migrations.RunPython.noop),
    ]
