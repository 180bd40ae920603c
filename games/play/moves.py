"""Makes and undoes moves.

People, bots, standing orders, accepted offers and the clock all go through `perform`.
"""

import logging
from collections.abc import Sequence

from accounts.models import MailTopic, User
from games.bots.plans.following import stop_for_castle_attack
from games.engine import turn
from games.engine.actions import (
    Action,
    Attack,
    EndTurn,
    PickWild,
    PlaceCastle,
    Resign,
    Roll,
    Trade,
)
from games.engine.dice import SecretDice
from games.engine.errors import Refusal
from games.engine.records import entry_to_json
from games.models import Actor, Cause, Game, Player
from games.models.limits import MAX_MOVES_A_TURN
from games.play import endings, turns
from games.play.clocks.vacation_queries import spans_by_user
from games.play.legal_moves import NEVER_LIMITED, has_used_all_moves, is_played_for
from games.play.notify import notify
from games.store import plans
from games.store.locking import locked, playing
from games.store.log import position_at
from games.store.refusals import StaleMove
from games.store.table import Table
from languages.messages import Message

logger = logging.getLogger(__name__)

MAX_TRADES_WHILE_WAITING = 10

_FINAL = (PlaceCastle, Roll, Attack, Trade, EndTurn, Resign)


def move(
    game_id: str, user: User, version: int, actions: Sequence[Action], all_dice: bool = False
) -> Table:
    """Makes the user's actions as one step: all of them or none, and undone together.

    With `all_dice`, a roll or a wild pick is followed by the turn's other rolls, up to a wild one.
    """
    # Were an action after the dice refused, its reason would tell the throw that is rolled back.
    if any(isinstance(action, _FINAL) for action in actions[:-1]):
        raise Refusal(
            "after_final",
            "Nothing can follow dice or the end of a turn. Send the rest separately.",
        )
    with locked(game_id) as table:
        player = _player_if_current(table, user, version)
        game = table.game
        for action in actions:
            if isinstance(action, Trade):
                raise Refusal(
                    "needs_offer", "To trade, make an offer that the other player accepts."
                )
            if player is table.mover and not isinstance(action, Resign):
                _resume_manual_play(table, player)
            perform(table, player, action, Actor.PLAYER)
        if made := [seq for step in game.undoable for seq in step if seq > version]:
            game.undoable = [*game.undoable[: -len(made)], made]
        if player is table.mover and actions and isinstance(actions[-1], Roll | PickWild):
            # No limit counts a roll, and no rule refuses one that is due.
            while all_dice and table.state.phase == "income":
                perform(table, player, Roll(), Actor.PLAYER)
            _let_orders_go_on(table, player)
    return table


def undo(game_id: str, user: User, version: int) -> Table:
    with locked(game_id) as table:
        player = _player_if_current(table, user, version)
        game = table.game
        if player is not table.mover or not game.undoable:
            raise Refusal(
                "nothing_to_undo",
                "There is nothing to undo. You can't undo a roll, a battle, a trade with a "
                "player or the end of a turn.",
            )
        _resume_manual_play(table, player)
        _count_move(table, player)
        *game.undoable, step = game.undoable
        plans.restore(player, step)
        for seq in reversed(step):
            before = position_at(game, seq - 1)
            table.append(player.seat_number, Actor.PLAYER, {"do": "undo"}, (before, []), undoes=seq)
        player.last_move_seq = game.seq
    return table


