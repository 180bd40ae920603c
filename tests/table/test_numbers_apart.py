"""Two figures never stand side by side, even where a name ends in one."""

import re
from html import unescape

import pytest

from games.drawing.words import map_in_words
from games.engine import records
from games.narration import Narrator, describe_armies
from games.store.table import numbered_names
from tests.support.games import make_user, past_setup, sample_record

RUN_TOGETHER = re.compile(r"\d +[+−]?\d")
NAMES = [f"Easy bot {number}" for number in range(1, 5)]


@pytest.mark.parametrize("name", ["every-action", "four-players-elimination"])
@pytest.mark.parametrize("reader", [None, 0])
def test_in_any_sentence_of_a_game(name, reader):
    record = sample_record(name)
    narrator = Narrator(record.start.board, NAMES, reader)
    steps = list(records.replay(record))
    said = [each for step in steps for each in narrator.sentences(step.events)]
    said += [unescape(map_in_words(step.state, NAMES)) for step in steps[::20]]
    assert any(" to Easy bot" in each for each in said)
    assert [each for each in said if RUN_TOGETHER.search(each)] == []


def test_in_a_count_of_armies():
    assert describe_armies([0] * 3 + [1] * 3) == "3 armies and three +1 armies"
    assert describe_armies([2] * 14) == "14 armies at +2"


def test_in_an_offer(at):
    table = past_setup(users=[make_user("red"), make_user("agent7")])
    page = at(table, 0).post("offer/", to=1, give_wood=1, get_ore=1)
    assert "You offer 1 wood to agent7 for 1 ore." in page


def test_in_names_that_are_alike():
    assert numbered_names(["Bo", "Bo", "Al 2", "Al 2"]) == ["Bo 1", "Bo 2", "Al 2 (1)", "Al 2 (2)"]
