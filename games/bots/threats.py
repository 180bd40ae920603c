"""What a player could take in one turn, with their hand and what their rolls may bring.

Warnings, plans, standing orders, mail and the review all ask here. The bots don't play by it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product
from typing import NamedTuple

from games.bots.bit_masks import Graph, around, bits_of, each, graph_of, waters
from games.bots.budget import army_price, can_raise, raised
from games.bots.moves import defender_on
from games.bots.position import NO_ARMIES, Armies, Land, Realm, fleet_in, realms_of
from games.bots.routes import breakthrough
from games.bots.rule_numbers import RuleNumbers, numbers_of
from games.engine.actions import PieceKind
from games.engine.cards import NO_CARDS, RESOURCES, Cards, gain, minus, plus
from games.engine.combat import THROWS, chances
from games.engine.events import Defender
from games.engine.income import WILD_FACE
from games.engine.rules import Costs, Payout
from games.engine.state import State

WORTH_A_WARNING = 0.25  # the chance of losing an island; any chance counts for the castle
_FACES = range(1, 7)
_ENOUGH_ARMIES = 16  # more would hardly add to a chance


class Threat(NamedTuple):
    seat: int  # the attacker's
    source: str  # where the last attack would come from
    target: str
    chance: float  # of taking it
    needs: tuple[PieceKind, ...]  # to be built for it; upgrades and spare armies aren't listed


class _Way(NamedTuple):
    """A way to an island. Each stop on it takes a village, since only a base can be left again."""

    villages: int
    risk: float  # only ranks the ways: the chance that one army is lost on it
    defenders: tuple[Defender, ...]
    island: int
    source: int
    settled: int  # where it starts, and the villages built before combat


class _Outfit(NamedTuple):
    """What a way takes, and what is at hand for it."""

    villages: int
    has_boat: bool
    armies: Armies
    can_recruit: bool  # no army can be built on the main island

    @property
    def needs(self) -> tuple[PieceKind, ...]:
        counts: dict[PieceKind, int] = {
            "boat": not self.has_boat,
            "village": self.villages,
            "army": self.armies == NO_ARMIES,
        }
        return tuple(piece for piece, count in counts.items() for _ in range(count))


class _Means(NamedTuple):
    hand: Cards
    yields: tuple[Cards, ...]  # by the die's face, a wild card aside
    rolls: int
    costs: Costs
    numbers: RuleNumbers


def threats_to(state: State, seat: int) -> list[Threat]:
    """The worst threat to each island that is worth a warning: the castle's, then by chance."""
    held, worst = state.held_by(seat), dict[str, Threat]()
    found = _threats_by(state, _rivals(state, seat), held)
    for threat in sorted(found, key=lambda one: (not held[one.target].castle, -one.chance)):
        if held[threat.target].castle or threat.chance >= WORTH_A_WARNING:
            worst.setdefault(threat.target, threat)
    return list(worst.values())


def danger_to(state: State, seat: int, island: str) -> float:
    """The best chance that any rival has of taking the island. 0 if the seat has lost it."""
    if island not in state.held_by(seat):
        return 0.0
    threats = _threats_by(state, _rivals(state, seat), [island])
    return max((threat.chance for threat in threats), default=0.0)


def chance_to_take(state: State, seat: int, island: str) -> float:
    """The seat's chance of taking the island.

    Staking every card on it, if nobody else changes the board or the hands first.
    """
    return max((threat.chance for threat in _threats_by(state, [seat], [island])), default=0.0)


def is_castle_safe(state: State, seat: int) -> bool:
    """Whether no throw of anyone's dice lets a rival attack it in their next turn.

    So it also counts what cities may earn until then, and a fallen castle's cards.
    """
    for rival in _rivals(state, seat):
        pay = map(max, *_pay_by_face(state, rival, state.rules.other_roll_pay))
        rolls = state.rules.rolls * (len(state.seats_in) - 1)
        lucky = state.with_hand(rival, plus(state.hands[rival], tuple(rolls * n for n in pay)))
        castles = [island for island, held in state.islands.items() if held.castle]
        if any(_threats_by(lucky, [rival], castles)):
            return False
    return True


def _rivals(state: State, seat: int) -> list[int]:
    return [rival for rival in state.seats_in if rival != seat]


