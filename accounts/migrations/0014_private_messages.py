from django.apps.registry import Apps
from django.db import migrations, models


def follow_offers(apps: Apps, schema_editor: object) -> None:
    """Whoever wants no push or chat alert of offers gets none of private messages."""
    for user in apps.get_model("accounts", "User").objects.exclude(quiet_topics={}).iterator():
        for topics in user.quiet_topics.values():
            if "offer" in topics:
                topics.append("message")
        user.save(update_fields=["quiet_topics"])


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0013_companions"),
    ]

    operations = [
        migrations.AddField(
            model_name="heldwords",
            name="answers",
            field=models.PositiveBigIntegerField(
                blank=True,
                help_text="The number of the private message that a reply answers",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="sentmail",
            name="answers",
            field=models.PositiveBigIntegerField(
                blank=True,
                help_text="The number of the private message that a reply answers",
                null=True,
            ),
        ),
        migrations.RunPython(follow_offers, migrations.RunPython.noop),
    ]
