"""Tournaments for tests, made through the services."""

from datetime import timedelta

from django.utils import timezone

from clubs.models import Tournament
from clubs.tournaments import tournament_changes
from clubs.tournaments.stages import run_tournaments
from games.engine.actions import Resign
from games.engine.rules import STANDARD_RULES
from games.maps import built_in_maps
from games.models import Game
from games.models.setup import Setup
from games.play.legal_moves import options
from games.store.table import load_table
from tests.support.games import act, make_user, sweep_now

QUICK = {
    "board": built_in_maps()["the-narrows"],
    "rules": STANDARD_RULES.at_pace(3),
    "turn_time": timedelta(days=1),
}


def people(count):
    return [make_user(f"p{number:02}") for number in range(count)]


def open_tournament(entrants, seats=2, club=None, **terms):
    """Organised by olga."""
    terms = tournament_changes.Terms(name="Spring", setup=Setup(seats=seats, **QUICK), **terms)
    tournament = tournament_changes.create(make_user("olga"), terms, club)
    for user in entrants:
        tournament_changes.enter(tournament.pk, user)
    return tournament


def started_tournament(entrants, seats=2, club=None, **terms):
    tournament = open_tournament(entrants, seats, club, **terms)
    tournament_changes.start(tournament.pk, tournament.organiser)
    return run_job(tournament)


def run_job(tournament):
    while run_tournaments():
        pass
    return Tournament.objects.get(pk=tournament.pk)


def live_games(tournament):
    return Game.objects.filter(group=tournament.group, status="running")


def play_out(tournament, rank=lambda user: user.username):
    """Ends the games under way, each with its players in order of `rank`, lowest first."""
    for pk in list(live_games(tournament).values_list("pk", flat=True)):
        table = load_table(pk)
        while table.state.phase == "setup":
            if table.game.autopilot:
                sweep_now()
            else:
                act(table, options(table, table.mover)[0])
            table = load_table(pk)
        still_in = sorted((player.user for player in table.players if player.is_in), key=rank)
        for user in reversed(still_in[1:]):
            act(table, Resign(), user=user)
    return run_job(tournament)


def tournament_form(**fields):
    start = f"{timezone.now() + timedelta(days=3):%Y-%m-%dT%H:%M}"
    usual = {"name": "Spring", "kind": "pools", "seats": 2, "rolls": 3, "turn_minutes": 60}
    return {**usual, "starts_at": start, **fields}
