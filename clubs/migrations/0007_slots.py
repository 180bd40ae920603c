from typing import Any

from django.db import migrations


def give_games_their_slots(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(alias)
    fixtures = apps.get_model("clubs", "Fixture").objects.using(alias).exclude(game=None)
    for game_id, game, number, is_final, season, name in fixtures.values_list(
        *("game", "number", "pool__number", "pool__is_final"),
        *("pool__tournament__season", "pool__tournament__name"),
    ):
        stage = "final" if is_final else "division" if season else "pool"
        slot = {"season": season, "stage": stage, "number": number, "game": game}
        games.filter(pk=game_id).update(slot=slot, group_label=name)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0006_editions"), ("games", "0036_game_slot")]

    operations = [migrations.RunPython(give_games_their_slots, migrations.RunPython.noop)]
