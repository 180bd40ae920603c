"""Names a game that has no title, so that several against one person can be told apart."""

from itertools import islice
from zlib import crc32

from django.db.models import Q, QuerySet

from games.models import Game
from languages.current import available, cache_by_language, using
from languages.messages import Message

# A change to either list renames every game.
_ADJECTIVES = (
    Message("Bold"), Message("Brave"), Message("Bright"), Message("Calm"),
    Message("Clever"), Message("Coral"), Message("Crafty"), Message("Curious"),
    Message("Daring"), Message("Distant"), Message("Drifting"), Message("Dusky"),
    Message("Eager"), Message("Early"), Message("Fabled"), Message("Foggy"),
    Message("Frosty"), Message("Gallant"), Message("Gentle"), Message("Hardy"),
    Message("Hasty"), Message("Humble"), Message("Jolly"), Message("Keen"),
    Message("Lively"), Message("Lofty"), Message("Loyal"), Message("Lucky"),
    Message("Merry"), Message("Mighty"), Message("Misty"), Message("Nimble"),
    Message("Noble"), Message("Patient"), Message("Plucky"), Message("Proud"),
    Message("Quiet"), Message("Restless"), Message("Roving"), Message("Royal"),
    Message("Rusty"), Message("Salty"), Message("Sleepy"), Message("Sly"),
    Message("Steady"), Message("Stormy"), Message("Sunny"), Message("Wily"),
)  # fmt: skip
_NOUNS = (
    Message("Albatross"), Message("Anchor"), Message("Barnacle"), Message("Beacon"),
    Message("Clipper"), Message("Comet"), Message("Compass"), Message("Conch"),
    Message("Crab"), Message("Cutlass"), Message("Dolphin"), Message("Eel"),
    Message("Falcon"), Message("Galleon"), Message("Gannet"), Message("Gull"),
    Message("Heron"), Message("Herring"), Message("Kraken"), Message("Lagoon"),
    Message("Lantern"), Message("Limpet"), Message("Lobster"), Message("Mackerel"),
    Message("Marlin"), Message("Mermaid"), Message("Narwhal"), Message("Octopus"),
    Message("Orca"), Message("Osprey"), Message("Otter"), Message("Oyster"),
    Message("Parrot"), Message("Pelican"), Message("Penguin"), Message("Petrel"),
    Message("Puffin"), Message("Rudder"), Message("Schooner"), Message("Seahorse"),
    Message("Sextant"), Message("Shark"), Message("Squid"), Message("Starfish"),
    Message("Tern"), Message("Turtle"), Message("Walrus"), Message("Whale"),
)  # fmt: skip
_NAMES = len(_ADJECTIVES) * len(_NOUNS)


def name_of(game: Game) -> str:
    """Gives the game's title, or else two words that follow from its id."""
    return game.display_title or _nickname(_number_of(game.pk))


def games_called(words: str, most: int) -> QuerySet[Game]:
    """Finds the newest games whose title holds these words, or that they name in any language."""
    newest, ids = Game.objects.order_by("-created_at"), []
    if numbers := _numbers_called(" ".join(words.casefold().split())):
        # A name isn't stored, so this reads through the ids.
        untitled = newest.filter(title="").values_list("pk", flat=True)
        ids = list(islice((pk for pk in untitled if _number_of(pk) in numbers), most))
    return newest.filter(Q(title__icontains=words) | Q(pk__in=ids)).select_related("creator")[:most]


def _number_of(game_id: str) -> int:
    return crc32(game_id.encode()) % _NAMES


def _numbers_called(words: str) -> set[int]:
    numbers = set()
    for code in available():
        with using(code):
            for first, adjective in enumerate(_ADJECTIVES):
                if str(adjective).casefold() in words:
                    with_it = range(first, _NAMES, len(_ADJECTIVES))
                    numbers |= {each for each in with_it if _nickname(each).casefold() == words}
    return numbers


@cache_by_language(maxsize=1024)
def _nickname(number: int) -> str:
    noun, adjective = divmod(number, len(_ADJECTIVES))
    first, second = _ADJECTIVES[adjective], _NOUNS[noun]
    # Translators: A game's name, as in "Bold Otter". Give all of this file's nouns one gender.
    name = Message("{adjective} {noun}", context="name of a game", adjective=first, noun=second)
    return name.as_name()
