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
from games.engine.cards import RESOURCES, Resource
from games.engine.combat import THROWS
from games.engine.events import Attacked, Eliminated, Event, Paid, Rolled, Sailed, Traded
from games.engine.state import State, WonBy
from games.engine.terms import all_of, counted, how_many, one, term
from languages import formats
from languages.current import cache_by_language
from languages.formats import listed
from languages.messages import Message, t

MOVER_NOTES = {
    # Translators: A tag on a line of the log: the move was made by a standing order.
    "standing_order": Message("standing order"),
    # Translators: A tag on a line of the log: the move was made by the player's plan.
    "plan": Message("planned", context="tag on a move"),
    # Translators: A tag on a line of the log: the move was made by the player's stand-in.
    "stand_in": Message("stand-in"),
    # Translators: A tag on a line of the log: the site moved, as the player's time had run out.
    "clock": Message("out of time"),
}
GAVE_UP = "gave_up"  # a bot's resignation, among a narrator's exits
_MOST_THREATS_NAMED = 3
_COUNTS = {
    2: Message("two", context="number of armies"),
    3: Message("three", context="number of armies"),
    4: Message("four", context="number of armies"),
    5: Message("five", context="number of armies"),
    6: Message("six", context="number of armies"),
    7: Message("seven", context="number of armies"),
    8: Message("eight", context="number of armies"),
    9: Message("nine", context="number of armies"),
}
_BADGES = {
    # Translators: A badge beside the winner's name.
    "": Message("Won", context="winner's badge"),
    # Translators: A badge beside a player whose stand-in won the game.
    "stand-in": Message("Stand-in won"),
    # Translators: A badge beside a player who counts as having left, though their seat won.
    "seat": Message("Seat won"),
}
# Each pair is for the reader's own seat, and for another's.
_EXITS = {
    "elimination": (Message("Your castle fell."), Message("{name}’s castle fell.")),
    "forfeit": (Message("You missed too many turns."), Message("{name} missed too many turns.")),
    "account_closed": (
        Message("You left the game: the account was closed."),
        Message("{name} left the game: the account was closed."),
    ),
    "withdrawal": (
        Message("You withdrew from the game."),
        Message("{name} withdrew from the game."),
    ),
    # In a record that doesn't say which of those two it was.
    "left": (Message("You left the game."), Message("{name} left the game.")),
    GAVE_UP: (Message("You gave up."), Message("{name} gave up.")),
}
_RESIGNED = Message("You resigned."), Message("{name} resigned.")
_WINS = {
    ("", "elimination"): (
        Message("You won as the only player left."),
        Message("{name} won as the only player left."),
    ),
    ("", "conquest"): (
        Message("You won by filling the map with bases."),
        Message("{name} won by filling the map with bases."),
    ),
    ("", "round_limit"): (
        Message("You won at the round limit."),
        Message("{name} won at the round limit."),
    ),
    ("stand-in", "elimination"): (
        Message("Your stand-in won as the only player left."),
        Message("{name}’s stand-in won as the only player left."),
    ),
    ("stand-in", "conquest"): (
        Message("Your stand-in won by filling the map with bases."),
        Message("{name}’s stand-in won by filling the map with bases."),
    ),
    ("stand-in", "round_limit"): (
        Message("Your stand-in won at the round limit."),
        Message("{name}’s stand-in won at the round limit."),
    ),
    ("seat", "elimination"): (
        Message("Your seat won as the only player left."),
        Message("{name}’s seat won as the only player left."),
    ),
    ("seat", "conquest"): (
        Message("Your seat won by filling the map with bases."),
        Message("{name}’s seat won by filling the map with bases."),
    ),
    ("seat", "round_limit"): (
        Message("Your seat won at the round limit."),
        Message("{name}’s seat won at the round limit."),
    ),
}
_BATTLES = {  # by whether it was for a castle, and whether it was won
    (False, True): (
        Message("You attacked {defender} on {target} from {source} and won."),
        Message("{name} attacked {defender} on {target} from {source} and won."),
        Message("{name} attacked you on {target} from {source} and won."),
    ),
    (False, False): (
        Message("You attacked {defender} on {target} from {source} and lost an army."),
        Message("{name} attacked {defender} on {target} from {source} and lost an army."),
        Message("{name} attacked you on {target} from {source} and lost an army."),
    ),
    (True, True): (
        Message("You attacked {defender}’s castle on {target} from {source} and won."),
        Message("{name} attacked {defender}’s castle on {target} from {source} and won."),
        Message("{name} attacked your castle on {target} from {source} and won."),
    ),
    (True, False): (
        Message("You attacked {defender}’s castle on {target} from {source} and lost an army."),
        Message("{name} attacked {defender}’s castle on {target} from {source} and lost an army."),
        Message("{name} attacked your castle on {target} from {source} and lost an army."),
    ),
}


