from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from django.db import migrations, models


def hide_earlier_chat(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    players = apps.get_model("games", "Player").objects.using(alias).exclude(user=None)
    lost_seats = apps.get_model("games", "LostSeat").objects.using(alias)
    for player, at in [*newcomers_in_the_news(players), *newcomers_by_log(players, lost_seats)]:
        earlier = player.game.messages.filter(at__lte=at)
        last = earlier.aggregate(last=models.Max("pk", default=0))["last"]
        players.filter(pk=player.pk, chat_after__lt=last).update(chat_after=last)


def newcomers_in_the_news(players: Any) -> Iterator[tuple[Any, datetime]]:
    """Tidings name them, but are kept only for a while."""
    for told in players.filter(tidings__icontains="handed_over"):
        for tiding in (each for each in told.tidings if each["kind"] == "handed_over"):
            at = datetime.fromtimestamp(tiding["at"] + 1, UTC)  # It was rounded down.
            for player in players.filter(game=told.game_id, user=tiding["by"]):
                yield player, at


def newcomers_by_log(players: Any, lost_seats: Any) -> Iterator[tuple[Any, datetime]]:
    """A lost seat says when, and not which: it is one that a stand-in had, with no chat by then."""
    for lost in lost_seats.filter(why="handed_over"):
        for player in players.filter(game=lost.game_id):
            moves = player.game.actions.filter(seat=player.seat, at__lte=lost.at)
            mover = moves.order_by("seq").values_list("actor", flat=True).last()
            if mover == "stand_in" and not player.messages.filter(at__lt=lost.at).exists():
                yield player, lost.at


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_review_edition"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="chat_after",
            field=models.PositiveBigIntegerField(
                default=0, help_text="The last message from before they took the seat over"
            ),
        ),
        migrations.RunPython(hide_earlier_chat, migrations.RunPython.noop),
    ]
