import django.db.models.deletion
import django.db.models.functions.text
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

from accounts.name_keys import look, spelling


def _work_out_keys(apps: Apps, schema_editor: object) -> None:
    """Accounts that share a name in another case all keep it."""
    users = apps.get_model("accounts", "User").objects
    seen = set()
    for pk, name in list(users.order_by("pk").values_list("pk", "username")):
        key = spelling(name)
        users.filter(pk=pk).update(
            name_spelling=key, name_look=look(name), name_is_shared=key in seen
        )
        seen.add(key)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_mail_server_state"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=150)),
                ("name_spelling", models.TextField(db_index=True)),
                ("name_look", models.TextField(db_index=True)),
                ("held_until", models.DateTimeField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="user",
            name="name_unique_in_any_case",
        ),
        migrations.AddField(
            model_name="user",
            name="credentials_epoch",
            field=models.PositiveIntegerField(
                default=0,
                editable=False,
                help_text="Counts the times that all credentials were ended",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="name_is_shared",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="An older account has it too, in another case",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="name_look",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="name_spelling",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.RunPython(_work_out_keys, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("username"),
                condition=models.Q(("name_is_shared", False)),
                name="name_unique",
            ),
        ),
        migrations.AddField(
            model_name="formername",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="former_names",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
