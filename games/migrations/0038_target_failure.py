from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0037_game_share_language")]

    operations = [
        migrations.AddField(
            model_name="target",
            name="failure",
            field=models.JSONField(blank=True, help_text="The last error, as a message", null=True),
        ),
    ]
