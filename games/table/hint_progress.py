"""What hints are about, and noting when a player needs one no more, in `User.hints_seen`."""

from collections.abc import Sequence
from enum import StrEnum

from accounts.models import User
from games.engine.actions import Action, Attack, Build, EndTurn, Upgrade
from games.engine.state import State
from games.store.table import Table

ENOUGH = 2  # turns ended with the hint showing
OPENING_ROUNDS = 2


class Subject(StrEnum):
    OPENING = "opening"
    HAND = "hand"
    ARMIES = "armies"
    ATTACK = "attack"
    THREAT = "threat"
    CASTLE = "castle"


def knows(user: User, subject: str) -> bool:
    return bool(user.hints_seen.get(subject, 0) >= ENOUGH)


def has_settled(state: State, seat: int) -> bool:
    return any(held.base and not held.castle for held in state.held_by(seat).values())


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
