"""Answering a bot's offer to concede, which `turns.finish` makes."""

from accounts.models import User
from games.engine.actions import Resign
from games.engine.errors import Refusal
from games.models import Actor
from games.play import moves
from games.play.concession_queries import all_accept
from games.store.locking import locked, playing
from games.store.table import Table


def answer(game_id: str, user: User, seat: int, accept: bool) -> Table:
    """Records the user's answer to a bot's offer to concede, which `turns.finish` makes.

    The bot resigns once every person playing accepts, since its going may favour one.
    """
    with locked(game_id) as table:
        player = playing(table, user)
        if player.stood_in:
            raise Refusal("stood_in", "A stand-in is playing for you. Take your seat back first.")
        bot = next((each for each in table.players if each.seat == seat), None)
        if not (bot and bot.offers_to_concede and bot.is_in):
            raise Refusal("no_concession", "That offer to concede no longer stands.")
        player.concession_answers[str(seat)] = accept
        if all_accept(table.players, bot):
            moves.perform(table, bot, Resign(), Actor.BOT)
    return table
