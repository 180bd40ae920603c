"""The easy bot: a beginner's rules of thumb, held back while a newcomer learns."""

import random
from dataclasses import asdict, dataclass
from functools import lru_cache

from games.bots.moves import Move, holder_of
from games.bots.position import Position, fleet_in
from games.bots.styles import EASY, Style
from games.engine.actions import Action
from games.engine.state import State

FIRST_RAID = 10  # the round
FIRST_STORM = 20  # the round from which it attacks castles
_BASES_SPARED = 2  # until then, so that a rival keeps an income
_FIRST_ARMY = 7  # early enough that the page warns of it before it is used
_ROUNDS_AN_ARMY = 4  # or the cards saved in peace would all be armies on the first day of war


@dataclass(frozen=True, eq=False)
class _HeldBack(Style):
    most_armies: int = 0
    raids: bool = False
    storms: bool = False

    def _allows(self, position: Position, move: Move) -> bool:
        if move.kind == "attack":
            land = holder_of(position, move.target).land
            if self.storms or move.target == land.castle:
                return self.storms
            return self.raids and (land.bases & ~land.castle).bit_count() > _BASES_SPARED
        if move.kind == "army" and not move.level:
            return sum(fleet_in(position.me, position.chart.everywhere).armies) < self.most_armies
        return True


def play_gently(state: State, rng: random.Random) -> Action:
    """Until it attacks castles, it takes one island in a turn at most."""
    armies = (state.round - _FIRST_ARMY) // _ROUNDS_AN_ARMY + 1
    storms = state.round >= FIRST_STORM
    raids = storms or (state.round >= FIRST_RAID and not state.conquered)
    return _held_back(armies, raids, storms)(state, rng)


@lru_cache(maxsize=256)  # decisions are cached by the style's identity
def _held_back(most_armies: int, raids: bool, storms: bool) -> Style:
    return _HeldBack(**asdict(EASY), most_armies=most_armies, raids=raids, storms=storms)
