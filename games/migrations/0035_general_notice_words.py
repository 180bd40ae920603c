from typing import Any

from django.db import migrations, models
from django.db.models.functions import JSONObject


def keep_the_english(apps: Any, schema_editor: Any) -> None:
    notices = apps.get_model("games", "GeneralNotice").objects.using(schema_editor.connection.alias)
    notices.update(words=JSONObject(subject="subject", text="text", button="button"))


class Migration(migrations.Migration):
    dependencies = [("games", "0034_site_edits")]

    operations = [
        migrations.AddField(
            model_name="generalnotice",
            name="words",
            field=models.JSONField(
                default=dict, help_text="Its subject, text and button, as messages"
            ),
        ),
        migrations.RunPython(keep_the_english, migrations.RunPython.noop),
        migrations.RemoveField(model_name="generalnotice", name="subject"),
        migrations.RemoveField(model_name="generalnotice", name="text"),
        migrations.RemoveField(model_name="generalnotice", name="button"),
    ]