def _threats_by(state: State, seats: Iterable[int], targets: Collection[str]) -> Iterator[Threat]:
    if state.seat is None or state.phase == "setup":
        return
    rules, numbers = state.rules, numbers_of(state.rules)
    graph, bits = graph_of(state.board), bits_of(state.board)
    realms = realms_of(state)
    for seat in seats:
        round_ = state.round + (seat < state.seat)
        if round_ > (rules.round_limit or round_):
            continue
        rolls = rules.rolls_in(round_, seat)
        means = _Means(state.hands[seat], _yields(state, seat), rolls, rules.costs, numbers)
        lands = tuple(realms[rival].land for rival in _rivals(state, seat))
        ways = _ways(graph, realms[seat], lands, _most_villages(means), numbers)
        for target in targets:
            if options := ways.get(bits[target]):
                chance, source, outfit = _best_attempt(options, means)
                if chance:
                    source_id = list(bits)[source.bit_length() - 1]
                    yield Threat(seat, source_id, target, chance, outfit.needs)


_Option = tuple[_Outfit, tuple[Defender, ...], int]  # ends with the last attack's source


@lru_cache(maxsize=8192)
def _best_attempt(options: tuple[_Option, ...], means: _Means) -> tuple[float, int, _Outfit]:
    """The chance with the best option for each throw, and the option that is best over all."""
    odds = [odds for odds, _, _ in _throws(means.yields, means.rolls)]
    by_option = [
        [
            share * breakthrough(force, defenders, means.numbers)
            for share, force in zip(odds, _forces(outfit, means), strict=True)
        ]
        for outfit, defenders, _ in options
    ]
    outfit, _, source = options[by_option.index(max(by_option, key=sum))]
    return sum(map(max, zip(*by_option, strict=True))), source, outfit


@lru_cache(maxsize=512)
def _ways(
    graph: Graph, me: Realm, lands: tuple[Land, ...], most_villages: int, numbers: RuleNumbers
) -> dict[int, tuple[_Option, ...]]:
    """The ways to each rival island. A fleet sets out from its waters, or where it is stranded."""
    owned, foreign = me.land.castle | me.land.bases, sum(land.held for land in lands)
    seas = waters(graph, owned, foreign)
    starts = [each(sea & owned)[0] for sea in seas] + [*each(me.land.held & ~sum(seas))]
    guards = {island: defender_on(land, island) for land in lands for island in each(land.held)}
    outfits: dict[int, list[_Outfit]] = {}
    found: dict[int, list[_Option]] = {}
    for start in starts:
        for way in _ways_from(graph, start, owned, guards, most_villages, numbers):
            if way.settled not in outfits:
                outfits[way.settled] = _outfits(graph, me, way.settled, foreign)
            found.setdefault(way.island, []).extend(
                (
                    outfit._replace(villages=outfit.villages + way.villages),
                    way.defenders,
                    way.source,
                )
                for outfit in outfits[way.settled]
            )
    return {island: tuple(options) for island, options in found.items()}


def _ways_from(
    graph: Graph,
    start: int,
    owned: int,
    guards: dict[int, Defender],
    most: int,
    numbers: RuleNumbers,
) -> Iterator[_Way]:
    """To each rival island: the way with the fewest villages, and any safer ones that take more."""
    queue, safest = [_Way(0, 0.0, (), start, 0, start)], dict[int, tuple[float, bool]]()
    while queue:
        villages, risk, defenders, island, _, settled = way = heappop(queue)
        if safest.get(island, (2.0, True)) <= (risk, bool(defenders)):
            continue
        safest[island] = risk, bool(defenders)
        if island in guards:
            yield way
            if guards[island] == "castle":
                continue
        # In combat only a conquest can be built on.
        can_settle = villages < most and (island in guards or not defenders)
        for near in each(graph.neighbours[island]):
            price = not (island | near) & owned
            if price and not can_settle:
                continue
            built = settled | island if price and not defenders else settled
            if guard := guards.get(near):
                left = 1 - (1 - risk) * chances(1, guard, numbers.rules) / THROWS
                heappush(
                    queue, _Way(villages + price, left, (*defenders, guard), near, island, built)
                )
            elif (risk, bool(defenders)) < safest.get(near, (2.0, True)):
                heappush(queue, _Way(villages + price, risk, defenders, near, island, built))


