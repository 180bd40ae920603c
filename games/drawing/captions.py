"""Events in the few words that fit on the map, in the reader's own terms."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from accounts.text_direction import isolated, shortened
from games.engine.actions import PieceKind
from games.engine.building import PIECE_NAMES
from games.engine.cards import RESOURCES
from games.engine.events import Attacked, Event
from games.narration import Narrator
from languages.formats import listed
from web.plurals import counted

Tone = Literal["good", "bad", ""]  # for the reader

_LONGEST_NAME = 16
_PLURALS = {"army": "armies", "city": "cities"}


def who(narrator: Narrator, seat: int) -> str:
    return "You" if seat == narrator.reader else shortened(narrator.names[seat], _LONGEST_NAME)


def whose(narrator: Narrator, seat: int) -> str:
    return "Your" if seat == narrator.reader else f"{who(narrator, seat)}’s"


def signed(bonus: int) -> str:
    return f"{bonus:+}".replace("-", "−") if bonus else ""


def assault(battle: Attacked, narrator: Narrator) -> str:
    """The caption of a battle before its dice fall."""
    seat, defender = battle["seat"], battle["defender"]
    attacker, place = who(narrator, seat), _island(narrator, battle["target"])
    is_castle = battle["against"] == "castle"
    if defender == narrator.reader:
        if is_castle:
            return f"{attacker} attacks your castle."
        return f"{attacker} attacks you on {place}."
    if is_castle:
        place = f"{whose(narrator, defender)} castle"
    return f"You attack {place}." if seat == narrator.reader else f"{attacker} attacks {place}."


def verdict(battle: Attacked, narrator: Narrator) -> tuple[str, Tone]:
    seat, defender, reader = battle["seat"], battle["defender"], narrator.reader
    place, is_castle = _island(narrator, battle["target"]), battle["against"] == "castle"
    if not battle["won"]:
        if seat == reader:
            return "Your attack failed", "bad"
        held = f"{whose(narrator, defender)} castle held"
        words = held if is_castle else f"{who(narrator, defender)} held {place}"
        return words, "good" if defender == reader else ""
    if defender == reader:
        return "Your castle fell" if is_castle else f"You lost {place}", "bad"
    prize = "the castle" if is_castle else place
    return f"{who(narrator, seat)} took {prize}", "good" if seat == reader else ""


def summary(events: Sequence[Event], narrator: Narrator) -> str:
    """The two things that matter most among one seat's events, which is all that can be read."""
    name, kinds = who(narrator, events[0]["seat"]), Counter(event["kind"] for event in events)
    won = [each for each in events if each["kind"] == "attacked" and each["won"]]
    taken = [each["target"] for each in won if each["defender"] == narrator.reader]
    battles = counted(kinds["attacked"], "battle")
    sentences = {
        f"{name} went out of the game.": kinds["eliminated"] + kinds["resigned"],
        f"{name} took {_islands(narrator, taken)} from you.": len(taken),
        f"{name} won {len(won)} of {battles}.": won and kinds["attacked"] > len(taken),
        f"{name} lost {battles}.": kinds["attacked"] and not won,
        f"{name} placed a castle.": kinds["castle_placed"],
        f"{name} built {counted(kinds['built'], 'piece')}.": kinds["built"],
        f"{name} made {counted(kinds['upgraded'], 'upgrade')}.": kinds["upgraded"],
        f"{name} sailed.": kinds["sailed"] and not kinds["attacked"],
        f"{name} traded cards.": kinds["traded"],
    }
    return " ".join(list(filter(sentences.get, sentences))[:2]) or f"{name} rolled for cards."


def earlier(counts: Sequence[tuple[int, int, int]], narrator: Narrator) -> str:
    """Sums up earlier moves. Each of `counts` is a seat, its battles and its other moves."""
    seats, battles, moves = zip(*counts, strict=True)
    names = listed(["you" if seat == narrator.reader else who(narrator, seat) for seat in seats])
    fought = counted(sum(battles), "battle")
    if not any(battles):
        return f"Earlier, {names} made {counted(sum(moves), 'move')}."
    if not any(moves):
        return f"Earlier, {names} fought {fought}."
    return f"Earlier, {names} fought {fought} and made {counted(sum(moves), 'other move')}."


def income(events: Sequence[Event], narrator: Narrator) -> str:
    """A turn's rolls, and what they brought the reader."""
    seat = events[0]["seat"]
    dice = [str(event["die"]) for event in events if event["kind"] == "rolled"]
    gains: Counter[str] = Counter()
    for event in events:
        if event["seat"] == narrator.reader:
            match event["kind"]:
                case "rolled" if event["card"]:
                    gains[event["card"]] += 1
                case "picked":
                    gains[event["resource"]] += 1
                case "paid":
                    gains[event["resource"]] += event["count"]
    got = listed([f"{gains[each]} {each}" for each in RESOURCES if each in gains])
    if got and seat == narrator.reader:
        return f"You rolled {listed(dice)} and got {got}." if dice else f"You got {got}."
    name = who(narrator, seat)
    roll = f"{name} rolled {listed(dice)}." if dice else f"{name} took a card."
    return f"{roll} You got {got}." if got else roll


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
    built = [
        PIECE_NAMES[piece] if count == 1 else f"{count} {_PLURALS.get(piece, f'{piece}s')}"
        for piece, count in pieces.items()
    ]
    if len(built) > 2:
        built = [f"{pieces.total()} pieces"]
    name = who(narrator, events[0]["seat"])
    sentences = {
        f"{name} built {listed(built)}.": built,
        f"{name} claimed {_islands(narrator, claimed)}.": claimed,
        f"{name} sailed to {_islands(narrator, reached)}.": reached and not claimed,
        f"{name} made {counted(upgrades, 'upgrade')}.": upgrades,
    }
    return " ".join(list(filter(sentences.get, sentences))[:2])


def _islands(narrator: Narrator, islands: Sequence[str]) -> str:
    names = [_island(narrator, island) for island in dict.fromkeys(islands)]
    return listed(names) if len(names) < 3 else f"{len(names)} islands"


def _island(narrator: Narrator, island: str) -> str:
    return shortened(isolated(narrator.board.islands[island].name), _LONGEST_NAME)
