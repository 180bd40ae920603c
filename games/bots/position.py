"""A State boiled down for thinking ahead.

Sailing is free, so it hardly matters where the mover's boats and armies stand within their waters.
A Position gathers them on one island, so a bot that is asked again after each action keeps coming
to the same plan until it has carried it out. Sailing changes only `conquered`, when the last of a
fleet leaves such an island or comes back.
"""

from typing import NamedTuple

from games.bots.bit_masks import Graph, around, bits_of, each, graph_of, waters
from games.bots.rule_numbers import RuleNumbers, numbers_of
from games.engine.cards import Cards
from games.engine.rules import Costs
from games.engine.state import State

Armies = tuple[int, int, int]  # how many of each level
NO_ARMIES: Armies = (0, 0, 0)


class Fleet(NamedTuple):
    island: int
    boats: int
    armies: Armies


class Land(NamedTuple):
    castle: int
    bases: int
    cities: int
    defenses: int
    guarded: int  # has an army
    held: int


class Realm(NamedTuple):
    land: Land
    fleets: tuple[Fleet, ...]
    hand: Cards


class Position(NamedTuple):
    graph: Graph
    costs: Costs
    me: Realm
    rivals: tuple[Realm, ...]  # those still in, in the order in which they move
    foreign: int  # all that the rivals hold
    fighting: bool
    conquered: int
    numbers: RuleNumbers


def position_of(state: State, seat: int) -> Position:
    bits, seats = bits_of(state.board), len(state.hands)
    order = [(seat + step) % seats for step in range(seats)]
    me, *rivals = (realm_of(state, who) for who in order if who not in state.out)
    graph, foreign = graph_of(state.board), sum(rival.land.held for rival in rivals)
    moving = state.seat == seat
    return Position(
        graph,
        state.rules.costs,
        gathered(graph, me, foreign),
        tuple(rivals),
        foreign,
        moving and state.phase == "combat",
        sum(bits[island] for island in state.conquered) & me.land.held if moving else 0,
        numbers_of(state.rules),
    )


def realm_of(state: State, seat: int) -> Realm:
    bits = bits_of(state.board)
    castle = bases = cities = defenses = 0
    fleets = []
    for island, held in state.islands.items():
        if held.seat != seat:
            continue
        bit, armies = bits[island], held.armies
        if held.castle:
            castle = bit
        if held.base:
            bases |= bit
        if held.base == "city":
            cities |= bit
        if held.defense:
            defenses |= bit
        if held.boats or armies:
            counts = (armies.count(0), armies.count(1), armies.count(2))
            fleets.append(Fleet(bit, held.boats, counts))
    return manned(Land(castle, bases, cities, defenses, 0, 0), fleets, state.hands[seat])


def manned(land: Land, fleets: list[Fleet], hand: Cards) -> Realm:
    """A realm whose `guarded` and `held` agree with its fleets."""
    castle, bases, cities, defenses, _, _ = land
    guarded, held = 0, castle | bases
    for island, _, armies in fleets:
        held |= island
        if armies != NO_ARMIES:
            guarded |= island
    return Realm(Land(castle, bases, cities, defenses, guarded, held), tuple(sorted(fleets)), hand)


def gathered(graph: Graph, realm: Realm, foreign: int) -> Realm:
    """The realm with all that can sail on the safest island of its waters."""
    land, fleets = realm.land, list(realm.fleets)
    owned = land.castle | land.bases
    for reach in waters(graph, owned, foreign):
        fleet = fleet_in(realm, reach)
        if fleet.boats:
            fleets = [other for other in fleets if not other.island & reach]
            haven = land.castle & reach or _haven(graph, owned & reach, land.defenses, foreign)
            fleets.append(Fleet(haven, fleet.boats, fleet.armies))
    return manned(land, fleets, realm.hand)


def fleet_in(realm: Realm, islands: int) -> Fleet:
    """All of the realm's boats and armies on these islands, added up."""
    boats = plain = single = double = 0
    for island, more_boats, armies in realm.fleets:
        if island & islands:
            boats += more_boats
            plain += armies[0]
            single += armies[1]
            double += armies[2]
    return Fleet(islands, boats, (plain, single, double))


def one_more(armies: Armies, level: int, count: int = 1) -> Armies:
    plain, single, double = armies
    if level == 0:
        return plain + count, single, double
    return (plain, single + count, double) if level == 1 else (plain, single, double + count)


def best_level(armies: Armies) -> int:
    return 2 if armies[2] else 1 if armies[1] else 0


def _haven(graph: Graph, owned: int, defenses: int, foreign: int) -> int:
    front = around(graph, foreign)
    behind = owned & ~front
    return each(behind & ~around(graph, front) or owned & defenses or behind or owned)[0]
