"""My games, Settings, a large club's pages and the export; and a web process's memory."""

import gc
from itertools import repeat
from pathlib import Path

from django.conf import settings
from django.urls import reverse

from benchmarks.database import throwaway_site
from benchmarks.measuring import cpu_ms, report
from games.engine.board_format import board_to_json, read_board
from tests.support.big import big_board


def run(quick: bool) -> None:
    with throwaway_site():
        settings.ROOT_URLCONF = "benchmarks.empty_view"
        _memory(maps=20 if quick else 1200)  # first, before the others grow the process
        _pages(samples=30 if quick else 200, club_games=200 if quick else 2000)
        _export(games=200 if quick else 2000)


def _memory(maps: int) -> None:
    from benchmarks import crowd
    from benchmarks.page_player import Request, fetch, signed_in
    from games.models import Game
    from games.store.boards import save_map_copy

    users, data = crowd.new_users("mapmaker", 2), board_to_json(big_board())
    game = crowd.played_game(users, 30, board=big_board()).game
    for number in range(maps):
        board = read_board(data | {"name": f"Map {number}"})
        Game.objects.filter(pk=game.pk).update(map=save_map_copy(board))
        fetch(Request(f"/games/{game.pk}/", signed_in(users[0])))
    kilobytes = Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]
    report(f"memory after a game page on each of {maps:,} large maps", int(kilobytes) / 1024, "MB")


def _pages(samples: int, club_games: int) -> None:
    from accounts.models import User
    from benchmarks import crowd
    from benchmarks.page_player import Request, mean_costs, signed_in
    from clubs import club_changes
    from clubs.models import Membership
    from games.engine.actions import Resign
    from games.models import Actor, Game
    from games.play.moves import perform
    from games.store.locking import locked

    users = crowd.new_users("player", 4)
    for seed in range(10):
        crowd.played_game(users[: 2 + seed % 3], 40 + 10 * seed, seed)

    founders = crowd.new_users("founder", 2)
    club = club_changes.create(founders[0], "Large", "", False)
    with locked(crowd.played_game(founders, 60).game.pk) as table:
        assert table.mover
        table.game.audience, table.game.is_public = club.audience, False
        perform(table, table.mover, Resign(), Actor.PLAYER)
    crowd.copy_game(Game.objects.get(pk=table.game.pk), club_games, start=10_000)
    crowd.new_users("crowd-idle", 499)
    members = User.objects.filter(username__startswith="crowd").order_by("pk")[:499]
    Membership.objects.bulk_create(Membership(club=club, user=user) for user in members)

    player, organiser = signed_in(users[0]), signed_in(founders[0])
    pages = {
        "signed-in empty view (baseline)": Request("/empty/", player),
        "My games, with ten games": Request(reverse("my_games"), player),
        "Settings": Request(reverse("account_settings"), player),
        "a club of 500: new game": Request(reverse("new_club_table", args=[club.pk]), organiser),
        f"  results of {club_games:,} games": Request(
            reverse("club_results", args=[club.pk]), organiser
        ),
    }
    gc.freeze()  # as the site's own processes do once they have started
    costs = mean_costs(samples, *map(repeat, pages.values()))
    for label, cost in zip(pages, costs, strict=True):
        report(f"{label} (PostgreSQL: {cost.database:.1f})", cost.web, "CPU ms", costs[0].web)


def _export(games: int) -> None:
    from benchmarks import crowd
    from games.models import Player
    from games.players.export import export_as_json

    table = crowd.played_game(crowd.new_users("exporter", 2), 200)
    user = table.players[0].user
    assert user
    crowd.copy_game(table.game, games - 1, start=20_000)
    Player.objects.filter(seat=0, game__seq=200, game__seats=2).update(user=user)
    assert user.seats.count() == games
    cost = cpu_ms(lambda: sum(map(len, export_as_json(user))))
    report(f"the export of {games:,} games of 200 moves", cost / 1000, "CPU s")
