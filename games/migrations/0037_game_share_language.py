from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0036_game_slot")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="share_language",
            field=models.CharField(
                blank=True, default="", help_text="Of whoever made the shared link", max_length=16
            ),
        ),
    ]
