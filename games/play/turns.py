"""Passes the turn from one seat to the next."""

from accounts.models import MailTopic
from games.bots.conceding import is_hopeless
from games.models import Actor, Game, Player
from games.play.clocks import deadlines
from games.play.clocks.vacation_queries import Booked
from games.play.concession_queries import answer_of
from games.play.notify import notify
from games.play.seat_notices import WISHES, drop_proposals, tell
from games.store.seat_notices import SeatNotice, SeatNoticeKind
from games.store.table import Table


def begin(table: Table, booked: Booked | None = None, *, quietly: bool = False) -> None:
    """Begins the turn of the seat to move.

    `quietly` is for a first turn, of which the player hears in another way.
    """
    game, player = table.game, table.mover
    assert player is not None
    game.turn_seq = game.seq
    for each in table.players:
        each.moves_this_turn = 0
    player.story_seq, player.orders_stopped = player.last_move_seq, ""
    deadlines.start(game, player, booked)
    if player.leaving or not quietly:
        assign_turn(game, player)


def assign_turn(game: Game, player: Player) -> None:
    """Decides who plays the turn under way, and notifies the person if it is they."""
    if player.bot:
        game.autopilot = Actor.BOT
    elif player.stood_in:
        game.autopilot = Actor.STAND_IN
    elif player.leaving:
        game.autopilot = Actor.CLOCK
    elif player.plan or player.has_orders:
        game.autopilot = Actor.STANDING_ORDER
    else:
        call_player(game, player)


def call_player(game: Game, player: Player) -> None:
    """Leaves the turn to the person, and notifies them."""
    game.autopilot = ""
    notify(game, [player.user], MailTopic.TURN)


def finish(table: Table, player: Player, actor: Actor, booked: Booked | None = None) -> None:
    """Ends the player's turn: charges their clock and updates their counts of turns."""
    game = table.game
    spent = deadlines.charge(game, player, booked)
    player.turns_had += 1
    player.plan_stop = {}
    if actor in (Actor.PLAYER, Actor.PLAN, Actor.STANDING_ORDER):
        player.misses_in_a_row = 0
        player.turns_by_hand += player.last_move_seq > game.turn_seq
    if actor == Actor.PLAYER:
        player.turns_played += 1
        player.time_played += spent
        # Playing on is a no, or a proposal could be taken up weeks later by whoever is losing.
        drop_proposals(table, player, [wish for wish in WISHES if not getattr(player, wish)])
    elif actor == Actor.STANDING_ORDER and player.last_move_seq <= game.turn_seq:
        player.order_streak += 1
    if player.bot and player.is_in and table.state.round and table.mover:
        _weigh_conceding(table, player)


def _weigh_conceding(table: Table, bot: Player) -> None:
    bot.offers_to_concede = is_hopeless(table.state, bot.seat_number, bot.bot)
    for each in table.players:
        # A yes lapses with the offer. A no is kept, so that nobody is asked over and over.
        if not bot.offers_to_concede and answer_of(each, bot):
            del each.concession_answers[str(bot.seat)]


def resume(table: Table, by: Player | None) -> None:
    """Ends a pause. The clock goes on from where it stood."""
    game, player = table.game, table.mover
    assert player is not None
    game.paused_until = None
    deadlines.run(game, player)
    if player is not by and game.autopilot in ("", Actor.STANDING_ORDER):
        notify(game, [player.user], MailTopic.TURN, occasion=game.revision)
    waiting = [each for each in table.players if each.is_in and each is not player]
    tell(table, waiting, SeatNotice(SeatNoticeKind.RESUMED, by.user_id if by else None))
