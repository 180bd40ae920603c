"""Events and threats as plain sentences, for pages, mail and the command line alike."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from accounts.text_direction import isolated, isolated_in
from games.bots.threats import Threat, threats_to
from games.engine.board import Board
from games.engine.building import PIECE_NAMES
from games.engine.cards import RESOURCES, Resource
from games.engine.combat import THROWS
from games.engine.events import Attacked, Event, Paid, Rolled, Sailed
from games.engine.state import State, WonBy
from languages.formats import listed

MOVER_NOTES = {
    "standing_order": "standing order",
    "plan": "planned",
    "stand_in": "stand-in",
    "clock": "out of time",
}
WAYS_OF_WINNING: dict[WonBy, str] = {
    "elimination": "as the only player left",
    "conquest": "by filling the map with bases",
    "round_limit": "at the round limit",
}
GAVE_UP = "gave_up"  # a bot's resignation, among a narrator's exits
_MOST_THREATS_NAMED = 3
_COUNTS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine"], 2))


class Weight(IntEnum):
    """How much a line matters to its reader."""

    NONE = 0
    INCOME = 1
    TURNING_POINT = 2
    ATTACK_ON_READER = 3
    EXIT = 4


class Line(NamedTuple):
    seat: int  # who acted
    text: str
    note: str = ""  # who moved for the seat, unless its player did
    weight: Weight = Weight.NONE

    def __str__(self) -> str:
        return f"{self.text} ({self.note})" if self.note else self.text


@dataclass(frozen=True)
class Narrator:
    """`names` are by seat. The `reader`'s seat, if any, is told as "you".

    The rest is what the engine's events can't know: `exits` has each seat's reason for going out,
    and `winning_side` is what won, if the seat's player didn't. In a game played on from another,
    the first `inherited` entries are for the `earlier` game's narrator to tell.
    """

    board: Board
    names: Sequence[str]
    reader: int | None = None
    exits: Sequence[str] = ()
    winning_side: str = ""
    is_unplayed: bool = False
    inherited: int = 0
    earlier: Callable[[], "Narrator"] | None = None
    predecessors: Sequence[tuple[int, int, str]] = ()  # last entry, seat and name; the latest first

    @property
    def winners_badge(self) -> str:
        return "" if self.is_unplayed else badge_for(self.winning_side)

    def at(self, seq: int) -> "Narrator":
        """Inherited entries have no undos among them, so a step of the replay does as well."""
        if self.earlier and seq <= self.inherited:
            return self.earlier().at(seq)
        then = {seat: name for last, seat, name in self.predecessors if seq <= last}
        if not then:
            return self
        names = [then.get(seat, name) for seat, name in enumerate(self.names)]
        return replace(self, names=names, reader=None if self.reader in then else self.reader)

    def lines(self, events: Sequence[Event], mover: str = "player") -> list[Line]:
        """One action's events. The start of a turn gets no line: the roll that follows tells it."""
        payments = [event for event in events if event["kind"] == "paid"]
        lines: list[Line] = []
        for event in events:
            if text := self._sentence(event, payments):
                note = "" if lines else self._note(event, mover)
                lines.append(Line(event["seat"], text, note, self._weight(event, payments)))
        return lines

    def sentences(self, events: Sequence[Event], mover: str = "player") -> list[str]:
        return [str(line) for line in self.lines(events, mover)]

    def exit(self, seat: int) -> str:
        """Why that seat is out."""
        match self._exit(seat):
            case "elimination":
                return f"{self._owner(seat)} castle fell."
            case "forfeit":
                return f"{self._subject(seat)} missed too many turns."
            case "account_closed":
                return f"{self._subject(seat)} left the game: the account was closed."
            case "withdrawal":
                return f"{self._subject(seat)} withdrew from the game."
            case "left":  # in a record that doesn't say which of those two it was
                return f"{self._subject(seat)} left the game."
        if self._exit(seat) == GAVE_UP:
            return f"{self._subject(seat)} gave up."
        return f"{self._subject(seat)} resigned."

    def castle_threat(self, threat: Threat) -> str:
        first = [
            PIECE_NAMES[piece] if count == 1 else f"{count} {piece}s"
            for piece, count in Counter(threat.needs).items()
        ]
        who, island = self._subject(threat.seat), self._island(threat.target)
        chance = _a_chance(threat.chance)
        if not first:
            return f"{who} could take your castle on {island}, with {chance}."
        pieces = listed(first)
        return f"{who} could take your castle on {island} after building {pieces}, with {chance}."

    def threats(self, threats: Sequence[Threat]) -> list[str]:
        """One sentence for each opponent, which names the first few islands."""
        targets: dict[int, list[str]] = {}
        for threat in threats:
            named = f"{self._island(threat.target)} ({_in_percent(threat.chance)}%)"
            targets.setdefault(threat.seat, []).append(named)
        for islands in targets.values():
            if len(islands) > _MOST_THREATS_NAMED:
                rest = len(islands) - _MOST_THREATS_NAMED + 1
                islands[-rest:] = [f"{rest} other islands"]
        return [
            f"{self._subject(seat)} could take {listed(islands)} next turn."
            for seat, islands in targets.items()
        ]

    def castle_danger(self, state: State) -> str | None:
        """The worst threat to the reader's castle, if there is one."""
        threats = [] if self.reader is None else threats_to(state, self.reader)
        if threats and state.islands[threats[0].target].castle:
            return self.castle_threat(threats[0])
        return None

    def _sentence(self, event: Event, payments: Sequence[Paid]) -> str | None:
        who = self._subject(event["seat"])
        match event["kind"]:
            case "castle_placed":
                return f"{who} placed a castle on {self._island(event['island'])}."
            case "rolled":
                return self._roll(event, payments)
            case "picked":
                return f"{who} picked {event['resource']} as the wild card."
            case "built":
                piece = PIECE_NAMES[event["piece"]]
                return f"{who} built {piece} on {self._island(event['island'])}."
            case "upgraded":
                island = self._island(event["island"])
                return f"{who} upgraded an army on {island} to +{event['level']}."
            case "sailed":
                return self._voyage(event)
            case "bank_traded":
                given = f"{event['count']} {event['give']}"
                return f"{who} gave the bank {given} for 1 {event['get']}."
            case "attacked":
                return self._battle(event)
            case "eliminated":
                loot = _cards(event["cards"])
                out = (
                    "Your castle fell, and you are out."
                    if event["seat"] == self.reader
                    else f"{who}’s castle fell, and {who} is out."
                )
                return f"{out} {self._subject(event['by'])} took {loot}." if loot else out
            case "traded":
                given = self._handed(event["give"], event["partner"])
                return f"{who} gave {given} for {_cards(event['get'])}."
            case "combat_began":
                return f"{who} began combat."
            case "turn_ended":
                return f"{who} ended the turn."
            case "resigned":
                return self.exit(event["seat"])
            case "game_won" if self.is_unplayed:
                return "The game is over."
            case "game_won":
                if self.winning_side:
                    who = f"{self._owner(event['seat'])} {self.winning_side}"
                return f"{who} won {WAYS_OF_WINNING[event['won_by']]}."
        return None

    def _roll(self, event: Rolled, payments: Sequence[Paid]) -> str:
        who, die = self._subject(event["seat"]), event["die"]
        parts = [
            f"{who} rolled {die} and took 1 {event['card']}."
            if event["card"]
            else f"{who} rolled {die}, which is wild."
        ]
        for seat in dict.fromkeys(paid["seat"] for paid in payments):
            theirs = [paid for paid in payments if paid["seat"] == seat]
            cards: dict[Resource, int] = {}
            for paid in theirs:
                cards[paid["resource"]] = cards.get(paid["resource"], 0) + paid["count"]
            islands = listed([self._island(paid["island"]) for paid in theirs])
            parts.append(f"{islands} paid {self._handed(cards, seat)}.")
        return " ".join(parts)

    def _voyage(self, event: Sailed) -> str:
        who = self._subject(event["seat"])
        source, target = self._island(event["source"]), self._island(event["target"])
        if armies := describe_armies(event["armies"]):
            if event["claimed"]:
                return f"{who} sailed from {source} with {armies} and claimed {target}."
            return f"{who} sailed from {source} to {target} with {armies}."
        if event["claimed"]:
            return f"{who} sailed from {source} to {target} and claimed it."
        return f"{who} sailed from {source} to {target}."

    def _battle(self, event: Attacked) -> str:
        who, defender = self._subject(event["seat"]), event["defender"]
        source, target = self._island(event["source"]), self._island(event["target"])
        foe = self._object(defender)
        if event["against"] == "castle":
            foe = "your castle" if defender == self.reader else f"{foe}’s castle"
        result = (
            f"{who} attacked {foe} on {target} from {source} and won."
            if event["won"]
            else f"{who} attacked {foe} on {target} from {source} and lost an army."
        )
        if not event["dice"]:
            return f"{result} Only boats were there."
        attack, defense = map(add_up, event["dice"], (event["army"], event["bonus"]))
        told = f"{result} The score was {attack} against {defense}."
        is_tie = event["dice"][0] + event["army"] == event["dice"][1] + (event["bonus"] or 0)
        return f"{told} A tie goes to the attacker." if is_tie else told

    def _weight(self, event: Event, payments: Sequence[Paid]) -> Weight:
        match event["kind"]:
            case "eliminated" | "resigned" | "game_won":
                return Weight.EXIT
            case "attacked" if event["defender"] == self.reader:
                return Weight.ATTACK_ON_READER
            case "attacked" if event["won"]:
                return Weight.TURNING_POINT
            case "traded" if event["partner"] == self.reader:
                return Weight.TURNING_POINT
            case "rolled" if event["seat"] != self.reader:
                if any(paid["seat"] == self.reader for paid in payments):
                    return Weight.INCOME
        return Weight.NONE

    def _note(self, event: Event, mover: str) -> str:
        if mover == "clock" and self._exit(event["seat"]) in (
            "account_closed",
            "withdrawal",
            "left",
        ):
            # The site resigns for whoever has gone, and places its castle first if need be.
            if event["kind"] == "resigned":
                return ""
            if event["kind"] == "castle_placed":
                return "placed by the site"
        return MOVER_NOTES.get(mover, "")

    def _exit(self, seat: int) -> str:
        return self.exits[seat] if self.exits else ""

    def _owner(self, seat: int) -> str:
        return "Your" if seat == self.reader else f"{self.names[seat]}’s"

    def _subject(self, seat: int) -> str:
        return "You" if seat == self.reader else self.names[seat]

    def _object(self, seat: int) -> str:
        return "you" if seat == self.reader else self.names[seat]

    def _handed(self, cards: Mapping[Resource, int], seat: int) -> str:
        """A name comes after the count, since it may end in a number: "Easy bot 1"."""
        given = _cards(cards)
        return f"you {given}" if seat == self.reader else f"{given} to {self.names[seat]}"

    def _island(self, island: str) -> str:
        return isolated(self.board.islands[island].name)


