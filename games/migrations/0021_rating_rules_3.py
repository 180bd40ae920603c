from typing import Any

from django.db import migrations, models
from django.db.models import Exists, OuterRef


def _bring_up_to_date(apps: Any, schema_editor: Any) -> None:
    games, players, actions = (
        apps.get_model("games", name).objects for name in ("Game", "Player", "Action")
    )
    games.filter(status="open").update(rating_rules=3)
    # The first release didn't keep `has_acted`. Its games' ratings don't go by it.
    own_moves = actions.filter(
        game=OuterRef("game"),
        seat=OuterRef("seat"),
        actor="player",
        seq__gt=models.F("game__inherited"),
    )
    players.filter(Exists(own_moves), game__rating_rules=1).update(has_acted=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0020_vacation_zone"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="played_on_record",
            field=models.JSONField(
                blank=True, help_text="Or else from an upload: its `names` and `exits`", null=True
            ),
        ),
        migrations.AddField(
            model_name="uploadedrecord",
            name="ending",
            field=models.JSONField(
                blank=True,
                help_text="A RecordEnding. If empty, its actions are read for one",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="rating_rules",
            field=models.PositiveSmallIntegerField(
                default=3, help_text="Those in force when it began"
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="unrated_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("bot", "a bot has a seat"),
                    ("map", "its map is an uploaded one"),
                    ("prices", "its prices are changed"),
                    ("guest", "a guest took a seat"),
                    ("handed_over", "a seat was handed to someone new"),
                    ("no_winner", "it ended with no winner"),
                    ("too_few_moved", "fewer than two people played by hand after placing castles"),
                    ("daily_limit", "the same people had finished five rated games within a day"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="has_acted",
            field=models.BooleanField(default=False, help_text="Made a move that counts as play"),
        ),
        migrations.RunPython(_bring_up_to_date, migrations.RunPython.noop),
    ]
