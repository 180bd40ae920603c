"""Events in the few words that fit on the map, in the reader's own terms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Literal

from accounts.text_direction import isolated, shortened
from games.engine.actions import PieceKind
from games.engine.cards import RESOURCES, Resource
from games.engine.events import Attacked, Event
from games.engine.terms import all_counted, all_of
from games.narration import Narrator
from languages.formats import listed
from languages.messages import Message, t

Tone = Literal["good", "bad", ""]  # for the reader

_LONGEST_NAME = 16
_MOST_ISLANDS_NAMED = 2


def who(narrator: Narrator, seat: int) -> str:
    """A label for the seat, which is never part of a sentence."""
    return t("You") if seat == narrator.reader else _name(narrator, seat)


def signed(bonus: int) -> str:
    return f"{bonus:+}".replace("-", "−") if bonus else ""


def assault(battle: Attacked, narrator: Narrator) -> str:
    """The caption of a battle before its dice fall."""
    seat, defender = battle["seat"], battle["defender"]
    if battle["against"] == "castle":
        own = Message("You attack {defender}’s castle.")
        other = Message("{name} attacks {defender}’s castle.")
        on_reader = Message("{name} attacks your castle.")
    else:
        own = Message("You attack {island}.")
        other = Message("{name} attacks {island}.")
        on_reader = Message("{name} attacks you on {island}.")
    return _say(
        narrator,
        seat,
        own,
        on_reader if defender == narrator.reader else other,
        defender=_name(narrator, defender),
        island=_island(narrator, battle["target"]),
    )


def verdict(battle: Attacked, narrator: Narrator) -> tuple[str, Tone]:
    seat, defender, reader = battle["seat"], battle["defender"], narrator.reader
    island, is_castle = _island(narrator, battle["target"]), battle["against"] == "castle"
    if not battle["won"]:
        if seat == reader:
            return t("Your attack failed"), "bad"
        if is_castle:
            held = Message("Your castle held"), Message("{name}’s castle held")
        else:
            # Translators: The attack on that island failed.
            held = Message("You held {island}"), Message("{name} held {island}")
        return _say(narrator, defender, *held, island=island), "good" if defender == reader else ""
    if defender == reader:
        return t("Your castle fell") if is_castle else t("You lost {island}", island=island), "bad"
    if is_castle:
        took = Message("You took the castle"), Message("{name} took the castle")
    else:
        took = Message("You took {island}"), Message("{name} took {island}")
    return _say(narrator, seat, *took, island=island), "good" if seat == reader else ""


def fall(seat: int, narrator: Narrator) -> str:
    return _say(
        narrator, seat, Message("Your castle has fallen"), Message("{name}’s castle has fallen")
    )


def out(seat: int, narrator: Narrator) -> str:
    return _say(
        narrator, seat, Message("You are out of the game."), Message("{name} is out of the game.")
    )


def summary(events: Sequence[Event], narrator: Narrator) -> str:
    """The two things that matter most among one seat's events, which is all that can be read."""
    seat = events[0]["seat"]
    return " ".join(islice(_deeds(events, narrator), 2)) or _say(
        narrator, seat, Message("You rolled for cards."), Message("{name} rolled for cards.")
    )


def _deeds(events: Sequence[Event], narrator: Narrator) -> Iterator[str]:
    seat, kinds = events[0]["seat"], Counter(event["kind"] for event in events)
    say, battles = partial(_say, narrator, seat), kinds["attacked"]
    won = [each for each in events if each["kind"] == "attacked" and each["won"]]
    taken = [each["target"] for each in won if each["defender"] == narrator.reader]
    if kinds["eliminated"] or kinds["resigned"]:
        yield say(Message("You went out of the game."), Message("{name} went out of the game."))
    if taken:
        name, islands = _name(narrator, seat), _islands(narrator, taken)
        # Translators: {islands} is one name, two names, or as in "3 islands".
        yield t("{name} took {islands} from you.", name=name, islands=islands)
    if won and battles > len(taken):
        yield say(
            Message("You won {won} of {count} battle.", "You won {won} of {count} battles."),
            Message("{name} won {won} of {count} battle.", "{name} won {won} of {count} battles."),
            won=len(won),
            count=battles,
        )
    if battles and not won:
        yield say(
            Message("You lost {count} battle.", "You lost {count} battles."),
            Message("{name} lost {count} battle.", "{name} lost {count} battles."),
            count=battles,
        )
    if kinds["castle_placed"]:
        yield say(Message("You placed a castle."), Message("{name} placed a castle."))
    if kinds["built"]:
        yield _built(narrator, seat, kinds["built"])
    if kinds["upgraded"]:
        yield _upgraded(narrator, seat, kinds["upgraded"])
    if kinds["sailed"] and not battles:
        yield say(Message("You sailed."), Message("{name} sailed."))
    if kinds["traded"]:
        yield say(Message("You traded cards."), Message("{name} traded cards."))


