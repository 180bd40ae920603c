"""Where dice come from: a game's secret, a seed or a script."""

import hashlib
import hmac
import random
from collections.abc import Callable, Sequence

from games.engine.errors import Refusal

Dice = Callable[[], int]

SECRET_BYTES = 32
_LARGEST_FAIR_BYTE = 251  # 252 values divide evenly by six


def dice_hash(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def die_at(secret: bytes, index: int) -> int:
    digest = hmac.digest(secret, str(index).encode("ascii"), "sha256")
    return next(byte for byte in digest if byte <= _LARGEST_FAIR_BYTE) % 6 + 1


def seeded_dice(rng: random.Random) -> Dice:
    return lambda: int(rng.random() * 6) + 1


class SecretDice:
    """A game's dice from its `start`-th die on. `drawn` keeps those thrown."""

    def __init__(self, secret: bytes, start: int) -> None:
        self._secret = secret
        self._start = start
        self.drawn: list[int] = []

    def __call__(self) -> int:
        self.drawn.append(die_at(self._secret, self._start + len(self.drawn)))
        return self.drawn[-1]


class ScriptedDice:
    """Dice that were thrown already, as in a record."""

    def __init__(self, dice: Sequence[int] = ()) -> None:
        self.unused = list(dice)

    def __call__(self) -> int:
        if not self.unused:
            raise Refusal("too_few_dice", "This action needs more dice than are given for it.")
        return self.unused.pop(0)