# A page tells the same lines again after each move.
_worded = cache_by_language(maxsize=4096)(t)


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
        return self._say(seat, *_EXITS.get(self._exit(seat), _RESIGNED))

    def victory(self, seat: int, won_by: WonBy) -> str:
        return self._say(seat, *_WINS[self.winning_side, won_by])

    def castle_threat(self, threat: Threat) -> str:
        name, island = self.names[threat.seat], self._island(threat.target)
        chance = _a_chance(threat.chance)
        if not threat.needs:
            # Translators: {chance} is as in "a 58% chance".
            return t(
                "{name} could take your castle on {island}, with {chance}.",
                name=name,
                island=island,
                chance=chance,
            )
        # Translators: {pieces} is as in "a boat and 2 villages", {chance} as in "a 58% chance".
        return t(
            "{name} could take your castle on {island} after building {pieces}, with {chance}.",
            name=name,
            island=island,
            pieces=all_of(Counter(threat.needs).items()),
            chance=chance,
        )

    def threats(self, threats: Sequence[Threat]) -> list[str]:
        """One sentence for each opponent, which names the first few islands."""
        targets: dict[int, list[str]] = {}
        for threat in threats:
            named = f"{self._island(threat.target)} ({formats.percent(_in_percent(threat.chance))})"
            targets.setdefault(threat.seat, []).append(named)
        for islands in targets.values():
            if len(islands) > _MOST_THREATS_NAMED:
                rest = len(islands) - _MOST_THREATS_NAMED + 1
                # Translators: Ends the list in "{name} could take {islands} next turn."
                islands[-rest:] = [t("{count} other island", "{count} other islands", count=rest)]
        return [
            t("{name} could take {islands} next turn.", name=self.names[seat], islands=islands)
            for seat, islands in targets.items()
        ]

    def castle_danger(self, state: State) -> str | None:
        """The worst threat to the reader's castle, if there is one."""
        threats = [] if self.reader is None else threats_to(state, self.reader)
        if threats and state.islands[threats[0].target].castle:
            return self.castle_threat(threats[0])
        return None

    def _say(self, seat: int, own: Message, other: Message, /, **values: object) -> str:
        """`own` tells of the reader, and `other` of the player whose `{name}` it holds."""
        said = own if seat == self.reader else other
        return _worded(said.text, said.plural, name=self.names[seat], **values)

    def _sentence(self, event: Event, payments: Sequence[Paid]) -> str | None:
        seat = event["seat"]
        match event["kind"]:
            case "castle_placed":
                return self._say(
                    seat,
                    Message("You placed a castle on {island}."),
                    Message("{name} placed a castle on {island}."),
                    island=self._island(event["island"]),
                )
            case "rolled":
                return self._roll(event, payments)
            case "picked":
                return self._say(
                    seat,
                    Message("You picked {resource} as the wild card."),
                    Message("{name} picked {resource} as the wild card."),
                    resource=term(event["resource"]),
                )
            case "built":
                return self._say(
                    seat,
                    # Translators: {piece} is as in "a boat".
                    Message("You built {piece} on {island}."),
                    # Translators: {piece} is as in "a boat".
                    Message("{name} built {piece} on {island}."),
                    piece=one(event["piece"]),
                    island=self._island(event["island"]),
                )
            case "upgraded":
                return self._say(
                    seat,
                    Message("You upgraded an army on {island} to +{level}."),
                    Message("{name} upgraded an army on {island} to +{level}."),
                    island=self._island(event["island"]),
                    level=event["level"],
                )
            case "sailed":
                return self._voyage(event)
            case "bank_traded":
                return self._say(
                    seat,
                    # Translators: {given} and {got} are cards, as in "4 wood".
                    Message("You gave the bank {given} for {got}."),
                    # Translators: {given} and {got} are cards, as in "4 wood".
                    Message("{name} gave the bank {given} for {got}."),
                    given=counted(event["count"], event["give"]),
                    got=counted(1, event["get"]),
                )
            case "attacked":
                return self._battle(event)
            case "eliminated":
                return self._fall(event)
            case "traded":
                return self._trade(event)
            case "combat_began":
                return self._say(
                    seat, Message("You began combat."), Message("{name} began combat.")
                )
            case "turn_ended":
                return self._say(
                    seat, Message("You ended the turn."), Message("{name} ended the turn.")
                )
            case "resigned":
                return self.exit(seat)
            case "game_won" if self.is_unplayed:
                return t("The game is over.")
            case "game_won":
                return self.victory(seat, event["won_by"])
        return None

    def _roll(self, event: Rolled, payments: Sequence[Paid]) -> str:
        if event["card"]:
            roll = self._say(
                event["seat"],
                # Translators: {die} is a number, and {card} is as in "1 wood".
                Message("You rolled {die} and took {card}."),
                # Translators: {die} is a number, and {card} is as in "1 wood".
                Message("{name} rolled {die} and took {card}."),
                die=event["die"],
                card=counted(1, event["card"]),
            )
        else:
            roll = self._say(
                event["seat"],
                Message("You rolled {die}, which is wild."),
                Message("{name} rolled {die}, which is wild."),
                die=event["die"],
            )
        seats = dict.fromkeys(paid["seat"] for paid in payments)
        return " ".join([roll, *(self._income(seat, payments) for seat in seats)])

    def _income(self, seat: int, payments: Sequence[Paid]) -> str:
        """A name comes after the cards, since it may end in a number: "Easy bot 1"."""
        theirs = [paid for paid in payments if paid["seat"] == seat]
        cards: dict[Resource, int] = {}
        for paid in theirs:
            cards[paid["resource"]] = cards.get(paid["resource"], 0) + paid["count"]
        return self._say(
            seat,
            # Translators: The form follows the number of islands named. {cards} is as in "2 wood".
            Message("{islands} paid you {cards}.", "{islands} paid you {cards}."),
            # Translators: The form follows the number of islands named. {cards} is as in "2 wood".
            Message("{islands} paid {cards} to {name}.", "{islands} paid {cards} to {name}."),
            islands=listed([self._island(paid["island"]) for paid in theirs]),
            cards=_cards(cards),
            count=len(theirs),
        )

    def _trade(self, event: Traded) -> str:
        given, got = _cards(event["give"]), _cards(event["get"])
        if event["partner"] == self.reader:
            # Translators: {given} and {got} are cards, as in "2 wood and 1 ore".
            return t(
                "{name} gave you {given} for {got}.",
                name=self.names[event["seat"]],
                given=given,
                got=got,
            )
        return self._say(
            event["seat"],
            # Translators: {given} and {got} are cards, and {partner} is a player.
            Message("You gave {given} to {partner} for {got}."),
            # Translators: {given} and {got} are cards, and {partner} is a player.
            Message("{name} gave {given} to {partner} for {got}."),
            partner=self.names[event["partner"]],
            given=given,
            got=got,
        )

    def _fall(self, event: Eliminated) -> str:
        out = self._say(
            event["seat"],
            Message("Your castle fell, and you are out."),
            Message("{name}’s castle fell, and {name} is out."),
        )
        if not (loot := _cards(event["cards"])):
            return out
        took = self._say(
            event["by"], Message("You took {cards}."), Message("{name} took {cards}."), cards=loot
        )
        return f"{out} {took}"

    def _voyage(self, event: Sailed) -> str:
        armies = describe_armies(event["armies"])
        if armies and event["claimed"]:
            own = Message("You sailed from {source} with {armies} and claimed {target}.")
            other = Message("{name} sailed from {source} with {armies} and claimed {target}.")
        elif armies:
            own = Message("You sailed from {source} to {target} with {armies}.")
            other = Message("{name} sailed from {source} to {target} with {armies}.")
        elif event["claimed"]:
            own = Message("You sailed from {source} to {target} and claimed it.")
            other = Message("{name} sailed from {source} to {target} and claimed it.")
        else:
            own = Message("You sailed from {source} to {target}.")
            other = Message("{name} sailed from {source} to {target}.")
        source, target = self._island(event["source"]), self._island(event["target"])
        return self._say(event["seat"], own, other, source=source, target=target, armies=armies)

    def _battle(self, event: Attacked) -> str:
        own, other, on_reader = _BATTLES[event["against"] == "castle", event["won"]]
        result = self._say(
            event["seat"],
            own,
            on_reader if event["defender"] == self.reader else other,
            defender=self.names[event["defender"]],
            source=self._island(event["source"]),
            target=self._island(event["target"]),
        )
        if not event["dice"]:
            return f"{result} {t('Only boats were there.')}"
        attack, defense = map(add_up, event["dice"], (event["army"], event["bonus"]))
        # Translators: Each side's die and bonus, as in "4 + 1".
        score = t("The score was {attack} against {defense}.", attack=attack, defense=defense)
        if event["dice"][0] + event["army"] == event["dice"][1] + (event["bonus"] or 0):
            return f"{result} {score} {t('A tie goes to the attacker.')}"
        return f"{result} {score}"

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
                # Translators: A tag on a line of the log that says where a castle was placed.
                return t("placed by the site")
        return str(MOVER_NOTES.get(mover, ""))

    def _exit(self, seat: int) -> str:
        return self.exits[seat] if self.exits else ""

    def _island(self, island: str) -> str:
        return isolated(self.board.islands[island].name)


