"""Noting what a player's moves show that they know, so that hints about it stop."""

from collections.abc import Sequence

from accounts.models import User
from games.engine.actions import Action, Attack, Build, EndTurn, Upgrade
from games.models.hints import ENOUGH, OPENING_ROUNDS, Subject, has_settled, knows
from games.store.table import Table

_SHOWN_BY_BUILDING = {"army": Subject.ARMIES, "defense": Subject.THREAT}
# The opening is many hints in a row, and lasts until it has led to a village.
_COUNTED = set(Subject) - {Subject.OPENING}


def note_step(user: User, table: Table, step: Sequence[Action], hinted: str) -> None:
    """`table` is as the step left it, and `hinted` the subject of the hint that was showing."""
    if not user.show_hints:
        return
    seen, last = dict(user.hints_seen), step[-1]
    if isinstance(last, EndTurn) and hinted in _COUNTED and not knows(user, hinted):
        seen[hinted] = seen.get(hinted, 0) + 1
    elif isinstance(last, Attack):
        seen |= dict.fromkeys((Subject.ARMIES, Subject.ATTACK), ENOUGH)
    elif isinstance(last, Build) and last.piece in _SHOWN_BY_BUILDING:
        seen[_SHOWN_BY_BUILDING[last.piece]] = ENOUGH
    if isinstance(last, Build | Upgrade) and hinted == Subject.HAND:
        seen[hinted] = ENOUGH
    if not knows(user, Subject.OPENING) and _is_past_the_opening(table, user):
        seen[Subject.OPENING] = ENOUGH
    if seen != user.hints_seen:
        user.hints_seen = seen
        User.objects.filter(pk=user.pk).update(hints_seen=seen)


def _is_past_the_opening(table: Table, user: User) -> bool:
    player, state = table.player_of(user.pk), table.state
    return bool(player and state.round > OPENING_ROUNDS and has_settled(state, player.seat_number))


def hide_hints(user: User) -> None:
    user.show_hints = False
    user.save(update_fields=["show_hints"])


def stop_confirming(user: User) -> None:
    user.confirm_end_turn = False
    user.save(update_fields=["confirm_end_turn"])
