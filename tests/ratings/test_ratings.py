import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from openskill.models import PlackettLuce

from accounts.guests import merge_guest
from accounts.models import User
from games.engine.action_format import read_action
from games.engine.actions import Resign, Roll
from games.engine.rules import read_rules
from games.history import playing_on
from games.maps import built_in_maps
from games.models import Actor, Career, Game, Player, Result, Rivalry
from games.play import endings, moves
from games.play.legal_moves import options
from games.ratings import rebuilding, results
from games.store.locking import locked
from tests.support.endings import resign, storm_castle
from tests.support.games import (
    act,
    all_have_played,
    make_user,
    pass_turn,
    past_setup,
    recorded_game,
    start_game,
)
from tests.support.history import client_of, finished, past_bots_setup

pytestmark = pytest.mark.django_db


def books():
    return [
        sorted(str({**row, "id": None}) for row in model.objects.values())
        for model in (Career, Result, Rivalry)
    ]


def assert_a_rebuild_gives_the_same():
    before = books()
    Career.objects.update(mu=1, rating=1, won=99)
    Rivalry.objects.all().delete()
    call_command("rebuild_ratings", stdout=StringIO())
    assert books() == before


def ladder(name=None):
    rungs = client_of(name).get("/ladder/").context["rungs"]
    return [(rung.rank, rung.name) for rung in rungs]


def test_players_are_rated_by_openskill_in_their_order_of_leaving():
    names = ("gold", "red", "green", "blue")
    table = all_have_played(past_setup(4, [make_user(name) for name in names]))
    for seat in (3, 2, 1):
        storm_castle(table, 0, seat)
    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in range(4)], ranks=[1, 2, 3, 4])
    assert ladder() == [(1, "gold"), (2, "red"), (3, "green"), (4, "blue")]
    for career, (skill,) in zip(Career.objects.order_by("-rating"), expected, strict=True):
        assert (career.mu, career.sigma) == pytest.approx((skill.mu, skill.sigma))


def test_a_seat_that_was_taken_over_is_placed_as_having_left_then():
    with locked(all_have_played(past_setup(3)).game.pk) as table:
        endings.mark_left(table, table.players[0])
    act(table, Resign(), user=make_user("blue"))
    table = act(table, Resign(), user=make_user("gold"))
    assert (table.game.winner, [each.place for each in table.players]) == (0, [3, 2, 1])
    assert rating_changes(table)["red"] < 0


def test_bots_guests_own_maps_changed_prices_and_abandoned_games_are_unrated():
    make_user("guest-1", is_guest=True)
    finished("red", "guest-1")
    finished("red", "blue", board=replace(built_in_maps()["known-world"], name="Mine"))
    finished("red", "blue", rules=read_rules({"costs": {"army": {"ore": 1}}}))
    act(all_have_played(past_bots_setup(make_user("red"))), Resign(), user=make_user("red"))
    with locked(past_setup().game.pk) as table:
        endings.abandon(table)
    red = Career.objects.get(user__username="red")
    assert (red.won, red.lost, red.unfinished, red.rated_games, ladder()) == (3, 1, 1, 0, [])
    assert_a_rebuild_gives_the_same()


def test_a_rebuild_gives_the_same_numbers_when_games_end_at_one_instant(time_machine, monkeypatch):
    time_machine.move_to("2030-01-01", tick=False)
    monkeypatch.setattr(results, "_BATCH", 4)
    for names in ["red blue", "ann gold red", "gold red", "green red blue gold", "ann red"] * 2:
        finished(*names.split(), is_public=len(names) > 8)
    assert Career.objects.get(user__username="red").rated_games == 10
    assert_a_rebuild_gives_the_same()


@pytest.mark.django_db(transaction=True)
def test_games_that_end_together_during_a_rebuild_count_once_and_keep_the_daily_limit():
    red, blue = make_user("red"), make_user("blue")
    tables = [all_have_played(past_setup(2, users)) for users in [[red, blue], [blue, red]] * 3]
    together = threading.Barrier(len(tables) + 1)

    def run(table):
        try:
            together.wait(60)
            act(table, Resign()) if table else results.rebuild()
        finally:
            connection.close()

    with ThreadPoolExecutor(together.parties) as pool:
        list(pool.map(run, [*tables, None]))
    assert list(Career.objects.values_list("rated_games", "won")) == [(5, 3), (5, 3)]
    assert_a_rebuild_gives_the_same()