def earlier(counts: Sequence[tuple[int, int, int]], narrator: Narrator) -> str:
    """Sums up earlier moves. Each of `counts` is a seat, its battles and its other moves."""
    seats, battles, moves = zip(*counts, strict=True)
    names = [_name(narrator, seat) for seat in seats if seat != narrator.reader]
    if not any(battles):
        made = t("{count} move", "{count} moves", count=sum(moves))
        own = Message("Earlier, you made {moves}.")
        shared = Message(
            "Earlier, you and {names} made {moves}.", "Earlier, you, {names} made {moves}."
        )
        # Translators: The form follows the number of names. {moves} is as in "3 moves".
        other = Message("Earlier, {names} made {moves}.", "Earlier, {names} made {moves}.")
    elif not any(moves):
        made = ""
        own = Message("Earlier, you fought {battles}.")
        shared = Message(
            "Earlier, you and {names} fought {battles}.", "Earlier, you, {names} fought {battles}."
        )
        # Translators: The form follows the number of names. {battles} is as in "3 battles".
        other = Message("Earlier, {names} fought {battles}.", "Earlier, {names} fought {battles}.")
    else:
        made = t("{count} other move", "{count} other moves", count=sum(moves))
        own = Message("Earlier, you fought {battles} and made {moves}.")
        shared = Message(
            "Earlier, you and {names} fought {battles} and made {moves}.",
            "Earlier, you, {names} fought {battles} and made {moves}.",
        )
        # Translators: The form follows the number of names. {moves} is as in "3 other moves".
        other = Message(
            "Earlier, {names} fought {battles} and made {moves}.",
            "Earlier, {names} fought {battles} and made {moves}.",
        )
    told = other if narrator.reader not in seats else shared if names else own
    fought = t("{count} battle", "{count} battles", count=sum(battles))
    return told.filled(names=names, count=len(names), battles=fought, moves=made)


def income(events: Sequence[Event], narrator: Narrator) -> str:
    """A turn's rolls, and what they brought the reader."""
    seat = events[0]["seat"]
    dice = [str(event["die"]) for event in events if event["kind"] == "rolled"]
    gains: Counter[Resource] = Counter()
    for event in events:
        if event["seat"] == narrator.reader:
            match event["kind"]:
                case "rolled" if event["card"]:
                    gains[event["card"]] += 1
                case "picked":
                    gains[event["resource"]] += 1
                case "paid":
                    gains[event["resource"]] += event["count"]
    cards = all_counted({each: gains[each] for each in RESOURCES if each in gains})
    got = cards and t("You got {cards}.", cards=cards)
    if got and seat == narrator.reader:
        # Translators: {dice} is as in "3" or "3 and 5", and {cards} as in "2 wood and 1 ore".
        return t("You rolled {dice} and got {cards}.", dice=dice, cards=cards) if dice else got
    if dice:
        # Translators: {dice} is as in "3" or "3 and 5".
        own, other = Message("You rolled {dice}."), Message("{name} rolled {dice}.")
        roll = _say(narrator, seat, own, other, dice=dice)
    else:
        roll = t("{name} took a card.", name=_name(narrator, seat))
    return f"{roll} {got}" if got else roll


def work(events: Sequence[Event], narrator: Narrator) -> str:
    """What one seat built and where it sailed, in two sentences at most."""
    pieces: Counter[PieceKind] = Counter()
    claimed, reached, upgrades = [], [], 0
    for event in events:
        match event["kind"]:
            case "built":
                pieces[event["piece"]] += 1
            case "upgraded":
                upgrades += 1
            case "sailed":
                reached.append(event["target"])
                claimed += reached[-1:] * event["claimed"]
    seat, told = events[0]["seat"], []
    if len(pieces) > 2:
        told.append(_built(narrator, seat, pieces.total()))
    elif pieces:
        # Translators: {pieces} is as in "a boat and 2 villages".
        own, other = Message("You built {pieces}."), Message("{name} built {pieces}.")
        told.append(_say(narrator, seat, own, other, pieces=all_of(pieces.items())))
    if claimed:
        # Translators: {islands} is one name, two names, or as in "3 islands".
        own, other = Message("You claimed {islands}."), Message("{name} claimed {islands}.")
        told.append(_say(narrator, seat, own, other, islands=_islands(narrator, claimed)))
    elif len(places := set(reached)) > _MOST_ISLANDS_NAMED:
        own = Message("You sailed to {count} island.", "You sailed to {count} islands.")
        other = Message("{name} sailed to {count} island.", "{name} sailed to {count} islands.")
        told.append(_say(narrator, seat, own, other, count=len(places)))
    elif reached:
        # Translators: {islands} is one name or two.
        own, other = Message("You sailed to {islands}."), Message("{name} sailed to {islands}.")
        told.append(_say(narrator, seat, own, other, islands=_islands(narrator, reached)))
    if upgrades:
        told.append(_upgraded(narrator, seat, upgrades))
    return " ".join(told[:2])


def _built(narrator: Narrator, seat: int, count: int) -> str:
    own = Message("You built {count} piece.", "You built {count} pieces.")
    other = Message("{name} built {count} piece.", "{name} built {count} pieces.")
    return _say(narrator, seat, own, other, count=count)


def _upgraded(narrator: Narrator, seat: int, count: int) -> str:
    own = Message("You made {count} upgrade.", "You made {count} upgrades.")
    other = Message("{name} made {count} upgrade.", "{name} made {count} upgrades.")
    return _say(narrator, seat, own, other, count=count)


def _say(narrator: Narrator, seat: int, own: Message, other: Message, /, **values: object) -> str:
    """`own` tells of the reader, and `other` of the player whose `{name}` it holds."""
    return (own if seat == narrator.reader else other).filled(name=_name(narrator, seat), **values)


def _name(narrator: Narrator, seat: int) -> str:
    return shortened(narrator.names[seat], _LONGEST_NAME)


def _islands(narrator: Narrator, islands: Sequence[str]) -> str:
    names = [_island(narrator, island) for island in dict.fromkeys(islands)]
    if len(names) > _MOST_ISLANDS_NAMED:
        return t("{count} island", "{count} islands", count=len(names))
    return listed(names)


def _island(narrator: Narrator, island: str) -> str:
    return shortened(isolated(narrator.board.islands[island].name), _LONGEST_NAME)
