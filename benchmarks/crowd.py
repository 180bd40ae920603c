"""Running games in bulk. Import this once Django is set up."""

import itertools
import random
from collections.abc import Iterator
from typing import Any

from allauth.account.models import EmailAddress
from django.db import connection, transaction
from django.db.models import Model

from accounts.models import User
from benchmarks.page_player import Request, next_moves, pick
from games.lobby import seating
from games.models import Action, Actor, Game, Island, Notice, Piece, Player
from games.models.setup import Setup
from games.play import moves as play_moves
from games.play.legal_moves import options
from games.store.locking import locked
from games.store.table import Table

_IDS_A_COPY = 10_000_000  # more than any key that the database hands out itself


def new_users(prefix: str, count: int) -> list[User]:
    users = User.objects.bulk_create(
        User(username=f"{prefix}{n}", email=f"{prefix}{n}@example.org") for n in range(count)
    )
    EmailAddress.objects.bulk_create(
        EmailAddress(user=user, email=user.email, primary=True, verified=True) for user in users
    )
    return users


def played_game(
    users: list[User], moves: int, seed: int = 0, bots: tuple[str, ...] = (), **setup: Any
) -> Table:
    """The same seed gives the same dice and moves. It stops with a person to move."""
    chance = random.Random(seed)
    game = seating.create_game(
        users[0], Setup(seats=len(users) + len(bots), bots=bots, **setup)
    ).game
    for user in users[1:]:
        seating.join(game.pk, user)
    with locked(game.pk) as table:
        table.game.dice_secret = chance.randbytes(32).hex()
        while (mover := table.mover) and (table.game.seq < moves or mover.bot):
            actor = Actor.BOT if mover.bot else Actor.PLAYER
            play_moves.perform(table, mover, pick(options(table, mover), chance), actor)
    Notice.objects.filter(game=game).delete()
    return table


def ordinary_moves(users: list[User]) -> Iterator[Request]:
    """The first 300 moves of one game after another."""
    for seed in itertools.count():
        yield from itertools.islice(next_moves(played_game(users, 0, seed), seed), 300)


def pad_log(table: Table, length: int) -> Table:
    """Lengthens the log with entries that change nothing."""
    with locked(table.game.pk) as table:
        game, added = table.game, max(0, length - table.game.seq)
        for _ in range(added):
            table.append(0, Actor.PLAYER, {"seat": 0, "do": "begin_combat"}, (table.state, []))
        game.turn_seq += added
        for player in table.players:
            player.last_move_seq += added
            player.story_seq += added
    return table


def copy_game(game: Game, count: int, start: int = 1) -> None:
    """Copies it with its log, by SQL, for new users who get ten games each."""
    users = new_users(f"crowd{start}-", max(game.seats, count * game.seats // 10))
    game_id = "'copy' || n"
    person = f"{users[0].pk} + (n * {game.seats} + seat) %% {len(users)}"
    user_id = f"CASE WHEN user_id IS NOT NULL THEN {person} END"
    numbers = f"SELECT {start} UNION ALL SELECT n + 1 FROM numbers WHERE n < {start + count - 1}"
    is_postgresql = connection.vendor == "postgresql"
    of_game = "game_id = %s"

    def new_id(column: str) -> str:
        return f"CAST(n AS bigint) * {_IDS_A_COPY} + {column}"

    with transaction.atomic(), connection.cursor() as cursor:
        if is_postgresql:
            cursor.execute("SET LOCAL session_replication_role = replica")  # no foreign key checks

        def copy(model: type[Model], where: str, **changed: str) -> None:
            columns = [str(field.column) for field in model._meta.concrete_fields]
            names = ", ".join(f'"{column}"' for column in columns)
            values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
            cursor.execute(
                f"WITH RECURSIVE numbers (n) AS ({numbers})"
                f" INSERT INTO {model._meta.db_table} ({names}) SELECT {values}"
                f" FROM numbers, {model._meta.db_table}"
                f" WHERE {where} ORDER BY n",
                [game.pk],
            )

        copy(Game, "id = %s", id=game_id)
        copy(Player, of_game, id=new_id("id"), game_id=game_id, user_id=user_id)
        copy(Action, of_game, id=new_id("id"), game_id=game_id)
        copy(Island, of_game, id=new_id("id"), game_id=game_id)
        on_its_islands = f"island_id IN (SELECT id FROM games_island WHERE {of_game})"
        copy(Piece, on_its_islands, id=new_id("id"), island_id=new_id("island_id"))
    if is_postgresql:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