def badge_for(winning_side: str) -> str:
    return f"{winning_side} won".strip().capitalize()


def percent(chances: int) -> int:
    return round(100 * chances / THROWS)


def describe_armies(levels: Iterable[int]) -> str:
    """As in "2 armies, three +1 armies and a +2 army"."""
    levels = list(levels)
    return listed([_armies(levels.count(level), level) for level in sorted(set(levels))])


def _armies(count: int, level: int) -> str:
    """A figure never stands next to the level, where "3 +1" would read as a sum."""
    if not level:
        return "an army" if count == 1 else f"{count} armies"
    if count == 1:
        return f"a +{level} army"
    if count in _COUNTS:
        return f"{_COUNTS[count]} +{level} armies"
    return f"{count} armies at +{level}"


def _cards(cards: Mapping[Resource, int]) -> str:
    # In the hand's order, since PostgreSQL doesn't keep that of a stored event's keys.
    return listed([f"{cards[each]} {each}" for each in RESOURCES if each in cards])


def add_up(die: int, bonus: int) -> str:
    """A line never breaks inside the sum."""
    return f"{die}\xa0{'+' if bonus > 0 else '−'}\xa0{abs(bonus)}" if bonus else str(die)


def _in_percent(chance: float) -> int:
    """What dice decide is never rounded up to a certainty."""
    return min(round(100 * chance), 100 if math.isclose(chance, 1) else 99)


def _a_chance(chance: float) -> str:
    if chance < 0.01:
        return "a chance of less than 1%"
    figure = _in_percent(chance)
    return f"{'an' if figure in (11, 18) or str(figure).startswith('8') else 'a'} {figure}% chance"


def with_islands_isolated(board: Board, text: str) -> str:
    """Readies for a reader a sentence by the engine, a bot or a review, which leave names plain."""
    return isolated_in(text, (island.name for island in board.islands.values()))
