"""Gives every game and uploaded record the opening that it was played from.

All of them are of rules version 1, whose numbers are spelt out here: the engine's may move on.
"""

import json
from typing import Any

from django.db import migrations, models

HAND = {"wood": 1, "brick": 1, "wheat": 1, "wool": 1, "ore": 1}
VERSION_1 = {
    "costs": {
        "boat": {"wood": 1, "wool": 1},
        "village": {"wood": 1, "brick": 1},
        "city": {"wheat": 1, "wool": 1},
        "army": {"wheat": 1, "ore": 1},
        "defense": {"brick": 1, "ore": 1},
        "upgrade1": {"wool": 1},
        "upgrade2": {"wool": 1, "ore": 1},
    },
    "starting_hand": HAND,
    "upgrade_tokens": [3, 1],
    "bank_rate": 2,
    "own_roll_pay": {"village": 2, "city": 2},
    "other_roll_pay": {"village": 0, "city": 1},
    "combat_table": {"castle": 3, "defense": 2, "army": 0, "city": -1, "village": -2},
}


def opening(seats: int) -> str:
    position = {"seat": seats - 1, "hands": {str(seat): HAND for seat in range(seats)}}
    return json.dumps({**VERSION_1, "position": position}, separators=(",", ":"))


def store_openings(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects
    for seats in (2, 3, 4):
        games.filter(seats=seats).update(opening=opening(seats))
    records = apps.get_model("games", "UploadedRecord").objects
    for key, players in list(records.values_list("pk", "players")):
        records.filter(pk=key).update(opening=opening(len(players)))


class Migration(migrations.Migration):
    dependencies = [("games", "0005_log_summaries")]

    operations = [
        *(
            migrations.AddField(
                model_name=name,
                name="opening",
                field=models.TextField(
                    blank=True, default="", help_text="Its rules' numbers and first position"
                ),
            )
            for name in ("game", "uploadedrecord")
        ),
        migrations.RunPython(store_openings, migrations.RunPython.noop),
    ]
