"""Fills in what the rows and the log tell of earlier games. No stored value changes."""

from typing import Any

from django.db import migrations
from django.db.models import Count, Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce


def _explain(apps: Any, schema_editor: Any) -> None:
    games, players, actions, deeds = (
        apps.get_model("games", name).objects
        for name in ("Game", "Player", "Action", "StaffAction")
    )
    games.exclude(started_at=None).update(rating_rules=1)
    _why_seats_left(players, actions)
    _outcomes(players)
    _why_games_ended(games, players, deeds)
    _why_unrated(games, players)
    # Copied entries kept their times.
    earlier = actions.filter(game=OuterRef("pk"), at__lt=OuterRef("started_at"))
    count = Subquery(earlier.values("game").annotate(count=Count("pk")).values("count"))
    games.exclude(played_on_from=None).update(inherited=Coalesce(count, 0))


def _why_seats_left(players: Any, actions: Any) -> None:
    resigned = actions.filter(game=OuterRef("game"), seat=OuterRef("seat"), request__do="resign")
    by_the_site = resigned.filter(actor="clock")
    for cause, condition in [
        ("account_closed", Q(Exists(by_the_site), leaving=True)),
        ("forfeit", Q(Exists(by_the_site))),
        ("resignation", Q(Exists(resigned))),
        ("elimination", Q()),
    ]:
        players.filter(condition, out_order__isnull=False, out_because="").update(out_because=cause)
    came_back = Q(out_order=None, left_order__isnull=False)
    players.filter(Q(stood_in=True) | came_back).update(deserted=True)


def _outcomes(players: Any) -> None:
    finished = players.filter(game__status="finished")
    finished.update(outcome="lost")
    finished.filter(seat=F("game__winner")).update(outcome="won")
    players.filter(game__status="abandoned", seat__isnull=False).update(outcome="unfinished")


def _why_games_ended(games: Any, players: Any, deeds: Any) -> None:
    games.exclude(ending="").update(cause=F("ending"))
    gone = players.filter(game=OuterRef("pk"), out_order__isnull=False)
    last = Subquery(gone.order_by("-out_order").values("out_because")[:1])
    playing = players.filter(game=OuterRef("pk"), bot="", out_order=None, stood_in=False)
    no_person_left = Q(~Exists(playing), ending="abandoned")
    games.filter(Q(ending="elimination") | no_person_left, Exists(gone)).update(cause=last)
    by_staff = Exists(deeds.filter(game=OuterRef("pk"), kind="abandon_game"))
    games.filter(by_staff, ending="abandoned").update(cause="staff")


def _why_unrated(games: Any, players: Any) -> None:
    seats = players.filter(game=OuterRef("pk"))
    for reason, condition in [
        ("bot", Q(Exists(seats.filter(user=None)))),
        ("map", Q(map_key="")),
        ("prices", Q(house_rules__has_key="costs")),
        ("no_winner", Q(status="abandoned")),
        ("guest", Q()),  # the only reason left, though the guest may have signed up since
    ]:
        games.filter(condition, rated=False, unrated_because="").update(unrated_because=reason)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_reasons_for_results")]
    operations = [migrations.RunPython(_explain, migrations.RunPython.noop)]
