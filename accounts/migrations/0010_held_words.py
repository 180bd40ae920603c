import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_mail_failures"),
    ]

    operations = [
        migrations.AddField(
            model_name="sentmail",
            name="word_marks",
            field=models.JSONField(blank=True, default=list, help_text="Checksums of its words"),
        ),
        migrations.CreateModel(
            name="HeldWords",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "chat",
                    models.CharField(help_text="The game that the reply went to", max_length=32),
                ),
                ("text", models.TextField(blank=True, help_text="Empty once discarded")),
                (
                    "mark",
                    models.CharField(
                        help_text="A keyed hash, to know a signature again", max_length=64
                    ),
                ),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="held_words",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "held words",
            },
        ),
    ]
