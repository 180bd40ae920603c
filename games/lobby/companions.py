"""Seats a companion: another person who plays on a user's device, and has only a name."""

import secrets
import unicodedata
from collections.abc import Sequence

from django.core.exceptions import ValidationError

from accounts.models import User
from accounts.name_keys import look, spelling
from accounts.names import check_name
from accounts.text_direction import plain
from games.engine.errors import Refusal
from games.lobby import game_settings
from games.models import Game, Player
from games.store.table import Table


def seat_companion(table: Table, owner: User, name: str) -> Player:
    """Adds a seat that `owner` plays for. The caller starts the game if it is then full."""
    if not game_settings.seats_free(table):
        raise Refusal("too_many_companions", "There aren't enough seats for everyone.")
    table.add_player(player := Player(user=new_companion(owner, free_name(table, name))))
    game_settings.rate_afresh(table)
    return player


def new_companion(owner: User, name: str) -> User:
    username = f"companion-{secrets.token_hex(8)}"
    return User.objects.create_user(username, owner=owner, companion_name=name)


def names_in(typed: str) -> tuple[str, ...]:
    """Reads a list of names with commas between them."""
    parts = unicodedata.normalize("NFKC", typed).split(",")
    return tuple(name for part in parts if (name := part.strip()))


def brought_before(game: Game, user_id: int | None) -> tuple[str, ...]:
    """Names the user's companions in the game that this one is a rematch of."""
    if not (game.allows_companions and user_id):
        return ()
    theirs = User.objects.filter(owner=user_id, seats__game__rematch=game).order_by("pk")
    return tuple(theirs.values_list("companion_name", flat=True))


def free_name(table: Table, typed: str) -> str:
    return checked_name(typed, [plain(player.name) for player in table.players])


def checked_name(typed: str, others: Sequence[str]) -> str:
    """The name as it is kept. It follows the rules for names, and is like no other in the game."""
    name = unicodedata.normalize("NFKC", typed.strip())
    try:
        check_name(name)
    except ValidationError as error:
        raise Refusal("bad_name", error.messages[0]) from None
    if any(spelling(each) == spelling(name) or look(each) == look(name) for each in others):
        raise Refusal("name_taken", "Each player in a game needs a different name.")
    return name
