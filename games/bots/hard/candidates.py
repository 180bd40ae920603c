"""The moves and posts that are worth the search's time."""

from collections.abc import Iterator

from games.bots.bit_masks import around, distances, each, waters
from games.bots.budget import income, scarcity
from games.bots.moves import Move, attacks, odds_of, purchases
from games.bots.position import NO_ARMIES, Fleet, Position, Realm, fleet_in, manned, one_more

_MOST = {"boat": 2, "village": 7, "city": 3, "army": 4, "defense": 3, "attack": 7}
_ENOUGH_BOATS = 3
_MOST_POSTS = 5


def likely_moves(position: Position) -> list[Move]:
    graph, costs, me, rivals, foreign, _, _, numbers = position
    land, castles = me.land, sum([rival.land.castle for rival in rivals])
    to_castles, from_home = distances(graph, castles), distances(graph, land.castle)
    front = around(graph, foreign)
    exposed = front | around(graph, front & ~land.held)
    supply = income(graph, land.bases, land.cities, len(rivals), numbers)
    ranked: dict[str, list[tuple[float, Move]]] = {kind: [] for kind in _MOST}
    for move in purchases(position) + attacks(position):
        kind, site, _, target = move
        promise = 0.0
        if kind == "village":
            promise = scarcity(costs, supply, graph.resource[site]) - to_castles[site] / 5
        elif kind == "city":
            promise = (site == land.castle) - bool(site & exposed)
            promise -= supply[graph.resource[site]] / 10
        elif kind == "attack":
            promise = 3 * odds_of(position, move) - to_castles[target] / 2
            promise += 9 * bool(target & castles)
        elif kind == "defense":
            if not site & exposed:
                continue
            promise = bool(site & front) - from_home[site]
        elif kind == "boat" and fleet_in(me, site).boats >= _ENOUGH_BOATS:
            continue
        ranked[kind].append((-promise, move))
    return [move for kind, moves in ranked.items() for _, move in sorted(moves)[: _MOST[kind]]]


def postings(position: Position, realm: Realm) -> Iterator[Realm]:
    """The realm with one more army or boat sent out from where `position` has gathered them.

    An army stiffens a base. Either keeps rivals off a free island until they attack it.
    """
    graph, land, foreign = position.graph, realm.land, position.foreign
    owned, front = land.castle | land.bases, around(graph, foreign)
    exposed = (front | around(graph, front & ~owned)) & ~(
        land.guarded | land.defenses | land.castle
    )
    from_home = distances(graph, land.castle)
    for reach in waters(graph, owned, foreign):
        for haven in (one.island for one in position.me.fleets if one.boats and one.island & reach):
            _, boats, armies = fleet_in(realm, haven)
            sites = each(reach & exposed & ~haven)
            ranked = sorted(sites, key=lambda site: from_home[site] - 3 * bool(site & front))
            for site in ranked[:_MOST_POSTS]:
                if armies != NO_ARMIES:
                    weakest = next(level for level in range(3) if armies[level])
                    yield _sent(realm, haven, Fleet(site, 0, one_more(NO_ARMIES, weakest)))
                if boats and not site & land.held:
                    yield _sent(realm, haven, Fleet(site, 1, NO_ARMIES))


def _sent(realm: Realm, haven: int, party: Fleet) -> Realm:
    plain, single, double = party.armies
    leaving = Fleet(haven, -party.boats, (-plain, -single, -double))
    moved = realm._replace(fleets=(*realm.fleets, leaving, party))
    fleets = [fleet_in(moved, island) for island in {fleet.island for fleet in moved.fleets}]
    return manned(realm.land, [one for one in fleets if one.boats or any(one.armies)], realm.hand)
