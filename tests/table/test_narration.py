import pytest

from games.engine import records
from games.engine.setup import new_game
from games.engine.state import Holding
from games.maps import built_in_maps
from games.narration import Narrator, describe_armies
from tests.support.games import sample_record

BOARD = built_in_maps()["known-world"]
NAMES = ["Ada", "Bo"]
BATTLE = {
    "kind": "attacked",
    "seat": 0,
    "defender": 1,
    "source": "heartstone",
    "target": "cinder",
    "army": 1,
    "against": "village",
    "bonus": -2,
    "dice": [2, 6],
    "chances": 33,
    "won": False,
}


def told(*events, reader=None, mover="player"):
    return Narrator(BOARD, NAMES, reader).sentences(events, mover)


@pytest.mark.parametrize(
    ("reader", "opening"),
    [(None, "Ada attacked Bo"), (0, "You attacked Bo"), (1, "Ada attacked you")],
)
def test_a_battle_shows_its_sums_to_each_reader(reader, opening):
    ending = (
        "on Cinder from Heartstone and lost an army. The score was 2\xa0+\xa01 against 6\xa0−\xa02."
    )
    assert told(BATTLE, reader=reader) == [f"{opening} {ending}"]


def test_a_tied_battle_says_why_the_attacker_won():
    [sentence] = told(BATTLE | {"dice": [2, 5], "won": True})
    assert sentence.endswith("against 5\xa0−\xa02. A tie goes to the attacker.")


def test_a_battle_against_boats_has_no_sums():
    [sentence] = told(BATTLE | {"against": "boats", "dice": [], "won": True})
    assert sentence.endswith("and won. Only boats were there.")


def test_a_roll_gathers_each_players_pay():
    def paid(seat, island, count):
        return {"kind": "paid", "seat": seat, "island": island, "resource": "ore", "count": count}

    roll = {"kind": "rolled", "seat": 0, "die": 1, "card": "wood"}
    assert told(roll, paid(1, "anvil", 1), paid(1, "lodestone", 1), reader=1) == [
        "Ada rolled 1 and took 1 wood. Anvil and Lodestone paid you 2 ore."
    ]


@pytest.mark.parametrize(
    ("mover", "note"),
    [
        ("player", ""),
        ("bot", ""),
        ("standing_order", " (standing order)"),
        ("stand_in", " (stand-in)"),
        ("clock", " (out of time)"),
    ],
)
def test_it_says_who_moved_for_the_seat(mover, note):
    assert told({"kind": "turn_ended", "seat": 0}, mover=mover) == [f"Ada ended the turn.{note}"]


@pytest.mark.parametrize("name", ["four-players-elimination", "three-players-with-resignation"])
def test_every_action_of_a_game_gets_a_sentence(name):
    record = sample_record(name)
    narrator = Narrator(record.start.board, record.players)
    sentences = [narrator.sentences(step.events) for step in records.replay(record)]
    assert all(each and each[0].endswith(".") for each in sentences)
    assert sentences[-1][-1].endswith("won as the only player left.")


def test_armies_are_counted_by_level():
    assert describe_armies([0, 0, 1, 2]) == "2 armies, a +1 army and a +2 army"


def test_only_a_threat_to_the_castle_is_castle_danger():
    state = new_game(BOARD, 2)._replace(phase="income", seat=0).with_hand(1, (0,) * 5)
    raider = Holding(1, base="village", boats=1, armies=(2,))
    state = state.with_holdings({"frosthold": Holding(0, castle=True), "anvil": raider})
    state = state.with_holdings({"kilnrock": Holding(0, base="city")})
    narrator = Narrator(BOARD, NAMES, 0)
    assert narrator.castle_danger(state) is None
    assert narrator.castle_danger(state.with_holdings({"redcliff": raider})) == (
        "Bo could take your castle on Frosthold, with a 47% chance."
    )
