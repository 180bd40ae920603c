"""What the game page shows."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from accounts.models import User
from games.engine import turn
from games.engine.actions import Attack, BankTrade, BeginCombat, Build, EndTurn, Roll, Sail
from games.engine.cards import cards
from games.engine.dice import ScriptedDice
from games.engine.rules import Costs, Rules
from games.engine.state import Holding
from games.models import Player
from games.models.limits import MAX_MOVES_A_TURN
from games.play import moves
from tests.support.games import (
    act,
    arrange,
    fresh,
    load_dice,
    make_user,
    pass_turn,
    past_setup,
    recorded_game,
    run_out_of_time,
    start_game,
)
from tests.support.scenes import crowded, frontier


@pytest.mark.parametrize("phase", ["building", "combat"])
def test_it_offers_every_legal_move_and_no_other(at, phase):
    table = arrange(crowded(), phase=phase, conquered=frozenset({"heartstone"}))
    state, red = table.state, at(table, 0)
    legal = set(turn.legal_actions(state))
    if phase == "building":
        legal |= set(turn.legal_actions(state._replace(phase="combat"))) - {BeginCombat()}
    routes = {(each.source, each.target) for each in legal if isinstance(each, Sail)}
    pages = [red.get(show="bank"), red.get(show="end")]
    pages += [red.get(island=island) for island in state.board.islands]
    pages += [red.get(boat=source, island=target) for source, target in routes]

    offered = {step for page in pages for step in page.steps}
    for step in offered:
        after = state
        for action in step:
            after, _ = turn.apply(after, 0, action, ScriptedDice([1, 1]))
    # Where there are several armies, those that sail are ticked and not named by a button.
    for action in legal - {action for step in offered for action in step}:
        assert action.armies
        assert len(state.islands[action.source].armies) > 1


def test_an_island_shows_prices_what_is_missing_and_what_the_bank_would_take(at):
    page = at(frontier(cards(wood=3)), 0).get(island="heartstone")
    assert "Not enough cards for: city, army, defense" in page
    assert "Army You still need wheat and ore." in page
    assert "Boat trade 2 wood and build" in page
    assert 'aria-label="1 wheat and 1 ore"' in page.html
    assert (BankTrade("wood", "wool"), Build("boat", "heartstone")) in page.steps


def test_attacks_are_arrows_with_the_best_odds(at):
    page = at(frontier(), 0).get(island="cinder")
    assert 'class="arrow attack' in page.html
    assert ">92%</text>" in page.html
    assert "with a +0 army: 83%" in page


def test_only_the_player_to_move_is_offered_moves(at):
    table = frontier()
    for who in (1, make_user("outsider"), None):
        for query in ({}, {"island": "heartstone"}, {"show": "bank"}, {"show": "suggestion"}):
            page = at(table, who).get(**query)
            assert "red’s turn" in page
            assert page.steps == []


def test_the_title_and_icon_show_whose_turn_it_is(at):
    table = frontier()
    mine, theirs = at(table, 0).get().html, at(table, 1).get().html
    assert "<title>● Your turn" in mine
    assert 'href="/static/site/icon-turn.svg"' in mine
    assert "<title>red’s turn" in theirs
    assert 'href="/static/site/icon-turn.svg"' not in theirs


def test_the_deadline_and_reserve_are_in_the_readers_zone(at, time_machine):
    time_machine.move_to(datetime(2027, 3, 26, 12, tzinfo=UTC), tick=False)
    table = past_setup(users=[make_user("red", time_zone="Europe/Berlin"), make_user("blue")])
    assert "Due Sun 28 Mar, 14:00 CEST · 2 d extra time" in at(table, 0).get()
    time_machine.shift(timedelta(days=3, minutes=30))
    assert "23 h 30 min left" in at(table, 1).get()
    assert "Extra time runs out on Tue 30 Mar, 12:00 UTC" in at(table, 1).get()


def log_of(page):
    lines = re.search(r'id="story-lines"[^>]*>(.*?)</ol>', page.html)[1]
    return [re.sub("<.*?>", "", line).strip() for line in lines.split("</li>")[:-1]]


def test_the_three_lines_of_the_log_keep_a_battle_that_much_has_followed(at):
    table = frontier(cards(wood=4, wool=4))
    load_dice(table, 6, 1)
    act(table, BeginCombat(), Attack("heartstone", "cinder", 1))
    act(table, *[Sail("cinder", "heartstone"), Sail("heartstone", "cinder")] * 2, EndTurn())
    assert [line.split()[1] for line in log_of(at(table, 1).get())] == [
        "attacked",
        "sailed",
        "sailed",
    ]


def test_a_turn_in_which_nothing_was_done_leaves_the_log_as_it_was(at):
    table = frontier()
    red = at(table, 0)
    before = log_of(red.get())
    assert 'id="story-lines" hx-swap-oob="beforeend"></ol>' in red.move(EndTurn()).html
    assert log_of(red.get()) == before != []


def test_against_bots_only_a_live_clock_is_shown(at):
    red = make_user("red")
    for minutes, is_shown in ((2880, False), (2, True)):
        table = start_game(users=[red], bots=("easy",), turn_time=timedelta(minutes=minutes))
        page = at(table, red).get()
        assert ("<time" in page.html, 'class="due"' in page.html) == (is_shown, is_shown)


def test_the_story_starts_after_the_readers_last_turn_and_is_marked_on_the_map(at):
    table = act(frontier(), Build("boat", "frosthold"), EndTurn())
    load_dice(table, 2)
    table = act(act(table, Roll()), Build("village", "sunspire"), EndTurn())
    page = at(table, 0).get()
    assert log_of(page) == [
        "You built a boat on Frosthold.",
        "blue rolled 2 and took 1 brick. Cinder paid 2 ore to blue.",
        "blue built a village on Sunspire.",
    ]
    assert 'class="changed"><title>Sunspire' in page.html
    assert f'href="/games/{table.game.pk}/replay/?seq={table.game.seq - 3}"' in page.html


def test_it_warns_of_attacks_with_their_odds(at):
    raider = Holding(1, base="village", boats=1, armies=(1,))
    page = at(arrange(frontier(), {"redcliff": raider}, {1: cards()}), 0).get()
    assert "blue could take your castle on Frosthold, with a 30% chance." in page
    assert "Owned by red: a castle. In danger." in page
    page = at(crowded(), 0).get()
    assert "blue could take Heartstone (99%), Redcliff (99%) and 3 other islands next turn." in page


def test_it_warns_of_what_a_rival_can_buy(at):
    table = arrange(frontier(), {"redcliff": Holding(1, base="village")}, {1: cards(1, 0, 1, 1, 1)})
    assert "your castle on Frosthold after building a boat and an army" in at(table, 0).get()


def test_bases_are_counted_only_when_conquest_is_near(at):
    table = frontier()
    assert " bases" not in at(table, None).get()
    free = [each for each in table.state.board.islands if each not in table.state.islands]
    table = arrange(table, dict.fromkeys(free[:12], Holding(0, base="village")))
    assert at(table, None).get().text.count(" of 19 bases") == 1


def test_hints_lead_through_a_first_turn_until_hidden(at):
    table = arrange(past_setup(), phase="building")
    red = at(table, 0)
    assert "Choose Sunspire and build a boat" in red.get()
    assert "then a free island to claim" in red.move(Build("boat", "sunspire"))
    act(table, Sail("sunspire", "ochre"))
    table = arrange(table, hands={0: cards(wood=1, brick=1)})
    assert "Build a village on Ochre to own it" in red.get()
    assert "Hint:" not in red.post("option/", option="hide_hints")
    assert not User.objects.get(username="red").show_hints


def test_house_rules_and_the_dice_hash_show_from_the_start(at):
    table = start_game(rules=Rules(Costs(army=cards(ore=3)), round_limit=20))
    page = at(table, None).get()
    assert "Army house rule" in page
    assert "ends after round 20" in page
    assert table.game.dice_hash in page
    assert table.game.dice_secret not in page.html


def test_a_finished_game_has_its_result_and_ways_onward(at):
    table = recorded_game("conquest")
    winner, watcher = at(table, table.game.winner).get(), at(table, None).get()
    assert "You won" in winner
    assert "Rematch" in winner
    assert "Rematch" not in watcher
    assert table.game.dice_secret in watcher
    for onward in ("replay", "review"):
        assert f'href="/games/{table.game.pk}/{onward}' in watcher.html
    assert watcher.steps == []


def test_the_moves_say_who_moved_and_leave_out_what_was_undone(at, time_machine):
    table = act(frontier(), Build("boat", "frosthold"))
    table = moves.undo(table.game.pk, table.mover.user, table.game.seq)
    run_out_of_time(table, time_machine)
    replay = at(table, 1).get("replay/")
    assert "red built a boat on Frosthold." not in replay
    assert "red ended the turn. (stand-in)" in replay
    assert log_of(at(table, 1).get())[-1].endswith("stand-in")


def test_a_suggestion_is_a_legal_move_and_only_in_unrated_games(at):
    table = frontier()
    assert table.game.rated
    assert "A suggestion" not in at(table, 0).get(show="suggestion")
    table = frontier(rules=Rules(Costs(boat=cards(wood=2))))
    page = at(table, 0).get(show="suggestion")
    assert "A suggestion" in page
    assert act(table, *page.steps[0]).game.seq > table.game.seq


def test_a_spent_turn_can_only_be_ended(at):
    table = frontier()
    Player.objects.filter(seat=0).update(moves_this_turn=MAX_MOVES_A_TURN)
    assert at(table, 0).get(island="heartstone").steps == [(EndTurn(),)]


@pytest.mark.parametrize("value", ["", "\0", "atlantis", "9" * 30, "<b>", "²"])
def test_a_mangled_link_still_shows_the_game(at, value):
    red = at(pass_turn(pass_turn(past_setup())), 0)
    assert "Your turn" in red.get(island=value, boat=value, show=value, key=value)
    assert "Offer a trade" in red.get(show="offer", counter=value)


def test_looking_changes_nothing(at):
    table = frontier()
    for show in ("bank", "end", "resign", "offer", "suggestion", "army", "upgrade"):
        assert at(table, 0).get(show=show).status == 200
    assert fresh(table).game.revision == table.game.revision


def test_next_game_stays_in_the_header_when_an_island_is_opened(at):
    frontier()
    table = frontier()
    red = at(table, 0)
    query = {"island": "anvil", "revision": table.game.revision}
    reply = red.client.get(red.url, query, headers={"HX-Request": "true"})
    assert b"<html" not in reply.content
    assert b"Next game (1)" in reply.content


def test_a_marked_islands_sheet_says_what_threatens_it(at):
    raider = Holding(1, base="village", boats=1, armies=(1,))
    red = at(arrange(frontier(), {"redcliff": raider}, {1: cards()}), 0)
    assert "a castle. blue could take Frosthold (30%) next turn." in red.get(island="frosthold")
