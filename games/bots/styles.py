"""The easy and normal bots: each move is scored by rules of thumb, and the best above 0 is made."""

import math
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import NamedTuple

from games.bots.bit_masks import around, distances
from games.bots.budget import ARMY_STEPS, affordable, how_many, income, scarcity
from games.bots.moves import Move, attacks, holder_of, odds_of, purchases
from games.bots.player import Horizon, Player
from games.bots.position import Fleet, Position, count_in, fleet_in, waters_at
from games.bots.routes import strike
from games.engine.actions import Action
from games.engine.state import State

_FULL_HAND = 12  # beyond this, cards are spent whatever the bank takes
_LAST_TURNS = 2  # before a round limit, when little but islands counts


@dataclass(frozen=True, eq=False)
class Style(Player):
    """A bot that scores each move by these weights.

    The weights are on one scale, on which a trade with the bank costs `thrift`.
    """

    village: float = 3.8
    drive: float = -0.3  # for each lane that a village is closer to a rival's castle
    need: float = 2.8  # for a village that yields what villages are built of
    city: float = 1.0  # for each card that it pays more than a village in a round
    defense: float = 1.0  # next to a rival
    army: float = 8.6  # the first, next to a rival
    early_army: float = 0.0  # the first, before a rival is near
    upgrade: float = 9.0
    attack: float = 4.8
    nerve: float = 0.58  # the worst odds at which it attacks anything but a castle
    daring: float = 0.4  # the chance of a castle for which it stakes all its cards
    thrift: float = 4.2
    retreats: bool = True

    def move(self, position: Position, horizon: Horizon) -> Move | None:
        return _decide(self, position, _is_closing(horizon))[1]

    def posts(self, position: Position, horizon: Horizon) -> Sequence[Fleet]:
        graph, land = position.graph, position.me.land
        exposed = around(graph, around(graph, position.foreign)) & around(graph, land.held)
        return position.me.fleets if self.retreats and exposed else ()

    def best_hand(self, choices: list[Position], horizon: Horizon) -> int:
        def use(slot: int) -> tuple[float, int]:
            choice = choices[slot]
            hand, village = choice.me.hand, choice.costs.village
            score = _decide(self, choice, _is_closing(horizon))[0]
            return score + how_many(hand, village, choice.numbers), village[slot] - hand[slot]

        return max(range(len(choices)), key=use)

    def _allows(self, position: Position, move: Move) -> bool:
        """Whether it gives the move a score at all."""
        return True


def _is_closing(horizon: Horizon) -> bool:
    return horizon.turns_left is not None and horizon.turns_left < _LAST_TURNS


@lru_cache(maxsize=32)  # asked again after each sailing towards the move
def _decide(style: Style, position: Position, closing: bool) -> tuple[float, Move | None]:
    # Once in combat it has paid for the strike, and sees it through.
    chance, choice = strike(position, style.daring / (3 if position.fighting else 1))
    if choice:
        return 10 + 10 * chance, choice
    best, choice = _best_purchase(style, position, closing)
    for move in attacks(position):
        if (score := _attack_score(style, position, move)) > best and style._allows(position, move):
            best, choice = score, move
    return best, choice


def _best_purchase(style: Style, position: Position, closing: bool) -> tuple[float, Move | None]:
    best, choice, options = 0.0, None, purchases(position)
    if not options:
        return best, choice
    land, _, hand = position.me
    lost_to_bank, outlook = affordable(position.costs, hand, position.numbers), _outlook(position)
    thrift = 0 if closing else max(0, style.thrift * min(1.0, 2 - 2 * sum(hand) / _FULL_HAND))
    for move in options:
        if (score := _purchase_score(style, position, outlook, move)) > 0:
            kind, site, level, _ = move
            wins_an_island = closing and kind == "village" and site != land.castle
            lost = lost_to_bank[ARMY_STEPS[level] if kind == "army" else kind]
            score += 5 * wins_an_island - thrift * lost
            if score > best and style._allows(position, move):
                best, choice = score, move
    return best, choice


class _Outlook(NamedTuple):
    """What the scores of all purchases share."""

    front: int  # the islands next to a rival
    lanes: dict[int, int]  # from each island to the nearest rival castle
    supply: tuple[float, ...]
    has_boat: bool


