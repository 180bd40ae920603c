"""A State boiled down for thinking ahead.

Sailing is free, so it hardly matters where the mover's boats and armies stand within their waters.
A Position gathers them on one island, so a bot that is asked again after each action keeps coming
to the same plan until it has carried it out. Sailing changes only `conquered`, when the last of a
fleet leaves such an island or comes back.
"""

from functools import cache
from typing import NamedTuple
from weakref import ref

from games.bots.bit_masks import Graph, around, bits_of, each, graph_of, waters
from games.bots.rule_numbers import RuleNumbers, numbers_of
from games.engine.board import Board
from games.engine.cards import Cards
from games.engine.rules import Costs
from games.engine.state import Holding, State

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


# By seat, the realm last worked out and what from. An action changes only one or two of them.
_latest: dict[int, tuple[ref[Board], dict[str, Holding], Realm]] = {}


def position_of(state: State, seat: int) -> Position:
    return position_among(realms_of(state), state, seat)


def position_among(realms: list[Realm], state: State, seat: int) -> Position:
    """`position_of`, for a caller who has the state's realms already."""
    graph, rules, me = graph_of(state.board), state.rules, realms[seat]
    rivals, foreign = [], 0
    for rival in _rivals_in_order(len(realms), seat, state.out):
        rivals.append(realms[rival])
        foreign |= realms[rival].land.held
    fighting, conquered = state.seat == seat and state.phase == "combat", 0
    for island in state.conquered if state.seat == seat else ():
        conquered |= bits_of(state.board)[island] & me.land.held
    me = gathered(graph, me, foreign)
    return Position(
        graph, rules.costs, me, tuple(rivals), foreign, fighting, conquered, numbers_of(rules)
    )


@cache
def _rivals_in_order(seats: int, seat: int, out: tuple[int, ...]) -> list[int]:
    return [rival for rival in (*range(seat + 1, seats), *range(seat)) if rival not in out]


def realms_of(state: State) -> list[Realm]:
    """Each seat's realm, with its fleets where they stand."""
    held_by: list[dict[str, Holding]] = [{} for _ in state.hands]
    for island, held in state.islands.items():
        held_by[held.seat][island] = held
    realms, board = [], ref(state.board)
    for seat, hand in enumerate(state.hands):
        known = _latest.get(seat)
        if known and known[0] == board and known[1] == held_by[seat]:
            realm = known[2]
            if realm.hand != hand:
                realm = Realm(realm.land, realm.fleets, hand)
        else:
            realm = _realm(bits_of(state.board), held_by[seat], hand)
        _latest[seat] = board, held_by[seat], realm
        realms.append(realm)
    return realms


def realm_of(state: State, seat: int) -> Realm:
    return realms_of(state)[seat]


def _realm(bits: dict[str, int], holdings: dict[str, Holding], hand: Cards) -> Realm:
    castle = bases = cities = defenses = guarded = held = 0
    fleets = []
    for name, (_, has_castle, base, has_defense, boats, armies) in holdings.items():
        island = bits[name]
        held |= island
        if has_castle:
            castle = island
        if base:
            bases |= island
        if base == "city":
            cities |= island
        if has_defense:
            defenses |= island
        if armies:
            guarded |= island
        if boats or armies:
            fleets.append(Fleet(island, boats, (armies.count(0), armies.count(1), armies.count(2))))
    return Realm(Land(castle, bases, cities, defenses, guarded, held), tuple(sorted(fleets)), hand)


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
        boats, armies = count_in(realm, reach)
        if boats:
            haven = land.castle & reach or _haven(graph, owned & reach, land.defenses, foreign)
            fleets = [other for other in fleets if not other.island & reach]
            fleets.append(Fleet(haven, boats, armies))
    return manned(land, fleets, realm.hand)


def waters_at(position: Position, islands: int) -> int:
    """The mover's first waters with one of these islands in them, or else just the islands."""
    land = position.me.land
    for reach in waters(position.graph, land.castle | land.bases, position.foreign):
        if reach & islands:
            return reach
    return islands


def fleet_in(realm: Realm, islands: int) -> Fleet:
    return Fleet(islands, *count_in(realm, islands))


def count_in(realm: Realm, islands: int) -> tuple[int, Armies]:
    """All of the realm's boats and armies on these islands, added up."""
    boats = plain = single = double = 0
    for island, more_boats, armies in realm.fleets:
        if island & islands:
            boats += more_boats
            plain += armies[0]
            single += armies[1]
            double += armies[2]
    return boats, (plain, single, double)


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
