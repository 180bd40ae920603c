"""Events in the few words that fit on the map, in the reader's own terms."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from accounts.text_direction import isolated, shortened
from games.engine.actions import PieceKind
from games.engine.building import PIECE_NAMES
from games.engine.cards import RESOURCES, listed
from games.engine.events import Attacked, Event
from games.narration import Narrator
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
    place = _island(narrator, battle["target"])
    if battle["against"] == "castle":
        place = f"{_of(narrator, defender)} castle"
    elif defender == narrator.reader:
        place = f"you on {place}"
    return f"{who(narrator, seat)} attack{'s' * (seat != narrator.reader)} {place}"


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
    """One seat's events, by their counts. Battles imply voyages, and any move implies a roll."""
    seat, kinds = events[0]["seat"], Counter(event["kind"] for event in events)
    won = [each for each in events if each["kind"] == "attacked" and each["won"]]
    from_reader = [each["target"] for each in won if each["defender"] == narrator.reader]
    names = [_island(narrator, island) for island in from_reader]
    taken = listed(names) if len(names) < 3 else f"{len(names)} islands"
    others = len(won) - len(names)
    phrases = {
        "placed a castle": kinds["castle_placed"],
        f"built {counted(kinds['built'], 'piece')}": kinds["built"],
        f"made {counted(kinds['upgraded'], 'upgrade')}": kinds["upgraded"],
        "sailed": kinds["sailed"] and not kinds["attacked"],
        f"took {taken} from you": len(names),
        f"won {counted(others, 'other battle' if names else 'battle')}": others,
        f"lost {counted(kinds['attacked'] - len(won), 'battle')}": kinds["attacked"] - len(won),
        "went out of the game": kinds["eliminated"] + kinds["resigned"],
    }
    lesser = ["traded cards" if kinds["traded"] else "rolled for cards"]
    told = [phrase for phrase in phrases if phrases[phrase]]
    return f"{who(narrator, seat)} {listed(told or lesser)}."


def earlier(counts: Sequence[tuple[int, int, int]], narrator: Narrator) -> str:
    """Sums up earlier moves. Each of `counts` is a seat, its battles and its other moves."""
    seats, battles, moves = zip(*counts, strict=True)
    names = listed(["you" if seat == narrator.reader else who(narrator, seat) for seat in seats])
    phrases = [f"fought {counted(sum(battles), 'battle')}"] * any(battles)
    phrases += [f"made {counted(sum(moves), 'other move' if phrases else 'move')}"] * any(moves)
    return f"Earlier, {names} {listed(phrases)}."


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
    phrase = f"rolled {listed(dice)}" if dice else "took a card"
    if got and seat == narrator.reader:
        return f"You {f'{phrase} and ' if dice else ''}got {got}."
    return f"{who(narrator, seat)} {phrase}.{f' You got {got}.' if got else ''}"


def work(events: Sequence[Event], narrator: Narrator) -> str:
    """What one seat built and where it sailed, as one sentence."""
    pieces: Counter[PieceKind] = Counter()
    claimed, reached, upgrades = [], [], 0
    for event in events:
        match event["kind"]:
            case "built":
                pieces[event["piece"]] += 1
            case "upgraded":
                upgrades += 1
            case "sailed":
                reached.append(_island(narrator, event["target"]))
                claimed += reached[-1:] * event["claimed"]
    built = [
        PIECE_NAMES[piece] if count == 1 else f"{count} {_PLURALS.get(piece, f'{piece}s')}"
        for piece, count in pieces.items()
    ]
    if len(built) > 2:
        built = [f"{pieces.total()} pieces"]
    phrases = [f"built {listed(built)}"] if built else []
    if places := list(dict.fromkeys(claimed or reached)):
        where = listed(places) if len(places) < 3 else f"{len(places)} islands"
        phrases.append(f"{'claimed' if claimed else 'sailed to'} {where}")
    if upgrades and len(phrases) < 2:  # a third phrase wouldn't be read in the time
        phrases.append("upgraded an army" if upgrades == 1 else f"made {upgrades} upgrades")
    joint = ", and " if " and " in "".join(phrases) else " and "
    return f"{who(narrator, events[0]['seat'])} {joint.join(phrases)}."


def _of(narrator: Narrator, seat: int) -> str:
    return "your" if seat == narrator.reader else whose(narrator, seat)


def _island(narrator: Narrator, island: str) -> str:
    return shortened(isolated(narrator.board.islands[island].name), _LONGEST_NAME)
