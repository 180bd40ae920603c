"""Whether a bot takes a trade.

It never hands over more cards than it gets, and each trade must raise one and the same measure of
its hand. So no chain of offers can drain it, or lead it round to a worse hand than it began with.
"""

from games.bots.budget import income
from games.bots.position import Position, position_of
from games.bots.routes import strike
from games.engine.cards import RESOURCES, Cards, covers, gain, minus, plus
from games.engine.state import State

_LEAST_GAIN = 0.05
_FADING = 0.6  # each further card of a resource is less likely to be used as it is


def is_good_trade(
    state: State, seat: int, partner: int, give: Cards, get: Cards, envy: float
) -> bool:
    """Whether the bot gains by the trade.

    `envy` is how much the partner's gain counts against the bot's own.
    """
    if seat == partner or not {seat, partner} <= set(state.seats_in):
        return False
    mine, theirs = state.hands[seat], state.hands[partner]
    if sum(get) < sum(give) or not covers(mine, give) or not covers(theirs, get):
        return False
    after = state.with_hand(seat, plus(minus(mine, give), get))
    after = after.with_hand(partner, plus(minus(theirs, get), give))
    profit, partners_profit = (
        _hand_worth(position_of(after, who)) - _hand_worth(position_of(state, who))
        for who in (seat, partner)
    )
    if profit < _LEAST_GAIN + envy * max(0, partners_profit) / (len(state.seats_in) - 1):
        return False
    return _menace(after, partner) <= _menace(state, partner)


def _hand_worth(position: Position) -> float:
    land, costs = position.me.land, position.costs
    supply = income(position.graph, land.bases, land.cities, len(position.rivals), position.numbers)
    worth = 0.0
    for slot, count in enumerate(position.me.hand):
        demand = costs.village[slot] + sum(price[slot] for price in costs)
        use = min(demand, 3) / 3 / (1 + supply[slot])
        worth += count + use * (1 - _FADING**count) / (1 - _FADING)
    return worth / position.numbers.rules.bank_rate


def _menace(state: State, seat: int) -> float:
    """The seat's chance of taking a castle, summed over the cards that its roll may bring."""
    if state.seat == seat and state.phase in ("building", "combat"):
        return strike(position_of(state, seat))[0]
    hands = [gain(state.hands[seat], resource) for resource in RESOURCES]
    return sum(strike(position_of(state.with_hand(seat, hand), seat))[0] for hand in hands)
