"""Moves in a Position. One move stands for all the sailing and bank trades that it takes."""

from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from games.bots.bit_masks import around, each, waters
from games.bots.budget import ARMY_STEPS, affordable, after_paying, army_price, can_raise, raised
from games.bots.position import (
    NO_ARMIES,
    Fleet,
    Land,
    Position,
    Realm,
    count_in,
    gathered,
    manned,
    one_more,
)
from games.engine.cards import Cards, plus
from games.engine.combat import THROWS, chances, defender_of
from games.engine.events import Defender
from games.engine.state import Base, Holding

_BASES: tuple[Base | None, ...] = (None, "village", "city")
_DEFENDERS = {
    (castle, base, defense, guarded): defender_of(
        Holding(0, castle=castle, base=base, defense=defense, armies=(0,) * guarded)
    )
    for castle, defense, guarded in product((False, True), repeat=3)
    for base in _BASES
}


Kind = Literal["village", "city", "defense", "boat", "army", "attack"]


class Move(NamedTuple):
    kind: Kind
    sites: int  # any of these islands will do; an attack sets out from one
    level: int = 0  # of the army that attacks, or of the army once it is built or upgraded
    target: int = 0


def price_of(position: Position, move: Move) -> Cards:
    if move.kind == "army":
        return army_price(position.costs, move.level)
    price: Cards = getattr(position.costs, move.kind)
    return price


def purchases(position: Position) -> list[Move]:
    """All that the mover can pay for, leaving out armies that no boat could carry."""
    graph, costs, me, _, foreign, fighting, conquered, numbers = position
    land, within_means = me.land, affordable(costs, me.hand, numbers)
    allowed = conquered if fighting else graph.everywhere
    if not within_means or not allowed:
        return []
    owned, reachable = land.castle | land.bases, land.held
    moves = []
    for reach in waters(graph, owned, foreign):
        boats, armies = count_in(me, reach)
        if owned & reach & allowed and "boat" in within_means:
            moves.append(Move("boat", owned & reach & allowed))
        if not boats:
            continue
        reachable |= reach
        _, everyone = count_in(me, graph.everywhere)
        for level, step in enumerate(ARMY_STEPS):
            sites = (reach if level else land.bases & reach & ~land.castle) & allowed
            possible = sites and step in within_means and can_raise(armies, level, numbers)
            if possible and can_raise(everyone, level, numbers):
                moves.append(Move("army", sites, level))
    if "village" in within_means:
        moves += _on_each("village", reachable & ~land.bases & allowed)
    if "city" in within_means:
        moves += _on_each("city", land.bases & ~land.cities & allowed)
    if "defense" in within_means:
        moves += _on_each("defense", land.bases & ~land.defenses & ~land.castle & allowed)
    return moves


@lru_cache(maxsize=1024)
def _on_each(kind: Kind, sites: int) -> tuple[Move, ...]:
    return tuple([Move(kind, site) for site in each(sites)])


def attacks(position: Position) -> list[Move]:
    graph, me, foreign = position.graph, position.me, position.foreign
    owned = me.land.castle | me.land.bases
    moves = []
    for reach in waters(graph, owned, foreign):
        boats, armies = count_in(me, reach)
        if boats and armies != NO_ARMIES:
            for target in each(around(graph, owned & reach) & foreign):
                sources = graph.neighbours[target] & owned & reach
                moves += [
                    Move("attack", sources, level, target) for level in range(3) if armies[level]
                ]
    return moves


def defender_on(land: Land, island: int) -> Defender:
    castle, bases, cities, defenses, guarded, _ = land
    base: Base | None = "city" if island & cities else "village" if island & bases else None
    return _DEFENDERS[island == castle, base, island & defenses > 0, island & guarded > 0]


def holder_of(position: Position, island: int) -> Realm:
    return next(rival for rival in position.rivals if rival.land.held & island)


def odds_of(position: Position, attack: Move) -> float:
    land = holder_of(position, attack.target).land
    return chances(attack.level, defender_on(land, attack.target), position.numbers.rules) / THROWS


def bought(position: Position, move: Move) -> Position:
    graph, costs, me, rivals, foreign, fighting, conquered, numbers = position
    kind, site, level, _ = move
    castle, bases, cities, defenses, guarded, held = me.land
    hand, fleets = after_paying(me.hand, price_of(position, move), numbers), me.fleets
    assert hand is not None
    if kind == "village":
        bases |= site
    elif kind == "city":
        cities |= site
    elif kind == "defense":
        defenses |= site
    elif kind == "boat":
        fleets = (*fleets, Fleet(site & -site, 1, NO_ARMIES))
    else:
        fleets = (*fleets, Fleet(site & -site, 0, raised(NO_ARMIES, level)))
    land = Land(castle, bases, cities, defenses, guarded, held)
    me = gathered(graph, Realm(land, fleets, hand), foreign)
    return Position(graph, costs, me, rivals, foreign, fighting, conquered, numbers)


def lost(position: Position, attack: Move) -> Position:
    graph, costs, me, rivals, foreign, _, conquered, numbers = position
    casualty = Fleet(attack.sites & -attack.sites, 0, one_more(NO_ARMIES, attack.level, -1))
    me = gathered(graph, Realm(me.land, (*me.fleets, casualty), me.hand), foreign)
    return Position(graph, costs, me, rivals, foreign, True, conquered & me.land.bases, numbers)


def won(position: Position, attack: Move) -> Position:
    graph, costs, me, before, _, _, conquered, numbers = position
    target, hand = attack.target, me.hand
    rivals, foreign = [], 0
    for rival in before:
        if rival.land.castle == target:
            hand = plus(hand, rival.hand)
            continue
        if rival.land.held & target:
            land = Land(*[islands & ~target for islands in rival.land])
            rival = manned(land, [one for one in rival.fleets if one.island != target], rival.hand)
        rivals.append(rival)
        foreign |= rival.land.held
    me = gathered(graph, Realm(me.land, me.fleets, hand), foreign)
    conquered = conquered & me.land.bases | target
    return Position(graph, costs, me, tuple(rivals), foreign, True, conquered, numbers)
