"""What a player may do now: the engine's answer, less what the site's own limits take away."""

from typing import TypeGuard

from games.engine import turn
from games.engine.actions import Action, EndTurn, PickWild, PlaceCastle, Resign, Roll
from games.models import Actor, Player
from games.models.limits import MAX_MOVES_A_TURN
from games.store.table import Table

NEVER_LIMITED = (PlaceCastle, Roll, PickWild, EndTurn, Resign)


def options(table: Table, player: Player | None) -> list[Action]:
    """Lists what the player may do now, apart from resigning and trading."""
    if not _has_the_move(player, table):
        return []
    legal = turn.legal_actions(table.state)
    if has_used_all_moves(player):
        return [action for action in legal if isinstance(action, NEVER_LIMITED)]
    return legal


def some_options(table: Table, player: Player | None, most: int) -> tuple[list[Action], bool]:
    """Lists at most `most` of the `options`, and says whether those are all."""
    if not _has_the_move(player, table):
        return [], True
    legal, whole = turn.some_legal_actions(table.state, most)
    if has_used_all_moves(player):
        return [action for action in legal if isinstance(action, NEVER_LIMITED)], True
    return legal, whole


def can_undo(table: Table, player: Player | None) -> bool:
    return (
        _has_the_move(player, table)
        and bool(table.game.undoable)
        and not has_used_all_moves(player)
    )


def is_played_for(table: Table, player: Player) -> bool:
    """Whether a stand-in or the clock is making the player's moves."""
    return player.stood_in or table.game.autopilot in (Actor.CLOCK, Actor.STAND_IN)


def has_used_all_moves(player: Player) -> bool:
    """Whether the player has used up the actions that one turn allows."""
    return player.moves_this_turn >= MAX_MOVES_A_TURN


def _has_the_move(player: Player | None, table: Table) -> TypeGuard[Player]:
    return player is not None and player is table.mover and not is_played_for(table, player)
