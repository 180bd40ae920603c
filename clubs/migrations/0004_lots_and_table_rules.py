import random
from typing import Any

from django.db import migrations, models


def keep_finished_tables(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("clubs", "Tournament").objects
    tournaments.exclude(ended_at=None).update(table_rules=1)


def void_games_that_were_called_off(apps: Any, schema_editor: Any) -> None:
    """They were stopped as if out of time, and so ranked, after their tournament had ended."""
    games = apps.get_model("games", "Game").objects
    players = apps.get_model("games", "Player").objects
    for tournament in apps.get_model("clubs", "Tournament").objects.filter(status="cancelled"):
        stopped = games.filter(
            group=f"tournament:{tournament.pk}", cause="time_up", stops_at__gte=tournament.ended_at
        )
        players.filter(game__in=stopped).update(place=None)
        stopped.update(cause="called_off")


def catch_up_those_under_way(apps: Any, schema_editor: Any) -> None:
    """One whose final is drawn has no more ties to break, and the rest get their lots."""
    fixtures = apps.get_model("clubs", "Fixture").objects
    tournaments = apps.get_model("clubs", "Tournament").objects
    for tournament in tournaments.filter(status__in=["starting", "running"]):
        if tournament.pools.filter(is_final=True).exists():
            final = fixtures.filter(pool__tournament=tournament, pool__is_final=True)
            tournament.final_drawn_at = final.aggregate(at=models.Min("game__created_at"))["at"]
            tournament.save(update_fields=["final_drawn_at"])
            continue
        entries = list(tournament.entries.all())
        random.SystemRandom().shuffle(entries)
        for lot, entry in enumerate(entries, 1):
            entry.lot = lot
        tournament.entries.bulk_update(entries, ["lot"])


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0003_tournaments"),
        ("games", "0017_arranged_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="lot",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="The last tie-break: the lower is ahead. 0 if none was drawn"
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="final_drawn_at",
            field=models.DateTimeField(
                blank=True, help_text="Leaving after this changes no pool's table", null=True
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="table_rules",
            field=models.PositiveSmallIntegerField(
                default=2, help_text="Under 1, an entrant scores even without a move"
            ),
        ),
        migrations.RunPython(keep_finished_tables, migrations.RunPython.noop),
        migrations.RunPython(void_games_that_were_called_off, migrations.RunPython.noop),
        migrations.RunPython(catch_up_those_under_way, migrations.RunPython.noop),
    ]
