"""No long goodbye: a beaten bot offers to concede, and whoever is out is told their place."""

import pytest

from games.bots.conceding import is_hopeless
from games.engine.actions import EndTurn, PlaceCastle, Resign, Roll
from games.engine.cards import NO_CARDS
from games.engine.state import Holding
from games.history.records import read_ending, record_of
from games.lobby.lists import my_games
from games.models import Actor, Player
from games.narration import GAVE_UP
from games.play import moves, votes
from games.store.locking import locked
from tests.support.games import (
    act,
    all_have_played,
    arrange,
    fresh,
    log_of,
    past_setup,
    refused,
    start_game,
)
from tests.support.mail import delivered, without_mail_so_far

OFFER = "Normal bot is far behind, and offers to give up."
CITIES = ("pinereach", "northfold", "redcliff", "ironpeak", "heartstone", "westlea")


def beaten(seats=2):
    """The bot, on seat 0, has only its castle, and red has six cities."""
    table = start_game(seats, bots=("normal",))
    with locked(table.game.pk) as table:
        while table.state.phase == "setup":
            site = {0: "sunspire", 1: "frosthold", 2: "duskgate"}[table.game.seat]
            moves.perform(table, table.mover, PlaceCastle(site), Actor.PLAYER)
    cities = dict.fromkeys(CITIES, Holding(1, base="city"))
    return bot_passes(arrange(all_have_played(table), cities, {0: NO_CARDS}))


def bot_passes(table):
    table = arrange(table, phase="building", seat=0)
    with locked(table.game.pk) as table:
        moves.perform(table, table.players[0], EndTurn(), Actor.BOT)
    return table


@pytest.mark.parametrize("htmx", [True, False])
def test_accepting_wins_the_game(at, htmx):
    table = beaten()
    red = at(table, 1)
    assert OFFER in red.get()
    assert OFFER not in at(table, None).get()
    assert "You won" in red.post("option/", htmx, follow=True, option="concession_0")
    assert log_of(table)[-1] == (0, "resign", "bot")
    assert "Normal bot gave up." in red.get()
    assert "resigned" not in red.get()
    record = record_of(fresh(table))
    assert read_ending(record, record["actions"], 2, 1)["exits"] == [GAVE_UP, ""]
    assert fresh(table).players[1].outcome == "won"
    assert "The game is over." in red.post("option/", option="concession_0")


def test_whoever_plays_on_is_not_asked_again_but_can_still_accept(at):
    table = beaten()
    red = at(table, 1)
    assert OFFER not in red.post("option/", option="no_concession_0")
    bot_passes(table)
    assert OFFER not in red.get()
    assert "Let Normal bot give up" in red.get()
    assert "You won" in red.post("option/", option="concession_0")


def test_it_takes_every_person(at):
    table = beaten(3)
    assert f"{OFFER} Every player must agree." in at(table, 1).get()
    assert OFFER not in at(table, 1).post("option/", option="concession_0")
    assert fresh(table).players[0].is_in
    assert OFFER in at(table, 2).get()
    at(table, 2).post("option/", option="concession_0")
    assert fresh(table).state.out == (0,)
    assert "give up" not in at(table, 1).get()


def test_it_is_asked_again_when_the_last_to_hold_out_leaves(at):
    table = beaten(3)
    at(table, 1).post("option/", option="concession_0")
    at(table, 2).post("option/", option="no_concession_0")
    at(table, 2).move(Resign())
    assert OFFER in at(table, 1).get()


def test_a_bot_that_recovers_takes_its_offer_back(db):
    table = beaten(3)
    red = table.players[1].user
    votes.answer_concession(table.game.pk, red, 0, True)
    table = bot_passes(arrange(table, dict.fromkeys(CITIES)))
    assert fresh(table).players[1].concession_answers == {}
    for seat in (0, 2, 3):
        with refused("no longer offers"):
            votes.answer_concession(table.game.pk, red, seat, True)


def test_a_shot_at_a_castle_is_hope(db):
    state = beaten().state.with_holdings({"cinder": Holding(1, base="city")})
    state = state.with_hand(1, (9, 9, 9, 9, 9))
    raider = {"pinereach": Holding(0, base="village", boats=1, armies=(0,))}
    assert is_hopeless(state, 0)
    assert not is_hopeless(state.with_holdings(raider), 0)


def test_whoever_is_out_is_told_their_place_and_has_nothing_to_do(at):
    table = past_setup(4)
    assert "You are placed 4th of 4" in at(table, 2).move(Resign())
    assert "You are placed 3rd of 4" in at(table, 3).move(Resign())
    gold = table.players[2].user
    mine = my_games(gold)
    assert (mine.running, [each.my_place for each in mine.out]) == ([], ["4th of 4"])
    assert "You are placed 4th of 4" in at(table, 2).client.get("/games/").text
    assert [each.place for each in act(table, Resign()).players] == [2, 1, 4, 3]


def test_the_place_is_open_while_someone_taken_over_may_come_back(at):
    table = past_setup(4)
    Player.objects.filter(game=table.game, seat=1).update(
        stood_in=True, deserted=True, left_order=0
    )
    assert "You are placed 3rd of 4 for now" in at(table, 2).move(Resign())


def test_the_mail_gives_the_place(db):
    table = without_mail_so_far(act(past_setup(3), Roll()))
    with locked(table.game.pk) as table:
        moves.perform(table, table.players[2], Resign(), Actor.CLOCK)
    [mail] = delivered("gold@example.com")
    assert "Your place is 3rd of 3." in mail.body


@pytest.mark.parametrize("plays_on", [False, True])
def test_the_turn_mail_tells_of_an_offer_until_it_is_answered(db, time_machine, plays_on):
    time_machine.move_to("2030-01-01 12:00 +0000")
    table = beaten()
    if plays_on:
        votes.answer_concession(table.game.pk, table.players[1].user, 0, False)
    time_machine.shift(3600)
    [mail] = [each for each in delivered("red@example.com") if "Your turn" in each.subject]
    assert ("Normal bot offers to give up." in mail.body) is not plays_on
