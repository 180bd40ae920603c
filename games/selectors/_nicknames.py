"""A name for a game that has no title, so that several against one person can be told apart."""

from zlib import crc32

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
    """Its title, or else two words that follow from its id."""
    rest, first = divmod(crc32(game.pk.encode()), len(_FIRSTS))
    return game.title or f"{_FIRSTS[first]} {_SECONDS[rest % len(_SECONDS)]}"
