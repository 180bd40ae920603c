"""Finished games in bulk. Import this once Django is set up."""

import random
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import User
from benchmarks.crowd import new_users
from games import bots
from games.engine.rules import Rules
from games.engine.setup import seat_counts
from games.lobby import seating
from games.maps import built_in_maps
from games.models import Actor, Game, Island, Piece, Player
from games.models.setup import Setup
from games.play import moves
from games.store.locking import locked

SPAN = timedelta(days=3 * 365)
_IDS_A_COPY = 1_000_000  # more than any key that the database hands out itself


def fill(games: int) -> list[User]:
    """Copies a few bots' games, but for their logs, among a user for every five copies.

    One in five is by invitation and one in four has a bot. The first two users have a tenth of the
    games each, and meet neither a bot nor each other.
    """
    users = new_users("member", games // 5)
    originals = [
        _finished_game(users[:seats], Setup(seats=seats, board=board, rules=rules))
        for board in built_in_maps().values()
        for seats in seat_counts(board)
        for rules in (Rules(round_limit=12), Rules(round_limit=60))
    ]
    first, others = users[0].pk, len(users) - 2
    has_bot = "(n %% 20 > 14)"
    bot = f"CASE WHEN seat = 1 AND {has_bot} THEN 'easy' ELSE '' END"
    user_id = (
        f"CASE WHEN seat = 0 AND n %% 20 < 4 THEN {first} + n %% 2"
        f" WHEN seat = 1 AND {has_bot} THEN NULL"
        f" ELSE {first + 2} + (abs(hashint4(n)::bigint) + seat * (1 + n %% 97)) %% {others} END"
    )
    ended_at = f"'{timezone.now() - SPAN}'::timestamptz + n * interval '{SPAN / games}'"
    game_id = "'copy' || n"

    def new_id(column: str) -> str:
        return f"n::bigint * {_IDS_A_COPY} + old.{column}"

    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # no foreign key checks
        cursor.execute(
            "CREATE TEMPORARY TABLE copies AS SELECT n,"
            f" (%s::text[])[1 + abs(hashint4(-n)::bigint) %% {len(originals)}] AS original"
            f" FROM generate_series(1, {games - len(originals)}) n",
            [originals],
        )

        def copy(model: type[Model], belongs: str, **changed: str) -> None:
            columns = [str(field.column) for field in model._meta.concrete_fields]
            values = ", ".join(changed.get(column, f'old."{column}"') for column in columns)
            names, table = ", ".join(f'"{column}"' for column in columns), model._meta.db_table
            cursor.execute(
                f"INSERT INTO {table} ({names}) SELECT {values}"
                f" FROM {table} old {belongs} = original ORDER BY n",
                [],
            )

        of_game = "JOIN copies ON old.game_id"
        of_island = "JOIN games_island isle ON isle.id = old.island_id JOIN copies ON isle.game_id"
        kind = {"is_public": "n %% 5 > 0", "rated": f"NOT {has_bot}"}
        copy(Game, "JOIN copies ON old.id", id=game_id, ended_at=ended_at, **kind)
        copy(Player, of_game, id=new_id("id"), game_id=game_id, user_id=user_id, bot=bot)
        copy(Piece, of_island, id=new_id("id"), island_id=new_id("island_id"))
        copy(Island, of_game, id=new_id("id"), game_id=game_id)
    return users


def _finished_game(users: list[User], setup: Setup) -> str:
    chance = random.Random(0)
    game = seating.create_game(users[0], setup).game
    for user in users[1:]:
        seating.join(game.pk, user)
    with locked(game.pk) as table:
        table.game.dice_secret = chance.randbytes(32).hex()
        while mover := table.mover:
            moves.perform(table, mover, bots.choose("normal", table.state, chance), Actor.PLAYER)
    return game.pk
