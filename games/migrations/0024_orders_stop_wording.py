from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_upload_quota"),
    ]

    operations = [
        migrations.AlterField(
            model_name="player",
            name="orders_stopped",
            field=models.CharField(
                blank=True,
                choices=[
                    ("threat", "A rival could take one of your islands in one turn."),
                    ("streak", "They have played five turns in a row."),
                    ("changed", "You changed them during this turn, so they go on with your next."),
                ],
                max_length=8,
            ),
        ),
    ]