@pytest.mark.django_db(transaction=True)
def test_a_game_ends_without_waiting_for_a_rebuild_and_is_taken_in(monkeypatch):
    finished("red", "blue")
    table = all_have_played(past_setup())
    Career.objects.update(mu=1, won=99)
    people_in, waiting = rebuilding.people_in, [table]

    def resign():
        try:
            act(waiting.pop(), Resign())
        finally:
            connection.close()

    def people_once_a_game_has_ended(game_ids):
        if waiting:
            pool.submit(resign).result(timeout=30)
        return people_in(game_ids)

    monkeypatch.setattr(rebuilding, "people_in", people_once_a_game_has_ended)
    with ThreadPoolExecutor(1) as pool:
        assert results.rebuild() == 2
    assert [(each.rated_games, each.won + each.lost) for each in Career.objects.all()] == [
        (2, 2)
    ] * 2
    assert_a_rebuild_gives_the_same()


def test_a_guest_who_signs_up_keeps_their_results():
    guest = make_user("guest-1", is_guest=True)
    finished("guest-1", "blue")
    merge_guest(make_user("red"), guest)
    assert [each.outcome for each in make_user("red").results.all()] == ["won"]
    assert_a_rebuild_gives_the_same()


def test_the_ladder_leaves_out_suspended_players_and_tells_the_reader_their_rank():
    finished("red", "blue", "gold")
    User.objects.filter(username="red").update(is_active=False)
    assert ladder() == [(1, "blue"), (2, "gold")]
    assert "You are number 2" in client_of("gold").get("/ladder/?page=99x").text


def test_a_profile_has_results_a_rating_graph_and_the_clock(time_machine):
    time_machine.move_to("2030-01-01", tick=False)
    table = past_setup()
    time_machine.shift(4 * 3600)
    pass_turn(table)
    Player.objects.filter(user__username="red").update(missed_turns=3)
    reply = client_of(None).get("/players/Red/")
    assert (reply.context["profile"].missed_turns, "2 hours" in reply.text) == (3, True)
    assert [past.game for past in reply.context["running"]] == [table.game]
    recorded_game("round-limit")
    finished("red", "blue")
    page, career = (
        client_of(None).get("/players/red/").text,
        Career.objects.get(user__username="red"),
    )
    assert "1 won, 1 lost" in page
    assert f"red: from 1000 to {career.rating:.0f}" in page


def test_a_profile_shows_games_by_invitation_only_to_their_players():
    finished("red", "blue")
    finished("blue", "red", is_public=False)
    finished("red", "green", is_public=False)
    past_setup(is_public=False)

    def seen_by(name):
        context = client_of(name).get("/players/red/").context
        rivals = {r["name"]: (r["wins"], r["losses"]) for r in context["profile"].rivals}
        return rivals, len(context["games"] + context["running"])

    assert seen_by(None) == seen_by("gold") == ({"blue": (1, 0)}, 1)
    assert seen_by("blue") == ({"blue": (1, 1)}, 2)
    assert seen_by("red") == ({"blue": (1, 1), "green": (1, 0)}, 3)


def test_only_another_member_is_offered_block_and_report():
    make_user("red")
    offered = [
        "/players/red/report/" in client_of(n).get("/players/red/").text
        for n in ("blue", "red", None)
    ]
    assert offered == [True, False, False]


def test_guests_and_deleted_accounts_have_no_profile_and_no_name_in_the_history(client):
    make_user("guest-1", is_guest=True)
    finished("red", "guest-1", "vanished")
    User.objects.filter(username="vanished").update(deleted_at=timezone.now(), is_active=False)
    pages = client.get("/history/").text + client.get("/players/red/").text
    for name in ("guest-1", "vanished", "nobody"):
        assert (client.get(f"/players/{name}/").status_code, name in pages) == (404, False)


def rating_changes(table):
    return dict(table.game.results.values_list("user__username", "rating_change"))


def under_older_rules(table):
    Game.objects.filter(pk=table.game.pk).update(rating_rules=2)
    return table


def test_a_duel_that_is_resigned_after_the_castles_is_unrated():
    game = resign(pass_turn(past_setup()), "blue").game
    assert (game.rated, game.unrated_because, ladder()) == (False, "too_few_moved", [])


@pytest.mark.parametrize(("actor", "is_rated"), [(Actor.PLAN, True), (Actor.STAND_IN, False)])
def test_a_plans_moves_are_its_players_play(actor, is_rated):
    with locked(pass_turn(past_setup()).game.pk) as table:
        moves.perform(table, table.players[1], Roll(), actor)
    assert resign(table, "blue").game.rated == is_rated