def badge_for(winning_side: str) -> str:
    return str(_BADGES[winning_side])


def percent(chances: int) -> int:
    return round(100 * chances / THROWS)


def odds_in_words(chances: int) -> str:
    """As in "58%"."""
    return formats.percent(percent(chances))


def describe_armies(levels: Iterable[int]) -> str:
    """As in "2 armies, three +1 armies and a +2 army"."""
    levels = list(levels)
    return listed([_armies(levels.count(level), level) for level in sorted(set(levels))])


def _armies(count: int, level: int) -> str:
    """A figure never stands next to the level, where "3 +1" would read as a sum."""
    if not level:
        return how_many("army", count)
    if count == 1:
        # Translators: An upgraded army. It stands in lists, and after "with".
        return t("a +{level} army", level=level)
    if count in _COUNTS:
        # Translators: {number} is "two" to "nine". It stands in lists, and after "with".
        return t("{number} +{level} armies", number=_COUNTS[count], level=level)
    return t("{count} army at +{level}", "{count} armies at +{level}", count=count, level=level)


def _cards(cards: Mapping[Resource, int]) -> str:
    # In the hand's order, since PostgreSQL doesn't keep that of a stored event's keys.
    return listed([counted(cards[each], each) for each in RESOURCES if each in cards])


def add_up(die: int, bonus: int) -> str:
    """A line never breaks inside the sum."""
    return f"{die}\xa0{'+' if bonus > 0 else '−'}\xa0{abs(bonus)}" if bonus else str(die)


def _in_percent(chance: float) -> int:
    """What dice decide is never rounded up to a certainty."""
    return min(round(100 * chance), 100 if math.isclose(chance, 1) else 99)


def _a_chance(chance: float) -> str:
    if chance < 0.01:
        # Translators: Ends "{name} could take your castle on {island}, with {chance}."
        return t("a chance of less than {percent}", percent=formats.percent(1))
    figure = _in_percent(chance)
    if figure in (11, 18) or str(figure).startswith("8"):
        # Translators: The same as "a {percent} chance", before a number that takes "an" in English.
        return t("an {percent} chance", percent=formats.percent(figure))
    # Translators: Ends "{name} could take your castle on {island}, with {chance}."
    return t("a {percent} chance", percent=formats.percent(figure))


def with_islands_isolated(board: Board, text: str) -> str:
    """Readies for a reader a sentence by the engine, a bot or a review, which leave names plain."""
    return isolated_in(text, (island.name for island in board.islands.values()))
