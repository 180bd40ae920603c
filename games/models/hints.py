"""What hints are about, and noting when a player needs one no more, in `User.hints_seen`."""

from enum import StrEnum

from accounts.models import User
from games.engine.state import State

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
