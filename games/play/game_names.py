"""Names a game that has no title, so that several against one person can be told apart."""

from itertools import islice
from zlib import crc32

from django.db.models import Q, QuerySet

from games.models import Game

# A change to either list renames every game.
_FIRST = """
    Bold Brave Bright Calm Clever Coral Crafty Curious Daring Distant Drifting Dusky Eager Early
    Fabled Foggy Frosty Gallant Gentle Hardy Hasty Humble Jolly Keen Lively Lofty Loyal Lucky
    Merry Mighty Misty Nimble Noble Patient Plucky Proud Quiet Restless Roving Royal Rusty Salty
    Sleepy Sly Steady Stormy Sunny Wily
"""
_SECOND = """
    Albatross Anchor Barnacle Beacon Clipper Comet Compass Conch Crab Cutlass Dolphin Eel Falcon
    Galleon Gannet Gull Heron Herring Kraken Lagoon Lantern Limpet Lobster Mackerel Marlin Mermaid
    Narwhal Octopus Orca Osprey Otter Oyster Parrot Pelican Penguin Petrel Puffin Rudder Schooner
    Seahorse Sextant Shark Squid Starfish Tern Turtle Walrus Whale
"""
_FIRSTS, _SECONDS = _FIRST.split(), _SECOND.split()


def name_of(game: Game) -> str:
    """Gives the game's title, or else two words that follow from its id."""
    return game.display_title or _nickname(game.pk)


def games_called(words: str, most: int) -> QuerySet[Game]:
    """Finds the newest games whose title holds these words, or whose two words they are."""
    newest = Game.objects.order_by("-created_at")
    first, _, second = (nickname := " ".join(words.title().split())).partition(" ")
    ids = []
    if first in _FIRSTS and second in _SECONDS:  # It isn't stored, so this reads through the ids.
        untitled = newest.filter(title="").values_list("pk", flat=True)
        ids = list(islice((pk for pk in untitled if _nickname(pk) == nickname), most))
    return newest.filter(Q(title__icontains=words) | Q(pk__in=ids)).select_related("creator")[:most]


def _nickname(game_id: str) -> str:
    rest, first = divmod(crc32(game_id.encode()), len(_FIRSTS))
    return f"{_FIRSTS[first]} {_SECONDS[rest % len(_SECONDS)]}"