def _outlook(position: Position) -> _Outlook:
    graph, _, me, rivals, foreign, _, _, numbers = position
    return _Outlook(
        around(graph, foreign),
        distances(graph, sum([rival.land.castle for rival in rivals])),
        income(graph, me.land.bases, me.land.cities, len(rivals), numbers),
        count_in(me, me.land.held)[0] > 0,
    )


def _attack_score(style: Style, position: Position, move: Move) -> float:
    odds, victim = odds_of(position, move), holder_of(position, move.target)
    if move.target == victim.land.castle:
        return style.attack + 3 + odds
    _, armies = count_in(position.me, position.me.land.held)
    # Else it would wait for ever in front of a defense.
    nerve = style.nerve - 0.1 * (sum(armies) - 1)
    lanes = distances(position.graph, victim.land.castle)[move.target]
    return style.attack + odds - 0.05 * min(lanes, 10) if odds >= nerve else 0


def _purchase_score(style: Style, position: Position, outlook: _Outlook, move: Move) -> float:
    graph, me, front = position.graph, position.me, outlook.front
    land, kind, site = me.land, move.kind, move.sites
    if kind == "village":
        lead = min(outlook.lanes[land.castle] - outlook.lanes[site], 10)
        need = scarcity(position.costs, outlook.supply, graph.resource[site])
        return style.village + style.drive * lead + style.need * need
    if kind == "defense":
        helps = position.numbers.defense_helps
        gate = site & graph.neighbours[land.castle]
        return style.defense * (2 if gate else 1) if site & front and helps else 0
    if kind == "city":
        if not outlook.has_boat and sum(me.hand) < _FULL_HAND:
            return 0
        gain = position.numbers.city_gain(len(position.rivals))
        return style.city * gain * (0.5 if site & front else 1)
    owned = land.castle | land.bases
    reach = waters_at(position, site)
    boats, armies = count_in(me, reach)
    if kind == "boat":
        return 0 if boats else 9 if reach & ~owned or reach & front else 0
    if not reach & owned & front:
        return 0 if any(armies) else style.early_army
    if move.level:
        return style.upgrade / move.level
    return style.army / math.pow(1 + sum(armies), 1.5) * (0.7 if position.fighting else 1)


# A raider: arms first, heads for its rival, wastes cards at the bank and never sees a strike.
EASY = Style(
    village=3.0,
    drive=1.0,
    need=0.0,
    army=12.0,
    early_army=12.0,
    upgrade=0.5,
    attack=1.0,
    nerve=0.25,
    daring=math.inf,
    thrift=0.0,
)
NORMAL = Style()


# The easy bot is held back while a newcomer learns.
FIRST_RAID = 5  # the round
FIRST_CASTLE_ATTACK = 15  # the round from which it attacks castles
_BASES_SPARED = 1  # until then, so that a rival keeps an income
_ROUNDS_AN_ARMY = 4  # or the cards saved until then would all become armies at once


@dataclass(frozen=True, eq=False)
class _HeldBack(Style):
    most_armies: int = 0
    raids: bool = False
    attacks_castles: bool = False

    def _allows(self, position: Position, move: Move) -> bool:
        if move.kind == "attack":
            land = holder_of(position, move.target).land
            if self.attacks_castles or move.target == land.castle:
                return self.attacks_castles
            return self.raids and (land.bases & ~land.castle).bit_count() > _BASES_SPARED
        if move.kind == "army" and not move.level:
            return sum(fleet_in(position.me, position.graph.everywhere).armies) < self.most_armies
        return True


def play_gently(state: State, rng: random.Random) -> Action:
    """The easy bot's next action.

    Until it attacks castles, it takes one island in a turn at most.
    """
    armies = (state.round - 1) // _ROUNDS_AN_ARMY + 1
    attacks_castles = state.round >= FIRST_CASTLE_ATTACK
    raids = attacks_castles or (state.round >= FIRST_RAID and not state.conquered)
    return _held_back(armies, raids, attacks_castles)(state, rng)


@lru_cache(maxsize=256)  # decisions are cached by the style's identity
def _held_back(most_armies: int, raids: bool, attacks_castles: bool) -> Style:
    return _HeldBack(
        **asdict(EASY), most_armies=most_armies, raids=raids, attacks_castles=attacks_castles
    )
