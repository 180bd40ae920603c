"""Going from game to game, telling them apart, and nudging."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.mail import queue
from games.engine.actions import EndTurn, Resign
from games.engine.rules import STANDARD_RULES
from games.models import Block, Game, Vacation
from games.play import nudges, votes
from games.play.game_names import name_of
from tests.support.games import act, fresh, make_user, pass_turn, past_setup, refused, take_income
from tests.support.mail import delivered, without_mail_so_far

HOUR = timedelta(hours=1)
NEXT = r'<a class="button gold main" href="([^"]+)">Next game</a>'


@pytest.fixture(autouse=True)
def clock(db, time_machine, monkeypatch):
    monkeypatch.setattr(queue, "_ROUND_SECONDS", 600)
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    return time_machine


def waiting(seats=2, **setup):
    """Red is to move, with two days to do it in."""
    return without_mail_so_far(past_setup(seats, **setup))


def nudge(table, seat=1):
    return nudges.nudge(table.game.pk, table.players[seat].user, fresh(table).game.seq)


def shows_nudge(page):
    button = re.search(r'<button id="nudge"[^>]*>', page.html)
    return bool(button) and "hidden" not in button[0]


def test_next_game_takes_the_place_of_end_turn_while_another_waits(at):
    first, second = take_income(past_setup()), take_income(past_setup())
    red = at(first, 0)
    link = re.search(NEXT, red.move(EndTurn()).html)[1]
    assert red.client.get(link).url == f"/games/{second.game.pk}/"
    assert not re.search(NEXT, at(second, 0).move(EndTurn()).html)


def test_a_game_has_one_name_in_the_list_on_its_page_and_in_its_mail(at, clock):
    waiting()  # the list names a game only to tell it from another with the same players
    table = pass_turn(waiting())
    name, blue = name_of(table.game), at(table, 1)
    assert f"{name} · Round" in blue.client.get("/games/").text
    assert f"· {name} ·" in blue.get()
    assert f"{name} · Round" in blue.get()
    clock.shift(HOUR)
    assert delivered()[0].subject == f"[Your turn] Domination with red ({name})"


def test_a_game_keeps_its_name_in_the_history(at):
    table = act(waiting(), Resign())
    for path in ("/history/", f"/games/{table.game.pk}/replay/"):
        assert f"{name_of(table.game)} ·" in at(table, 1).client.get(path).text


def test_the_list_gives_a_running_games_pace(at):
    red = at(past_setup(rules=STANDARD_RULES.at_pace(3)), 0)
    assert "Swift pace" in red.client.get("/games/").text


def test_names_differ_and_a_title_comes_first():
    assert len({name_of(Game(pk=f"bcdfghjkm{last}")) for last in "2345678"}) == 7
    assert name_of(Game(pk="bcdfghjkm2")) == "Jolly Mackerel"
    assert name_of(Game(title="Friday")) == "Friday"


def test_a_nudge_comes_after_a_quarter_of_the_time_and_once_a_turn(at, clock):
    table = waiting()
    blue = at(table, 1)
    clock.shift(12 * HOUR - timedelta(seconds=1))
    assert not shows_nudge(blue.get())
    with refused("a quarter of their time"):
        nudge(table)
    clock.shift(1)
    assert shows_nudge(blue.get())
    assert "You have nudged red." in blue.post("option/", option="nudge")
    with refused("once in this turn"):
        nudge(table)
    [mail] = delivered()
    assert mail.to == ["red@example.com"]
    assert "blue reminds you" in mail.body
    assert "blue reminds you" in at(table, 0).get()

    pass_turn(pass_turn(table))
    assert "nudged" not in at(table, 0).get()
    clock.shift(12 * HOUR)
    assert shows_nudge(blue.get())


def test_several_nudges_bring_one_mail(clock):
    table = waiting(3)
    clock.shift(12 * HOUR)
    nudge(table, 1)
    assert len(delivered()) == 1
    nudge(table, 2)
    assert delivered() == []


def test_sleep_is_not_counted_and_holds_the_mail_back(clock):
    make_user("red", sleep_from=23, sleep_hours=8)
    table = waiting()
    clock.move_to("2030-01-02 07:59 +0000", tick=False)
    with refused("a quarter of their time"):
        nudge(table)
    clock.move_to("2030-01-02 23:30 +0000", tick=False)
    nudge(table)
    clock.move_to("2030-01-03 06:59 +0000", tick=False)
    assert delivered() == []
    clock.shift(60)
    assert len(delivered()) == 1


@pytest.mark.parametrize("why", ["no reminders", "blocked", "played"])
def test_no_mail_against_the_players_choice_or_after_the_turn(at, clock, why):
    red = make_user("red", mail_choices={"reminder": "never"} if why == "no reminders" else {})
    table = waiting()
    if why == "blocked":
        Block.objects.create(blocker=red, blocked=table.players[1].user)
    clock.shift(12 * HOUR)
    assert "You have nudged red." in at(table, 1).post("option/", option="nudge")
    if why == "played":
        pass_turn(table)
    assert delivered(red.email) == []
    assert ("reminds you" in at(table, 0).get()) == (why == "no reminders")


def test_only_a_running_clock_of_someone_else_can_be_nudged(clock):
    table = waiting()
    clock.shift(12 * HOUR)
    with refused("clock is running"):
        nudge(table, 0)
    now = timezone.now()
    away = Vacation.objects.create(user=table.players[0].user, starts=now, ends=now + 24 * HOUR)
    with refused("clock is running"):
        nudge(table)
    away.delete()
    for player in table.players:
        votes.vote_to_pause(table.game.pk, player.user)
    with refused("clock is running"):
        nudge(table)


def test_an_old_page_does_not_nudge_the_next_player(at, clock):
    table = waiting(3)
    pass_turn(table)
    clock.shift(12 * HOUR)
    reply = at(table, 2).post("option/", option="nudge", version=table.game.seq)
    assert "That turn has been played." in reply
