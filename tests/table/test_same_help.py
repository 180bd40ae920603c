"""Nobody at a table has help that the others lack, and people who play people see no chances."""

import re
import sys
from unittest import mock

import pytest
from django.urls import get_resolver

from games.bots import chances
from games.engine.cards import cards
from games.engine.rules import Costs, Rules
from games.players import tokens
from games.table.focus import SHEETS
from tests.support.games import arrange
from tests.support.scenes import frontier

RULES = {"rated": Rules(), "unrated": Rules(Costs(boat=cards(wood=2)))}


@pytest.fixture
def asked():
    """Each call for chances to win, under whatever name a module imported the function."""
    get_resolver().check()  # imports the views
    real = chances.chances
    spy = mock.Mock(wraps=real)
    with pytest.MonkeyPatch.context() as patch:
        for name, module in list(sys.modules.items()):
            for key, value in list(vars(module).items()) if name.startswith("games.") else ():
                if value is real:
                    patch.setattr(module, key, spy)
        yield spy


def at_the_turns_end(rules):
    """Nothing is left to buy or attack, which is when a suggestion can tell the chance."""
    return arrange(frontier(cards(), rules=rules), {"cinder": None})


def addresses(game_id, patterns=None, prefix="/"):
    """Of every page and API route that takes a game and nothing else."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from addresses(game_id, each.url_patterns, route)
        elif re.findall(r"<(?:\w+:)?(\w+)>", route) == ["game_id"]:
            yield re.sub("<.*>", game_id, route)


@pytest.mark.parametrize("kind", RULES)
def test_no_page_or_api_route_gives_chances_while_people_play(at, asked, kind):
    table = at_the_turns_end(RULES[kind])
    assert table.game.rated == (kind == "rated")
    page = f"/games/{table.game.pk}/"
    urls = [*addresses(table.game.pk), *(f"{page}?show={sheet}" for sheet in SHEETS)]
    for who in (0, 1, None):
        client, headers = at(table, who).client, {}
        if who is not None:
            key = tokens.make_token(table.players[who].user, "test")
            headers = {"Authorization": f"Bearer {key}"}
        answers = {url: client.get(url, headers=headers) for url in urls}
        read = {url: each for url, each in answers.items() if each.status_code == 200}
        assert who is None or (page in read and any("/api/" in url for url in read))
        for url, answer in read.items():
            assert not re.search(rb"chances?[ _]to[ _]win", answer.getvalue(), re.I), url
    asked.assert_not_called()


def test_the_spy_hears_a_game_against_a_bot(at, asked):
    table = at_the_turns_end(RULES["unrated"])
    table.game.players.filter(seat=1).update(user=None, bot="easy")
    assert "chance to win" in at(table, 0).get(show="suggestion")
    asked.assert_called_once()


@pytest.mark.parametrize("kind", RULES)
def test_every_seat_has_the_same_help(at, kind):
    table = frontier(cards(), rules=RULES[kind])
    for seat in (0, 1):
        islands = {
            island: held._replace(seat=1 - held.seat) if seat else held
            for island, held in table.state.islands.items()
        }
        arrange(table, islands, {seat: (2, 2, 2, 2, 2), 1 - seat: cards()}, seat=seat)
        player = at(table, seat)
        assert "Hint: You can attack Cinder" in player.get()
        assert ("Do that" in player.get(show="suggestion")) == (kind == "unrated")
        assert "Do that" not in at(table, 1 - seat).get(show="suggestion")
