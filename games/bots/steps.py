"""From a bot's intent to the engine's next action."""

from collections.abc import Sequence
from operator import sub

from games.bots.bit_masks import bits_of, waters
from games.bots.moves import Move, price_of
from games.bots.position import NO_ARMIES, Armies, Fleet, Position, Realm, waters_at
from games.engine.actions import Action, Attack, BeginCombat, Build, EndTurn, Sail, Upgrade
from games.engine.state import State
from games.engine.trading import bank_plan


def step_towards(state: State, realm: Realm, position: Position, move: Move) -> Action:
    """`realm` is the mover's, with its fleets where they stand."""
    reach = waters_at(position, move.sites)
    fleets = [fleet for fleet in realm.fleets if fleet.island & reach]
    # The site that needs the least sailing, now and for whatever follows.
    manned = max(fleets, key=lambda one: (one.island & move.sites > 0, one.boats), default=None)
    site = (manned.island & move.sites if manned else 0) or move.sites & -move.sites
    if move.kind == "attack" or move.level:
        level = move.level if move.kind == "attack" else move.level - 1
        needs_boat = move.kind == "attack"
        camps = [fleet for fleet in fleets if fleet.armies[level]]
        ready = [one for one in camps if one.island & move.sites and one.boats >= needs_boat]
        if not ready:
            camp = max(camps, key=lambda one: one.boats)
            return _carry(state, fleets, camp, site, camp.armies)
        site = ready[0].island
    elif not site & realm.land.held:
        port = max(fleets, key=lambda one: (one.boats > 0, one.armies))
        return _carry(state, fleets, port, site, port.armies)

    if move.kind == "attack":
        attack = Attack(_name(state, site), _name(state, move.target), move.level)
        return attack if position.fighting else BeginCombat()
    if trades := bank_plan(realm.hand, price_of(position, move), state.rules.bank_rate):
        return trades[0]
    island = _name(state, site)
    return Upgrade(island, move.level - 1) if move.level else Build(move.kind, island)


def step_to_rest(state: State, realm: Realm, position: Position, posts: Sequence[Fleet]) -> Action:
    """Brings the fleets to their posts, armies before boats, and then ends the turn."""
    owned = realm.land.castle | realm.land.bases
    for reach in waters(position.graph, owned, position.foreign) if posts else ():
        fleets = [fleet for fleet in realm.fleets if fleet.island & reach]
        wanted = [post for post in posts if post.island & reach]
        if fleets == wanted:
            continue
        extras, gaps = _beyond(fleets, wanted), _beyond(wanted, fleets)
        for fleet, extra in sorted(zip(fleets, extras, strict=True), key=lambda one: -one[0].boats):
            for gap in gaps:
                plain, single, double = map(min, extra.armies, gap.armies)
                if plain or single or double:
                    return _carry(state, fleets, fleet, gap.island, (plain, single, double))
        for extra in extras:
            for gap in gaps:
                if extra.boats and gap.boats:
                    return _carry(state, fleets, extra, gap.island, NO_ARMIES)
    return EndTurn()


def _beyond(fleets: list[Fleet], others: list[Fleet]) -> list[Fleet]:
    """What each fleet has more than the other on its island."""
    by_island = {other.island: other for other in others}
    found = []
    for island, boats, armies in fleets:
        if other := by_island.get(island):
            plain, single, double = map(sub, armies, other.armies)
            boats, armies = (
                max(0, boats - other.boats),
                (max(0, plain), max(0, single), max(0, double)),
            )
        found.append(Fleet(island, boats, armies))
    return found


def _carry(state: State, fleets: list[Fleet], source: Fleet, target: int, cargo: Armies) -> Sail:
    """Sails the cargo to the target, or first a boat to the cargo."""
    if not source.boats:
        port = max(fleets, key=lambda fleet: fleet.boats)
        source, target, cargo = port, source.island, NO_ARMIES
    levels = (0,) * cargo[0] + (1,) * cargo[1] + (2,) * cargo[2]
    return Sail(_name(state, source.island), _name(state, target), levels)


def _name(state: State, island: int) -> str:
    return list(bits_of(state.board))[island.bit_length() - 1]
