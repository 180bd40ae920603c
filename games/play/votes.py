"""Votes that need every person still playing: to pause, to call off, or to let a bot concede."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.engine.actions import Resign
from games.engine.errors import Refusal
from games.models import Actor, Ending, Player
from games.play import endings, moves, turns
from games.play.clocks import deadlines
from games.play.concession_queries import all_accept
from games.play.seat_notices import Wish, drop_proposals, tell_table
from games.store.locking import locked, playing
from games.store.seat_notices import SeatNoticeKind
from games.store.table import Table

LONGEST_PAUSE = timedelta(days=30)

_PROPOSED = {
    "wants_pause": SeatNoticeKind.PAUSE_PROPOSED,
    "wants_call_off": SeatNoticeKind.CALL_OFF_PROPOSED,
}


def vote_to_pause(game_id: str, user: User, agree: bool = True) -> Table:
    """Proposes a pause or answers the proposal. One no, or a change of mind, drops it."""
    with locked(game_id) as table:
        player = playing(table, user)
        if table.game.stops_at:
            raise Refusal("fixed_end", "This game has a fixed last day, so it can't be paused.")
        if table.game.is_paused:
            raise Refusal("paused", "The game is paused already.")
        if _is_carried(table, player, "wants_pause", agree) and (mover := table.mover):
            deadlines.halt(table.game, mover)
            table.game.paused_until = timezone.now() + LONGEST_PAUSE
            tell_table(table, SeatNoticeKind.PAUSED, by=player)
    return table


def resume(game_id: str, user: User) -> Table:
    with locked(game_id) as table:
        player = playing(table, user)
        if not table.game.is_paused:
            raise Refusal("not_paused", "The game isn't paused.")
        turns.resume(table, by=player)
    return table


def vote_to_call_off(game_id: str, user: User, agree: bool = True) -> Table:
    with locked(game_id) as table:
        player = playing(table, user)
        if table.game.stops_at:
            raise Refusal("fixed_end", "This game has a fixed last day, so it can't be called off.")
        if _is_carried(table, player, "wants_call_off", agree):
            endings.abandon(table, Ending.CALLED_OFF)
    return table


def _is_carried(table: Table, voter: Player, wish: Wish, agree: bool) -> bool:
    """Records the vote, and says whether everyone has now agreed."""
    if not agree:
        drop_proposals(table, voter, [wish])
        return False
    is_new = not any(getattr(each, wish) for each in table.players)
    for each in table.kept_by(voter.keeper_id):  # One account has one voice.
        setattr(each, wish, each.is_in)
    carried = all(getattr(each, wish) for each in table.players if each.is_person_playing)
    if carried:
        for each in table.players:
            setattr(each, wish, False)
    elif is_new:
        tell_table(table, _PROPOSED[wish], by=voter)
    return carried


def answer_concession(game_id: str, user: User, seat: int, accept: bool) -> Table:
    """Records the user's answer to a bot's offer to concede, which `turns.finish` makes.

    The bot resigns once every person playing accepts, since its going may favour one.
    """
    with locked(game_id) as table:
        player = playing(table, user)
        if player.stood_in:
            raise Refusal("stood_in", "A stand-in is playing for you. Take your seat back first.")
        bot = next((each for each in table.players if each.seat == seat), None)
        if not (bot and bot.offers_to_concede and bot.is_in):
            raise Refusal("no_concession", "The bot no longer offers to give up.")
        for each in table.kept_by(player.keeper_id):
            each.concession_answers[str(seat)] = accept
        if all_accept(table.players, bot):
            moves.perform(table, bot, Resign(), Actor.BOT)
    return table
