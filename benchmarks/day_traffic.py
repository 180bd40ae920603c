"""What the players of `day` do in the busiest hour. Import this once Django is set up."""

import asyncio
import random
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta
from itertools import count, takewhile

from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from benchmarks import crowd
from benchmarks.light_client import Connection, Tally
from benchmarks.open_page import OpenPage
from benchmarks.page_player import Request, next_moves, signed_in
from games.models import Game
from games.store.table import Table, load_table

# The traffic model. A turn is a visit: the game's page, the turn's moves, and then My games.
# It ends in a mail with a picture to the next player, or in a bot's turn.
TURNS_A_DAY = 10  # of each daily player
BUSIEST_HOUR = 0.15  # its share of the day's turns
OPEN_PAGES = 0.1  # for each daily player, beside the pages of those who are moving
LOOKED_AT = 0.25  # of those pages; the others are on screen, but nobody has touched them lately
WATCHED = 0.1  # of turns: an opponent's open page fetches each move
BROWSING = 0.2  # of visits, which go on to the open games
SECONDS_A_MOVE = 1
# The people, bots and moves so far of each kind of game. All are equally common.
GAMES = [(2, (), 40), (2, (), 120), (3, (), 80), (4, (), 150), (1, ("normal",), 60)]

WARM_UP_SECONDS = 8
_copies = count(1)


@dataclass
class Visit:
    starts_at: float
    arrival: Request
    page: OpenPage
    moves: list[Request]
    lists: list[Request]

    async def play(self, port: int, tally: Tally) -> None:
        await asyncio.sleep(self.starts_at)
        with closing(Connection(port, tally)) as connection:
            await connection.send(self.arrival)
            following = asyncio.create_task(self.page.play(port, tally))
            for move in self.moves:
                await asyncio.sleep(SECONDS_A_MOVE)
                self.page.is_moving = True
                await connection.send(move)
                self.page.revision += 1
                self.page.is_moving = False
            following.cancel()
            for request in self.lists:
                await connection.send(request)


def plan(players: int, seconds: int) -> tuple[list[Visit], list[OpenPage]]:
    """Makes new games and works out every request. No game has more than one turn played."""
    chance, length = random.Random(players), WARM_UP_SECONDS + seconds
    turns = round(players * TURNS_A_DAY * BUSIEST_HOUR * length / 3600)
    left_open = round(players * OPEN_PAGES)
    games = new_games(turns + left_open)
    chance.shuffle(games)

    def open_page(game: Game, but: int | None = None) -> list[OpenPage]:
        people = [each for each in game.players.all() if each.user and each.seat != but]
        opens_at, is_here = chance.uniform(0, WARM_UP_SECONDS), chance.random() < LOOKED_AT
        return [OpenPage(game, player, opens_at, is_here) for player in people[:1]]

    visits, pages = [], []
    for game in games[:turns]:
        table = load_table(game.pk)
        visits.append(_visit(table, chance.uniform(0, length), chance))
        if chance.random() < WATCHED:
            pages += open_page(game, but=table.state.seat)
    for game in games[turns : turns + left_open - len(pages)]:
        pages += open_page(game)
    return visits, pages


def new_games(at_least: int) -> list[Game]:
    """Copies of the GAMES, with a person to move, for new users who have ten games each."""
    each, ids = at_least // len(GAMES) + 1, []
    for seed, (people, bots, moves) in enumerate(GAMES):
        numbers = [next(_copies) for _ in range(each)]
        users = crowd.new_users(f"model{numbers[0]}-", people)
        game = crowd.played_game(users, moves, seed, bots).game
        crowd.copy_game(game, each, start=numbers[0])
        ids += [f"copy{number}" for number in numbers]
    User.objects.update(mail_delay_minutes=0)
    Game.objects.update(due_at=timezone.now() + timedelta(days=1))
    return list(Game.objects.filter(pk__in=ids).order_by("pk").prefetch_related("players__user"))


def _visit(table: Table, starts_at: float, chance: random.Random) -> Visit:
    assert table.mover
    assert table.mover.user
    headers = signed_in(table.mover.user)
    script = next_moves(table, chance.getrandbits(32))
    return Visit(
        starts_at,
        Request(f"/games/{table.game.pk}/", headers),
        OpenPage(table.game, table.mover, 0, is_here=True),
        list(takewhile(lambda move: move.headers["Cookie"] == headers["Cookie"], script)),
        [Request("/games/", headers)]
        + [Request(reverse("open_games"), headers)] * (chance.random() < BROWSING),
    )
