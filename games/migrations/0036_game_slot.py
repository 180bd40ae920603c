from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0035_general_notice_words")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="slot",
            field=models.JSONField(blank=True, help_text="Its season, stage and number", null=True),
        ),
    ]
