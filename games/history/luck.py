"""Counts what the dice gave each player, against what was to be expected."""

from collections import Counter
from dataclasses import dataclass, field
from operator import attrgetter

from games.engine.combat import THROWS
from games.engine.state import State
from games.history.logs import Entry

FACES = range(1, 7)
_SEAT_AND_BASE = attrgetter("seat", "base")


@dataclass
class Tally:
    got: int = 0
    expected: float = 0.0


@dataclass
class Luck:
    seat: int
    cards: Tally = field(default_factory=Tally)  # paid by their islands, on anyone's roll
    battles: int = 0  # with dice, on either side
    wins: Tally = field(default_factory=Tally)


def count_luck(by_seat: list[Luck], entry: Entry) -> None:
    for event in entry.events:
        if event["kind"] == "rolled":
            _expect_pay(by_seat, entry.before, event["seat"])
        elif event["kind"] == "paid":
            by_seat[event["seat"]].cards.got += event["count"]
        elif event["kind"] == "attacked" and event["dice"]:
            odds = event["chances"] / THROWS
            for seat, won, chance in (
                (event["seat"], event["won"], odds),
                (event["defender"], not event["won"], 1 - odds),
            ):
                by_seat[seat].battles += 1
                by_seat[seat].wins.got += won
                by_seat[seat].wins.expected += chance


def _expect_pay(by_seat: list[Luck], state: State, roller: int) -> None:
    rules, cards = state.rules, Counter[int]()
    # Every island has one face's number, so which it is doesn't matter.
    for (seat, base), count in Counter(map(_SEAT_AND_BASE, state.islands.values())).items():
        if base:
            pay = (rules.own_roll_pay if seat == roller else rules.other_roll_pay).of(base)
            cards[seat] += count * pay
    # Added as whole numbers, or the rounding would depend on the order of the islands.
    for seat, count in cards.items():
        by_seat[seat].cards.expected += count / len(FACES)
