"""The log, the map's words, the rules and the lessons follow their reader's language."""

import pytest

from games.drawing import captions
from games.drawing.board import draw_board
from games.drawing.marks import Arrow, Marks
from games.drawing.rulebook import midgame
from games.drawing.tags import cards as price_in_icons
from games.drawing.words import describe_holding, map_in_words
from games.engine.cards import cards
from games.engine.state import Holding
from games.narration import Narrator
from languages.speaking import speaking
from tests.support.words import words_in
from tests.table.test_narration import BATTLE, BOARD

NAMES = ["Ada", "Bo", "Cy", "Di"]
MARKUP = '"><i>'
GERMAN = {
    "You attacked {defender} on {target} from {source} and lost an army.": (
        "Du hast {defender} auf {target} angegriffen."
    ),
    "{name} attacked {defender} on {target} from {source} and lost an army.": (
        "{name} hat {defender} auf {target} angegriffen."
    ),
    "{name} attacked you on {target} from {source} and lost an army.": (
        "{name} hat dich auf {target} angegriffen."
    ),
    ("{islands} paid you {cards}.", "{islands} paid you {cards}."): (
        "{islands} bringt dir {cards}.",
        "{islands} bringen dir {cards}.",
    ),
    ("{count} ore", "{count} ore"): ("{count} Erz", "{count} Erz"),
    ("Earlier, you and {names} made {moves}.", "Earlier, you, {names} made {moves}."): (
        "Du und {names}, ihr habt {moves} gemacht.",
        "Du, {names}, ihr habt {moves} gemacht.",
    ),
    ("{count} move", "{count} moves"): ("{count} Aktion", "{count} Aktionen"),
    "a boat": "ein Boot",
    "Owned by {name}: {pieces}": f"Gehört {{name}}{MARKUP}: {{pieces}}",
    "Claimed by you: {pieces}": "Von dir besetzt: {pieces}",
    "Map: {name}": f"Spielplan{MARKUP}: {{name}}",
    "island|taken": f"erobert{MARKUP}",
    "wool": "Wolle",
    "Red lands.": "Rot landet.",
    "It is a tie, so Red lands.": "Rot landet.",
    "Boat and village": "Boot und Dorf",
}

pytestmark = pytest.mark.usefixtures("german")


@pytest.mark.parametrize(
    ("reader", "opening"), [(None, "Ada hat Bo"), (0, "Du hast Bo"), (1, "Ada hat dich")]
)
def test_each_side_of_a_battle_has_its_own_sentence(reader, opening):
    with speaking("de"):
        [told] = Narrator(BOARD, NAMES, reader).sentences([BATTLE])
    assert told.startswith(f"{opening} auf Cinder angegriffen. ")


@pytest.mark.parametrize(
    ("islands", "ending"),
    [
        (["anvil"], "Anvil bringt dir 1 Erz."),
        (["anvil", "lodestone"], "Anvil und Lodestone bringen dir 2 Erz."),
    ],
)
def test_a_verb_follows_the_number_of_islands(islands, ending):
    roll = {"kind": "rolled", "seat": 0, "die": 1, "card": "wood"}
    paid = {"kind": "paid", "seat": 1, "resource": "ore", "count": 1}
    events = [roll, *(paid | {"island": island} for island in islands)]
    with speaking("de"):
        assert Narrator(BOARD, NAMES, 1).sentences(events)[0].endswith(ending)


def test_a_name_with_braces_is_not_filled_in():
    [told] = Narrator(BOARD, ["{target}", "{name}"]).sentences([BATTLE])
    assert told.startswith("{target} attacked {name} on Cinder")


def test_the_reader_is_never_a_name_in_a_list():
    with speaking("de"):
        caption = captions.earlier([(0, 0, 2), (1, 0, 1)], Narrator(BOARD, NAMES, 1))
        own = describe_holding(Holding(1, boats=1), None)
    assert caption == "Du und Ada, ihr habt 3 Aktionen gemacht."
    assert own == "Von dir besetzt: ein Boot"
    of_three = captions.earlier(
        [(0, 0, 1), (1, 0, 1), (2, 0, 1)], Narrator(BOARD, ["A", "B", "C"], 1)
    )
    assert of_three == "Earlier, you, A and C made 3 moves."


@pytest.mark.parametrize("draw", [draw_board, map_in_words])
def test_a_cached_map_is_in_each_readers_language(draw):
    state = midgame().state
    english = draw(state, NAMES)
    with speaking("de"):
        german = draw(state, NAMES)
    assert "Gehört Ada" in german
    assert "Owned by" not in german
    assert MARKUP not in german
    assert draw(state, NAMES) == english


def test_an_arrows_word_is_text():
    with speaking("de"):
        drawn = draw_board(BOARD, marks=Marks(arrows=[Arrow("heartstone", "cinder", "won", 0)]))
    assert "erobert&quot;&gt;&lt;i&gt;</text>" in drawn


def test_a_cached_price_is_read_aloud_in_each_language():
    assert 'aria-label="2 ore"' in price_in_icons(cards(ore=2))
    with speaking("de"):
        assert 'aria-label="2 Erz"' in price_in_icons(cards(ore=2))


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/rules/", "Rot landet."),
        ("/rules/", "4: Wolle"),
        ("/learn/", "Boot und Dorf"),
        ("/learn/boat-and-village/", "Boot und Dorf"),
    ],
)
def test_cached_rules_and_lessons_are_in_each_readers_language(client, path, words):
    pages = [client.get(path, headers={"Accept-Language": code}) for code in ("en", "de", "en")]
    assert [words in words_in(page.text) for page in pages] == [False, True, False]


@pytest.mark.django_db
def test_the_help_says_who_translated_and_where_to_send_a_correction(client):
    page = client.get("/help/account/").text
    answer = words_in(page.partition('<section id="language">')[2].partition("</section>")[0])
    assert "no native speaker has reviewed them" in answer
    assert "to whoever runs this site" in answer
