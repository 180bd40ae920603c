"""What a player could take in their next turn, with their hand and what their rolls may bring."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from games.bots.chart import bits_of, waters
from games.bots.moves import defender_on, holder_of
from games.bots.position import Position, fleet_in, position_of
from games.bots.purse import muster, spare_cards
from games.bots.routes import breakthrough, route
from games.engine.actions import Roll
from games.engine.cards import NO_CARDS, RESOURCES, Cards, gain, plus
from games.engine.dice import ScriptedDice
from games.engine.income import WILD_FACE, begin_turn
from games.engine.state import State
from games.engine.turn import apply

_MOST_WATERS = 4  # bounds the work on a large map in shreds


def danger_to(state: State, seat: int, island: str) -> float:
    """From the rival with the best chance. An island that is already gone is in no danger."""
    if island not in state.held_by(seat):
        return 0.0
    return max(
        (chance_to_take(state, rival, island) for rival in state.seats_in if rival != seat),
        default=0.0,
    )


def chance_to_take(state: State, seat: int, island: str) -> float:
    """By the cheapest route, staking every card, if nobody else changes the board first."""
    if state.seat is None:
        return 0.0
    round_ = state.round + (seat < state.seat)
    if round_ > (state.rules.round_limit or round_):
        return 0.0
    start = begin_turn(state, seat, round_)
    position, target = position_of(start, seat), bits_of(state.board)[island]
    _, costs, me, _, _, _, _, terms = position
    best, throws = 0.0, _throws(_yields(start, seat), state.rules.rolls_in(round_, seat))
    for reach in _manned_waters(position):
        _, boats, armies = fleet_in(me, reach)
        lands = tuple(rival.land for rival in position.rivals)
        way = route(position.chart, (me.land.castle | me.land.bases) & reach, target, lands)
        if not way.direct:
            continue
        defenders = (*way.defenders[:-1], defender_on(holder_of(position, target).land, target))
        total = 0.0
        for odds, choices in throws:
            hands = [plus(me.hand, cards) for cards in choices]
            spares = [spare_cards(costs, h, len(way.islands) - 1, boats > 0, terms) for h in hands]
            forces = [muster(costs, spare, armies, terms)[0] for spare in spares if spare]
            total += odds * max((breakthrough(f, defenders, terms) for f in forces), default=0.0)
        best = max(best, total)
    return best


def _manned_waters(position: Position) -> Iterable[int]:
    me = position.me
    found = waters(position.chart, me.land.castle | me.land.bases, position.foreign)
    return sorted(found, key=lambda reach: -sum(fleet_in(me, reach).armies))[:_MOST_WATERS]


def _yields(start: State, seat: int) -> tuple[Cards, ...]:
    """By the die's face, a wild card aside."""
    empty = start.with_hand(seat, NO_CARDS)
    rolled = [apply(empty, seat, Roll(), ScriptedDice([face]))[0] for face in range(1, 7)]
    return tuple(state.hands[seat] for state in rolled)


@lru_cache(maxsize=64)
def _throws(yields: tuple[Cards, ...], rolls: int) -> list[tuple[float, set[Cards]]]:
    """The odds of each throw, and the cards that it offers with all wild picks alike."""
    found = []
    throws = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=rolls))
    for faces, count in throws.items():
        cards = tuple(map(sum, zip(*(yields[face - 1] for face in faces), strict=True)))
        picks = {gain(cards, resource, faces.count(WILD_FACE)) for resource in RESOURCES}
        found.append((count / 6**rolls, picks))
    return found
