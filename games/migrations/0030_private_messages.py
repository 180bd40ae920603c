import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.talk


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0029_one_device"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="offer",
            name="note_number",
            field=models.PositiveBigIntegerField(
                blank=True, help_text="Of the message, private or not, that came with it", null=True
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="private_revision",
            field=models.PositiveIntegerField(
                default=0, help_text="Rises with any change to their private messages"
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="unread_private",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="generalnotice",
            name="topic",
            field=models.CharField(
                choices=[
                    ("turn", "It is my turn"),
                    ("reminder", "My time is running out"),
                    ("missed", "I missed a turn"),
                    ("offer", "A trade is offered"),
                    ("message", "I get a private message"),
                    ("invitation", "I am invited to a game"),
                    ("start", "A game starts"),
                    ("knocked_out", "I am knocked out"),
                    ("end", "A game ends"),
                    ("news", "A game has other news"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="topic",
            field=models.CharField(
                choices=[
                    ("turn", "It is my turn"),
                    ("reminder", "My time is running out"),
                    ("missed", "I missed a turn"),
                    ("offer", "A trade is offered"),
                    ("message", "I get a private message"),
                    ("invitation", "I am invited to a game"),
                    ("start", "A game starts"),
                    ("knocked_out", "I am knocked out"),
                    ("end", "A game ends"),
                    ("news", "A game has other news"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="PrivateMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveBigIntegerField(
                        default=games.models.talk.random_number, unique=True
                    ),
                ),
                (
                    "text",
                    models.CharField(blank=True, help_text="Empty if removed", max_length=1000),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "after",
                    models.PositiveBigIntegerField(
                        help_text="The id of the Message before it, or 0"
                    ),
                ),
                ("is_read", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sent_privately",
                        to="games.game",
                    ),
                ),
                (
                    "reader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="private_messages_received",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "writer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="private_messages_written",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="report",
            name="private_message",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="reports",
                to="games.privatemessage",
            ),
        ),
    ]
