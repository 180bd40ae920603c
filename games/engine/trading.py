"""The rules of trading, with the bank and between players."""

from functools import lru_cache

from games.engine.actions import Action, BankTrade, Trade
from games.engine.cards import (
    NO_CARDS,
    RESOURCES,
    Cards,
    cards_to_json,
    count_of,
    covers,
    gain,
    minus,
    plus,
    shortfall_phrase,
)
from games.engine.dice import Dice
from games.engine.errors import Refusal
from games.engine.events import Event, MoveResult
from games.engine.state import State
from games.engine.terms import counted_phrase, term_phrase


def bank_trade(state: State, seat: int, action: BankTrade, dice: Dice) -> MoveResult:
    hand, give, get = state.hands[seat], action.give, action.get
    rate = state.rules.bank_rate
    if give == get:
        raise Refusal("same_resource", "Ask the bank for a different card from the one you give.")
    if count_of(hand, give) < rate:
        raise Refusal(
            "cannot_pay",
            "The bank takes {price} for one card. You have {shortfall}.",
            price=counted_phrase(rate, give),
            shortfall=shortfall_phrase(hand, gain(NO_CARDS, give, rate)),
        )
    events: list[Event] = [
        {"kind": "bank_traded", "seat": seat, "give": give, "count": rate, "get": get}
    ]
    return state.with_hand(seat, gain(gain(hand, give, -rate), get)), events


@lru_cache(maxsize=8192)
def bank_options(hand: Cards, rate: int) -> tuple[Action, ...]:
    return tuple(
        BankTrade(give, get)
        for give, count in zip(RESOURCES, hand, strict=True)
        if count >= rate
        for get in RESOURCES
        if get != give
    )


def can_pay(hand: Cards, price: Cards, rate: int) -> bool:
    """Whether the hand covers the price, with the bank's help if need be."""
    return sum([spare if spare < 0 else spare // rate for spare in minus(hand, price)]) >= 0


def bank_plan(hand: Cards, price: Cards, rate: int) -> list[BankTrade] | None:
    """The fewest bank trades after which the hand covers the price; None if none would do.

    They draw on whatever the hand has most to spare.
    """
    if covers(hand, price):
        return []
    if not can_pay(hand, price, rate):
        return None
    spare, plan = list(minus(hand, price)), []
    while min(spare) < 0:
        give = spare.index(max(spare))
        get = next(slot for slot, count in enumerate(spare) if count < 0)
        spare[give] -= rate
        spare[get] += 1
        plan.append(BankTrade(RESOURCES[give], RESOURCES[get]))
    return plan


def check_terms(give: Cards, get: Cards) -> None:
    if min(give + get) < 0 or not any(give) or not any(get):
        raise Refusal("one_sided", "In a trade, each player must give at least one card.")
    for resource, given, got in zip(RESOURCES, give, get, strict=True):
        if given and got:
            raise Refusal(
                "both_ways",
                "You can't give and get {resource} in the same trade.",
                resource=term_phrase(resource),
            )


def trade(state: State, seat: int, action: Trade, dice: Dice) -> MoveResult:
    partner, give, get = action.partner, action.give, action.get
    if partner == seat or partner not in state.seats_in:
        raise Refusal(
            "no_partner", "You can only trade with another player who is still in the game."
        )
    check_terms(give, get)
    if lack := shortfall_phrase(state.hands[seat], give):
        raise Refusal("cannot_pay", "You have {shortfall} for this trade.", shortfall=lack)
    if lack := shortfall_phrase(state.hands[partner], get):
        raise Refusal(
            "cannot_pay", "The other player has {shortfall} for this trade.", shortfall=lack
        )
    state = state.with_hand(seat, plus(minus(state.hands[seat], give), get))
    state = state.with_hand(partner, plus(minus(state.hands[partner], get), give))
    events: list[Event] = [
        {
            "kind": "traded",
            "seat": seat,
            "partner": partner,
            "give": cards_to_json(give),
            "get": cards_to_json(get),
        }
    ]
    return state, events