def test_whoever_resigns_before_any_die_is_left_out():
    table = resign(pass_turn(pass_turn(past_setup(4))), "green", "blue", "gold")
    assert table.players[2].place == 2
    assert {name for _, name in ladder()} == {"red", "blue"}


@pytest.mark.parametrize("how", ["resigns", "forfeits", "is stood in for"])
def test_leaving_never_raises_a_rating(how):
    table = resign(all_have_played(past_setup(4)), "green", "gold")
    if how == "is stood in for":
        table.game.players.filter(seat=1).update(stood_in=True, deserted=True, left_order=2)
        table = storm_castle(table, 0, 1)
    else:
        with locked(table.game.pk) as table:
            actor = Actor.PLAYER if how == "resigns" else Actor.CLOCK
            moves.perform(table, table.players[1], Resign(), actor)
    changes = rating_changes(table)
    assert (table.players[1].place, changes["blue"]) == (2, 0)
    assert changes["green"] < 0 < changes["red"]
    assert_a_rebuild_gives_the_same()


def test_five_games_a_day_between_the_same_people_are_rated(time_machine):
    time_machine.move_to("2030-01-01 23:00 +0000", tick=False)
    assert [finished("red", "blue").game.rated for _ in range(5)] == [True] * 5
    time_machine.shift(timedelta(hours=23))
    assert finished("blue", "red").game.unrated_because == "daily_limit"
    # A third account that only sits there makes no new company.
    with_idler = resign(pass_turn(pass_turn(past_setup(3))), "gold", "blue")
    assert with_idler.game.unrated_because == "daily_limit"
    assert finished("red", "gold").game.rated
    assert resign(all_have_played(under_older_rules(past_setup())), "blue").game.rated
    time_machine.shift(timedelta(hours=2))
    assert finished("red", "blue").game.rated
    assert Career.objects.get(user__username="blue").rated_games == 7
    assert_a_rebuild_gives_the_same()


def test_a_game_begun_under_older_rules_is_rated_by_them():
    table = under_older_rules(start_game(4))
    for _ in range(4):
        table = act(table, options(table, table.mover)[0])
    assert round(rating_changes(resign(table, "green", "blue", "gold"))["gold"]) == 81
    assert_a_rebuild_gives_the_same()


def totals():
    careers = Career.objects.select_related("user")
    return {each.user.username: (each.won, each.lost) for each in careers if each.games}


@pytest.mark.parametrize("prices", [{}, {"costs": {"boat": {"ore": 1}}}], ids=["rated", "unrated"])
def test_a_duel_that_is_resigned_after_the_castles_adds_nothing_to_a_profile(prices):
    resign(pass_turn(past_setup(rules=read_rules(prices))), "blue")
    assert (totals(), Rivalry.objects.count()) == ({}, 0)
    assert_a_rebuild_gives_the_same()


def test_a_profile_counts_a_game_only_for_those_who_played():
    resign(pass_turn(pass_turn(past_setup(3))), "gold", "blue")
    assert (totals(), Rivalry.objects.count()) == ({"red": (1, 0), "blue": (0, 1)}, 2)
    assert_a_rebuild_gives_the_same()


@pytest.mark.parametrize(("has_played", "counted"), [(False, {}), (True, {"ann": (0, 1)})])
def test_a_profile_counts_a_game_against_a_bot_once_it_was_played(has_played, counted):
    table = past_bots_setup(make_user("ann"))
    table.game.players.filter(bot="").update(has_acted=has_played)
    resign(table, "ann")
    assert totals() == counted


def test_a_profile_counts_an_unplayed_duel_that_began_under_older_rules():
    resign(under_older_rules(past_setup()), "blue")
    assert totals() == {"red": (1, 0), "blue": (0, 1)}


def test_a_game_played_on_adds_nothing_to_a_profile():
    source = recorded_game("conquest").game
    table = playing_on.play_on(make_user("ann"), source, source.seq - 1, source.winner, "easy")
    assert act(table, read_action(source.actions.latest("seq").request)).game.winner == 0
    page = client_of("ann").get("/players/ann/")
    assert (page.context["profile"].career.games, "Played on" in page.text) == (0, True)
    assert_a_rebuild_gives_the_same()


def test_the_ladder_says_that_it_counts_rated_games():
    finished("red", "blue")
    assert "Only rated games count" in client_of(None).get("/ladder/").text
