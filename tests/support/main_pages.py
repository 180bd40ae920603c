"""A site with one of everything, and the addresses at which Ada sees it."""

from unittest import mock

from games.editions.trial import queue as trials
from games.engine.actions import Attack, BeginCombat, Build, EndTurn, Roll
from games.engine.cards import cards
from games.lessons.syllabus import lessons
from games.lobby import invitations, seating
from games.maps import built_in_maps
from games.models.setup import Setup
from games.play import chat, offers
from tests.support import games, scenes
from tests.support.clubs import browser_of, club_of, played_in
from tests.support.editions import RULES, edition_of
from tests.support.games import act, load_dice
from tests.support.pseudo_languages import latin_words
from tests.support.reviews import reviewed
from tests.support.tournaments import open_tournament, started_tournament

PEOPLE = ("Ada", "Bo", "Cyrus", "Dimitra")
FOR_VISITORS = {
    "front": "/",
    "sign-in": "/accounts/login/",
    "sign-up": "/accounts/signup/",
    "first game": "/games/new/",
}
_TYPED = "Ahoy We play at lunch Tides Spring Strait Haven Millbay Crag olga"
_NOT_TRANSLATED = "Domination UTC"


def names():
    """The words that are the same in every language."""
    boards = [*built_in_maps().values(), *(each.start.board for each in lessons())]
    islands = [island.name for board in boards for island in board.islands.values()]
    return latin_words(" ".join([*PEOPLE, *islands, _TYPED, _NOT_TRANSLATED]))


def main_pages():
    """Gives Ada, and each page's address by its name."""
    club, *people = club_of(*PEOPLE, name="Tides")
    ada, bo = people[:2]
    played_in(club, ada, bo)
    edition = f"/editions/{edition_of(ada).pk}/"
    with mock.patch.object(trials, "GAMES", 2):
        browser_of(ada).post(f"{edition}trial/")
        while trials.work_on_trials():
            pass
    pages = {
        **_before_a_game(ada, bo),
        **_in_a_game(people),
        **_after_a_game(ada, bo),
        "settings": "/accounts/settings/",
        "rules": "/rules/",
        "help": "/help/",
        "help on turns": "/help/turns/",
        "lessons": "/learn/",
        "lesson": "/learn/armies/",
        "club": club.get_absolute_url(),
        "open tournament": open_tournament([bo]).get_absolute_url(),
        "tournament": started_tournament(people[:3]).get_absolute_url(),
        "workshop": "/editions/",
        "edition": edition,
        "trial": f"{edition}trial/",
        "editor": f"{edition}draw/",
    }
    return ada, pages


def _address(table):
    return f"/games/{table.game.pk}/"


def _before_a_game(ada, bo):
    hers = seating.create_game(ada, Setup(seats=4, bots=("easy",), rules=RULES))
    his = seating.create_game(bo, Setup())
    invitations.invite(his.game.pk, bo, ada.username)
    seating.create_game(bo, Setup(seats=3))
    return {
        "new game": "/games/new/",
        "waiting room": _address(hers),
        "invitation": _address(his),
        "my games": "/games/",
        "open games": "/games/open/",
    }


def _in_a_game(people):
    two, bo = people[:2], people[1]
    wild = games.past_setup(users=two)
    load_dice(wild, 6)
    battle = scenes.frontier(users=two)
    load_dice(battle, 1, 6)
    waiting = act(scenes.frontier(users=two), Build("boat", "frosthold"), EndTurn())
    crowded = scenes.crowded(users=people)
    offers.make(crowded.game.pk, bo, cards(ore=1), cards(wood=1))
    chat.say(crowded.game.pk, bo, "Ahoy")
    building = _address(crowded)
    built = act(scenes.frontier(users=two), Build("boat", "frosthold"))
    sheets = ("army", "bank", "end", "offer", "resign", "sail")
    return {
        "castles": _address(games.start_game(users=two)) + "?island=frosthold",
        "income": _address(games.past_setup(users=two)),
        "wild roll": _address(act(wild, Roll())),
        "building": building,
        "undo": _address(built),
        "own island": f"{building}?island=ironpeak",
        "rival's island": f"{building}?island=cinder",
        **{f"sheet {sheet}": f"{building}?show={sheet}" for sheet in sheets},
        "chat": f"{building}#chat",
        "battle": _address(act(battle, BeginCombat(), Attack("heartstone", "cinder", 1))),
        "waiting": _address(waiting),
        "plan": _address(waiting) + "?show=plan",
        "planned island": _address(waiting) + "?show=plan&island=frosthold",
    }


def _after_a_game(ada, bo):
    game = _address(games.recorded_game("two-players-elimination", users=[ada, bo]))
    reviewed(browser_of(ada), f"{game}review/")
    return {
        "finished": game,
        "history": "/history/",
        "replay": f"{game}replay/?step=60",
        "log": f"{game}log/",
        "review": f"{game}review/",
        "profile": "/players/Ada/",
        "ladder": "/ladder/",
    }
