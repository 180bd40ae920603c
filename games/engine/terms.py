"""The words for resources, pieces, rounds and bots, in the current language."""

from collections.abc import Iterable, Mapping
from typing import Any

from languages.formats import listed
from languages.messages import Message, t

_RESOURCES = {
    "wood": Message("wood"),
    "brick": Message("brick"),
    "wheat": Message("wheat"),
    "wool": Message("wool"),
    "ore": Message("ore"),
}
_PIECES = {
    "boat": Message("boat"),
    "village": Message("village"),
    "city": Message("city"),
    "army": Message("army"),
    "defense": Message("defense"),
    "castle": Message("castle"),
    "upgrade": Message("upgrade"),
}
_ONE = {
    "boat": Message("a boat"),
    "village": Message("a village"),
    "city": Message("a city"),
    "army": Message("an army"),
    "defense": Message("a defense"),
    "castle": Message("a castle"),
    "upgrade": Message("an upgrade"),
}
_COUNTED = {
    "wood": Message("{count} wood", "{count} wood"),
    "brick": Message("{count} brick", "{count} brick"),
    "wheat": Message("{count} wheat", "{count} wheat"),
    "wool": Message("{count} wool", "{count} wool"),
    "ore": Message("{count} ore", "{count} ore"),
    "boat": Message("{count} boat", "{count} boats"),
    "village": Message("{count} village", "{count} villages"),
    "city": Message("{count} city", "{count} cities"),
    "army": Message("{count} army", "{count} armies"),
    "defense": Message("{count} defense", "{count} defenses"),
    "castle": Message("{count} castle", "{count} castles"),
    "upgrade": Message("{count} upgrade", "{count} upgrades"),
}
_BOTS = {
    "easy": Message("Easy bot"),
    "normal": Message("Normal bot"),
    "hard": Message("Hard bot"),
}
_LEVELS = {
    "easy": Message("Easy", context="level of a bot"),
    "normal": Message("Normal", context="level of a bot"),
    "hard": Message("Hard", context="level of a bot"),
}


def term(thing: str) -> str:
    """As in "wood" and "boat"."""
    return str(term_phrase(thing))


def term_phrase(thing: str) -> Message:
    """`term`, for a message that is worded later."""
    return _RESOURCES.get(thing) or _PIECES[thing]


def one(piece: str) -> str:
    """As in "a boat"."""
    return str(_ONE[piece])


def counted(count: int, thing: str) -> str:
    """As in "2 wood" and "1 boat"."""
    return _COUNTED[thing].filled(count=count)


def counted_phrase(count: int, thing: str) -> Message:
    """`counted`, for a message that is worded later."""
    return _COUNTED[thing].with_values(count=count)


def all_counted(counts: Mapping[Any, int]) -> str:
    """As in "2 wood and 1 ore"."""
    return listed(counted(count, thing) for thing, count in counts.items())


def how_many(thing: str, count: int) -> str:
    """As in "an army" and "2 boats"."""
    return one(thing) if count == 1 else counted(count, thing)


def all_of(pieces: Iterable[Iterable[Any]]) -> str:
    """As in "an army and 2 boats"."""
    return listed(how_many(*each) for each in pieces)


def round_name(number: int, limit: int | None = None) -> str:
    if not number:
        # Translators: The part of a game in which the castles are placed.
        return t("Setup")
    if limit:
        return t("Round {round} of {last_round}", round=number, last_round=limit)
    return t("Round {round}", round=number)


def bot_name(level: str) -> str:
    """As in "Easy bot"."""
    return _BOTS[level].as_name() if level in _BOTS else level


def level_name(level: str) -> str:
    """As in "Easy"."""
    return str(_LEVELS[level])