def perform(table: Table, player: Player, action: Action, actor: Actor) -> None:
    """Applies one action to a locked Table, with all that follows from it."""
    game, before, seat, mover = table.game, table.state, player.seat_number, table.mover
    if mover is None:
        raise Refusal("game_over", "The game is over.")
    dice = SecretDice(bytes.fromhex(game.dice_secret), game.dice_drawn)
    after, events = turn.apply(before, seat, action, dice)
    if not isinstance(action, NEVER_LIMITED):
        _count_move(table, player)
    if isinstance(action, Trade):
        _count_move(table, table.players[action.partner])

    entry = table.append(seat, actor, entry_to_json(seat, action, dice.drawn), (after, events))
    logger.info(
        "game=%s seq=%d seat=%d by=%s do=%s", game.pk, game.seq, seat, actor, entry.request["do"]
    )
    game.dice_drawn += len(dice.drawn)
    if player.plan:
        plans.mark_bought(player, action, game.seq)
    if (storm := stop_for_castle_attack(before, action)) and (
        defender := table.players[storm[0]]
    ).plan:
        defender.plan_stop = storm[1].to_json()
    game.undoable = [] if isinstance(action, _FINAL) else [*game.undoable, [game.seq]]
    player.has_acted |= _is_play(game, actor, action)
    if isinstance(action, Trade):
        table.players[action.partner].has_acted = True  # by making the offer
    if actor == Actor.PLAYER and player is mover and not isinstance(action, Trade):
        player.last_move_seq, player.order_streak = game.seq, 0

    turn_is_over = after.seat != before.seat or isinstance(action, PlaceCastle)
    booked = spans_by_user(game, mover, table.mover) if turn_is_over else None
    if turn_is_over and player is mover:
        turns.finish(table, mover, actor, booked)
    gone = [table.players[each] for each in after.out[len(before.out) :]]
    for each in gone:
        endings.mark_left(table, each, _why_out(each, action, actor))
    if after.phase == "over":
        endings.finish(table)
    elif not any(each.is_person_playing for each in table.players):
        endings.lose_to_the_computer(table)
    else:
        for each in gone:
            if each is not player or actor != Actor.PLAYER:
                # By seat, since one device may lose two in a turn.
                notify(game, [each.user], MailTopic.KNOCKED_OUT, occasion=each.seat_number)
        if turn_is_over:
            turns.begin(table, booked)
        if before.phase == "setup":
            resign_leavers(table)


def resign_leavers(table: Table) -> None:
    """Resigns the seats of those who are `leaving`, as soon as the rules allow it."""
    for player in table.players:
        if player.leaving and player.is_in and table.mover and table.state.phase != "setup":
            perform(table, player, Resign(), Actor.CLOCK)


def _is_play(game: Game, actor: Actor, action: Action) -> bool:
    """Whether the action counts as playing. Places, ratings and tournaments all go by this."""
    if not game.counts_only_play:
        return actor == Actor.PLAYER
    return actor in (Actor.PLAYER, Actor.PLAN) and not isinstance(action, PlaceCastle | Resign)


def _why_out(player: Player, action: Action, actor: Actor) -> Cause:
    if not isinstance(action, Resign):
        return Cause.ELIMINATION
    if actor != Actor.CLOCK:
        return Cause.RESIGNATION
    return player.why_leaving if player.leaving else Cause.FORFEIT


def _player_if_current(table: Table, user: User, version: int) -> Player:
    # Staleness first: the second of a double click on a winning move is stale, not illegal.
    if table.player_of(user.pk) and version != table.game.seq:
        raise StaleMove
    return playing(table, user)


def _resume_manual_play(table: Table, player: Player) -> None:
    if player.stood_in:
        raise Refusal("stood_in", "A stand-in is playing for you. Take your seat back first.")
    if is_played_for(table, player):
        raise Refusal("too_late", "Your time ran out, so this turn is being played for you.")
    table.game.autopilot = ""
    if table.game.is_paused:
        turns.resume(table, by=player)


def _let_orders_go_on(table: Table, player: Player) -> None:
    between_dice = table.state.phase == "income"
    has_order = player.order_roll if between_dice else player.order_wild or player.order_end
    if has_order and not (player.orders_stopped or player.plan or player.plan_stop):
        table.game.autopilot = Actor.STANDING_ORDER


def _count_move(table: Table, player: Player) -> None:
    if player is table.mover and has_used_all_moves(player):
        raise Refusal(
            "too_many_moves",
            Message(
                "A turn can have at most {count} move. Please end your turn.",
                "A turn can have at most {count} moves. Please end your turn.",
                count=MAX_MOVES_A_TURN,
            ),
        )
    if player is not table.mover and player.moves_this_turn >= MAX_TRADES_WHILE_WAITING:
        raise Refusal(
            "too_many_trades",
            Message(
                "{name} has made {count} trade during this turn. A player who is waiting "
                "can't make more.",
                "{name} has made {count} trades during this turn. A player who is waiting "
                "can't make more.",
                name=player.name,
                count=MAX_TRADES_WHILE_WAITING,
            ),
        )
    player.moves_this_turn += 1