def _outfits(graph: Graph, me: Realm, settled: int, foreign: int) -> list[_Outfit]:
    """The ways to equip an attack.

    With only a castle to start from, one more village buys the right to build armies.
    """
    bases = me.land.bases | settled & ~me.land.castle
    sea = next(sea for sea in waters(graph, bases | me.land.castle, foreign) if sea & settled)
    _, boats, armies = fleet_in(me, sea)
    outfit = _Outfit(0, boats > 0, armies, bool(sea & bases & ~me.land.castle))
    if outfit.can_recruit or not around(graph, me.land.castle) & ~foreign:
        return [outfit]
    return [outfit, outfit._replace(villages=1, can_recruit=True)]


@lru_cache(maxsize=2048)
def _forces(outfit: _Outfit, means: _Means) -> list[Armies]:
    """By throw, the armies that would fight."""
    costs = means.costs
    price = tuple(outfit.villages * count for count in costs.village)
    price = price if outfit.has_boat else plus(price, costs.boat)
    spare = minus(means.hand, price)
    return [
        _force(plus(spare, cards), wilds, outfit.armies, outfit.can_recruit, costs, means.numbers)
        for _, cards, wilds in _throws(means.yields, means.rolls)
    ]


@lru_cache(maxsize=32768)
def _force(
    spare: Cards, wilds: int, armies: Armies, can_recruit: bool, costs: Costs, numbers: RuleNumbers
) -> Armies:
    """Buys what adds most for each card. `spare` is negative where the bank has to help.

    The bank is paid last, so no trade gives away what a later purchase needs.
    """
    rate, worth = numbers.rules.bank_rate, (0.0, *numbers.force)
    if (had := _cards_left(spare, wilds, rate)) is None:
        return NO_ARMIES
    best, choice = -1.0, None
    for level in range(not can_recruit, 3) if sum(armies) < _ENOUGH_ARMIES else ():
        after = minus(spare, army_price(costs, level))
        if (
            can_raise(armies, level, numbers)
            and (left := _cards_left(after, wilds, rate)) is not None
        ):
            per_card = (worth[level + 1] - worth[level]) / (had - left)
            if per_card > best:
                best, choice = per_card, (after, raised(armies, level))
    return _force(choice[0], wilds, choice[1], can_recruit, costs, numbers) if choice else armies


def _cards_left(spare: Cards, wilds: int, rate: int) -> int | None:
    """The cards left once wild cards and the bank make up what is lacking. None if they can't."""
    lacking, trades = -wilds, 0
    for count in spare:
        if count < 0:
            lacking -= count
        else:
            trades += count // rate
    return None if lacking > trades else sum(spare) + wilds - max(lacking, 0) * (rate - 1)


def _most_villages(means: _Means) -> int:
    luck = means.rolls * (1 + max(map(sum, means.yields)))
    return (sum(means.hand) + luck) // sum(means.costs.village)


def _yields(state: State, seat: int) -> tuple[Cards, ...]:
    pay = _pay_by_face(state, seat, state.rules.own_roll_pay)
    return tuple(
        cards if face == WILD_FACE else gain(cards, RESOURCES[face - 1])
        for face, cards in zip(_FACES, pay, strict=True)
    )


def _pay_by_face(state: State, seat: int, payout: Payout) -> list[Cards]:
    pay = [NO_CARDS for _ in _FACES]
    for island, held in state.held_by(seat).items():
        if held.base:
            place = state.board.islands[island]
            pay[place.number - 1] = gain(
                pay[place.number - 1], place.resource, payout.of(held.base)
            )
    return pay


@lru_cache(maxsize=256)
def _throws(yields: tuple[Cards, ...], rolls: int) -> list[tuple[float, Cards, int]]:
    """The odds of each throw, the cards that it brings, and its wild cards."""
    throws = Counter(tuple(sorted(faces)) for faces in product(_FACES, repeat=rolls))
    return [
        (
            count / len(_FACES) ** rolls,
            tuple(map(sum, zip(*(yields[face - 1] for face in faces), strict=True))),
            faces.count(WILD_FACE),
        )
        for faces, count in throws.items()
    ]
