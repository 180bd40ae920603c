"""A game is played, shown and kept by its own rules, whatever other versions there are."""

import html
import importlib
import io
import json
import random
import re

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from games import bots
from games.bots.bit_masks import bits_of, waters
from games.bots.budget import income
from games.bots.matches import chooser, play
from games.bots.moves import attacks, odds_of, purchases
from games.bots.position import position_of
from games.engine import records
from games.engine import rules as engine_rules
from games.engine.actions import Attack, BankTrade, Resign, Roll, Sail, Upgrade
from games.engine.cards import cards
from games.engine.dice import ScriptedDice
from games.engine.errors import Refusal
from games.engine.outlook import expected_income, prospects, quotes
from games.engine.rules import CombatTable, Costs, Payout, Rules, read_rules, standard_rules
from games.engine.setup import new_game
from games.engine.state import Holding
from games.engine.turn import apply, legal_actions
from games.history.logs import Entry, GameLog, UploadLog
from games.history.luck import Luck, count_luck
from games.history.playing_on import play_on
from games.history.records import record_of
from games.history.uploads import keep_record
from games.lobby import seating
from games.maps import built_in_maps
from games.models import Actor, Game, UploadedRecord
from games.models.setup import Setup
from games.narration import Narrator
from games.play import moves
from games.staff import repair
from games.store.boards import opening_of
from games.store.locking import locked
from games.table.suggestion import suggest
from tests.support.games import (
    RECORDS,
    act,
    all_have_played,
    arrange,
    fresh,
    make_user,
    past_setup,
    recorded_game,
    start_game,
)
from tests.support.words import words_in

WORLD = built_in_maps()["known-world"]
ODD = Rules(
    version=99,
    costs=Costs(
        boat=cards(brick=1),
        village=cards(ore=1),
        city=cards(wood=2, ore=1),
        army=cards(wool=1),
        defense=cards(wheat=3),
        upgrade1=cards(wheat=2),
        upgrade2=cards(wood=3),
    ),
    starting_hand=cards(2, 3, 4, 0, 5),
    upgrade_tokens=(1, 2),
    bank_rate=3,
    own_roll_pay=Payout(village=3, city=5),
    other_roll_pay=Payout(village=1, city=4),
    combat_table=CombatTable(castle=1, defense=4, army=-1, city=2, village=-3),
)
# Seat 0 has a +1 army and a plain one beside seat 1's city.
FRONT = {
    "ironpeak": Holding(0, base="city"),
    "heartstone": Holding(0, base="village", boats=1, armies=(0, 1)),
    "anvil": Holding(1, base="city"),
}


@pytest.fixture
def odd(monkeypatch):
    monkeypatch.setitem(engine_rules.VERSIONS, ODD.version, ODD)
    return ODD


def at_the_front(hand=cards(), phase="combat"):  # noqa: B008
    castles = {"frosthold": Holding(0, castle=True), "sunspire": Holding(1, castle=True)}
    state = new_game(WORLD, 2, ODD).with_holdings(castles | FRONT).with_hand(0, hand)
    return state._replace(phase=phase, seat=0, round=1)


def positions(log):
    """Without their Boards, which compare by identity."""
    states = [log.start, *(entry.after for entry in log.walk())]
    return [state._replace(board=None) for state in states]


def played_out(table):
    rng = random.Random(4)
    with locked(table.game.pk) as table:
        while table.mover:
            action = bots.choose("normal", table.state, rng)
            moves.perform(table, table.mover, action, Actor.PLAYER)
    return fresh(table)


def verified():
    out = io.StringIO()
    try:
        call_command("verify_games", stdout=out)
    except CommandError as error:
        return f"{out.getvalue()}{error}"
    return ""


def text_of(response):
    assert response.status_code == 200
    return words_in(response.text.replace("<", " <"))


def test_version_1_is_as_released():
    """Records name a version and not its numbers: other numbers need a new version."""
    backfill = importlib.import_module("games.migrations.0006_openings")
    for seats in (2, 3, 4):
        dealt = opening_of(new_game(WORLD, seats, standard_rules(1)))
        assert json.loads(dealt) == json.loads(backfill.opening(seats))


def test_every_number_of_the_odd_version_differs():
    for name in set(Rules._fields) - {"round_limit", "rolls"}:
        mine, theirs = getattr(ODD, name), getattr(Rules(), name)
        pairs = zip(mine, theirs, strict=True) if isinstance(mine, tuple) else [(mine, theirs)]
        assert all(one != other for one, other in pairs), name


def test_the_engine_goes_by_the_games_numbers():
    assert new_game(WORLD, 2, ODD).hands == (cards(2, 3, 4, 0, 5),) * 2

    paid = {}
    for die in range(1, 7):
        _, events = apply(at_the_front(phase="income"), 0, Roll(), ScriptedDice([die]))
        paid |= {event["island"]: event["count"] for event in events if event["kind"] == "paid"}
    assert paid == {"heartstone": 3, "ironpeak": 5, "anvil": 4}
    assert sum(expected_income(at_the_front(), 0).values()) == pytest.approx((3 + 1 + 5 + 4) / 6)

    state = at_the_front(cards(wood=3, wheat=2), "building")
    legal = legal_actions(state)
    assert {each.give for each in legal if isinstance(each, BankTrade)} == {"wood"}
    assert [each for each in legal if isinstance(each, Upgrade)] == [Upgrade("heartstone", 1)]
    with pytest.raises(Refusal, match="The limit is 1"):
        apply(state, 0, Upgrade("heartstone", 0), ScriptedDice())
    after, events = apply(state, 0, BankTrade("wood", "ore"), ScriptedDice())
    assert after.hands[0] == cards(wheat=2, ore=1)
    narrator = Narrator(WORLD, ["Red", "Blue"])
    assert narrator.sentences(events) == ["Red gave the bank 3 wood for 1 ore."]
    assert all(quote.bank_trades is None for quote in quotes(at_the_front(cards(2), "building"), 0))

    _, events = apply(at_the_front(), 0, Attack("heartstone", "anvil", 1), ScriptedDice([4, 4]))
    assert narrator.sentences(events)[0].endswith("The score was 4\xa0+\xa01 against 4\xa0+\xa02.")
    threats = [each for each in prospects(at_the_front(), 0) if each.attack.target == "anvil"]
    assert {events[0]["chances"], *(each.chances for each in threats)} == {15}


def test_luck_and_bots_reckon_by_the_games_numbers(by_rule_of_thumb):
    state, luck = at_the_front(phase="income"), [Luck(0), Luck(1)]
    after, events = apply(state, 0, Roll(), ScriptedDice([1]))
    count_luck(luck, Entry(1, "player", None, events, state, after))
    assert [each.cards.expected for each in luck] == pytest.approx([(3 + 5) / 6, 4 / 6])

    seen = position_of(at_the_front(cards(wood=2), "building"), 0)
    assert purchases(seen) == []
    assert {odds_of(seen, move) for move in attacks(seen)} == {10 / 36, 15 / 36}
    supply = income(seen.graph, seen.me.land.bases, seen.me.land.cities, 1, seen.numbers)
    assert sum(supply) == pytest.approx(1 + (3 + 1 + 5 + 4) / 6)
    unarmed = {"heartstone": Holding(0, base="village", boats=1)}
    short = at_the_front(cards(wood=3), "building").with_holdings(unarmed)
    assert "bank 3 wood for 1" in suggest(short, "").text


@pytest.mark.parametrize("level", bots.LEVELS)
def test_bots_play_the_odd_version_and_sail_where_the_engine_does(level):
    start = new_game(WORLD, 2, ODD._replace(round_limit=6))
    states = list(play(start, [chooser(level)] * 2, random.Random(2)))
    assert states[-1].phase == "over"
    assert sum(held.base is not None for held in states[-1].islands.values()) > 3
    bits = bits_of(WORLD)
    for state in (each for each in states if each.phase == "building"):
        seen = position_of(state, state.seat)
        seas = waters(seen.graph, seen.me.land.castle | seen.me.land.bases, seen.foreign)
        sailings = [each for each in legal_actions(state) if isinstance(each, Sail)]
        assert {(each.source, each.target) for each in sailings} == {
            (source, target)
            for source, held in state.held_by(state.seat).items()
            for target in bits.keys() - {source}
            if held.boats and any(sea & bits[source] and sea & bits[target] for sea in seas)
        }


def test_a_new_version_is_played_kept_and_replayed_and_no_older_game_moves(db, monkeypatch):
    older = [recorded_game("conquest", upto=120), past_setup()]
    before = [(positions(GameLog(table)), record_of(table)) for table in older]

    monkeypatch.setitem(engine_rules.VERSIONS, ODD.version, ODD)
    table = played_out(
        all_have_played(start_game(rules=read_rules({"round_limit": 6}, ODD.version)))
    )
    record, played = record_of(table), positions(GameLog(table))
    assert (record["rules_version"], record["house_rules"]) == (99, {"round_limit": 6})
    assert (played[0].hands[0], played[-1].rules) == (
        ODD.starting_hand,
        ODD._replace(round_limit=6),
    )
    assert table.game.rated
    upload = keep_record(make_user("red"), json.dumps(record).encode())
    assert positions(UploadLog(upload)) == played
    sequel = play_on(make_user("red"), table.game, 4, 0, "easy")  # before any dice can end it
    assert positions(GameLog(fresh(sequel)))[:5] == played[:5]

    assert [(positions(GameLog(fresh(each))), record_of(fresh(each))) for each in older] == before
    assert verified() == ""


def test_a_record_of_an_unknown_version_is_refused_with_those_known(odd):
    record = {"format": 1, "rules_version": 98, "map": WORLD.id, "players": "ab", "actions": []}
    with pytest.raises(records.BadRecord, match="and 99 can be read"):
        records.read_record(record, built_in_maps())


def test_an_edit_to_a_released_version_moves_no_stored_game_and_is_reported(db, monkeypatch):
    red = make_user("red")
    ended, running = act(past_setup(), Resign()), past_setup()
    waiting = seating.create_game(red, Setup())
    upload = keep_record(red, (RECORDS / "conquest.json").read_bytes())
    before = [positions(GameLog(fresh(table))) for table in (ended, running, waiting)]
    uploaded = [entry.after.hands for entry in UploadLog(upload).walk()]
    assert verified() == ""

    monkeypatch.setitem(engine_rules.VERSIONS, 1, ODD._replace(version=1))
    assert [positions(GameLog(fresh(table))) for table in (ended, running, waiting)] == before
    assert fresh(running).state.rules == Rules()
    assert [entry.after.hands for entry in UploadLog(upload).walk()] == uploaded
    sequel = fresh(play_on(red, ended.game, 1, 0, "easy"))
    assert positions(GameLog(sequel))[:2] == before[0][:2]
    report = verified()
    for row in (ended.game, running.game, waiting.game, sequel.game, upload):
        for name in ("costs", "bank_rate", "combat_table", "opening hands"):
            assert f"{row.pk}: it differs from rules version 1 in its {name}" in report


def test_a_damaged_opening_is_seen_after_the_log_has_overwritten_it(db):
    game = arrange(past_setup(), hands={0: cards(7), 1: cards(7)}).game
    opening = json.loads(game.opening)
    opening["position"]["hands"]["1"]["ore"] = 2
    Game.objects.update(opening=json.dumps(opening))
    assert repair.differences(game.pk) == ["it differs from rules version 1 in its opening hands"]


def test_the_backfill_goes_by_the_release_and_not_by_todays_numbers(db, monkeypatch):
    past_setup(3), keep_record(make_user("red"), (RECORDS / "conquest.json").read_bytes())
    kept = [model.objects.get().opening for model in (Game, UploadedRecord)]
    for model in (Game, UploadedRecord):
        model.objects.update(opening="")
    monkeypatch.setitem(engine_rules.VERSIONS, 1, ODD._replace(version=1))
    importlib.import_module("games.migrations.0006_openings").store_openings(apps, None)
    assert [model.objects.get().opening for model in (Game, UploadedRecord)] == kept


def test_the_game_page_shows_the_games_numbers(db, odd, client):
    hands = {0: cards(wood=3)}
    table = arrange(past_setup(rules=odd), FRONT, hands, phase="building")
    client.force_login(table.mover.user)
    page = f"/games/{table.game.pk}/"
    assert "house rule" not in text_of(client.get(page)).lower()
    battle = text_of(client.get(page, {"island": "anvil"}))
    assert "city +2" in battle
    assert "42%" in battle
    assert "Give 3 wood for ore" in client.get(page, {"show": "bank"}).text
    assert "3 wood" in text_of(client.get(page, {"show": "boat"}))
    arrange(table, phase="wild")
    assert "Ore is a good start: villages need this card." in text_of(client.get(page))


def test_the_waiting_room_marks_only_house_prices_and_leads_to_the_games_rules(db, odd, client):
    rules = read_rules({"costs": {"boat": {"wool": 4}}}, odd.version)
    game = seating.create_game(make_user("red"), Setup(rules=rules, is_public=False)).game
    page = client.get(f"/games/{game.pk}/", {"key": game.invite_key})
    assert re.findall(r"Each (\w+) costs", page.text) == ["boat"]
    (link,) = re.findall(r'<a href="([^"]+)">read the rules</a>', page.text)
    assert "takes 3 cards" in text_of(client.get(html.unescape(link)))


def test_the_rules_page_shows_one_games_numbers_to_those_who_may_see_it(db, odd, client):
    rules = read_rules({"costs": {"boat": {"wool": 4}}, "round_limit": 17}, odd.version)
    table = start_game(rules=rules, is_public=False)
    address = f"/rules/?game={table.game.pk}"
    assert client.get(address).status_code == client.get("/rules/?game=%00").status_code == 404
    client.force_login(table.mover.user)
    assert address in client.get(f"/games/{table.game.pk}/").content.decode()
    response = client.get(address)
    assert response.context["costs"].boat == cards(wool=4)
    own, standard = text_of(response), text_of(client.get("/rules/"))
    for here, elsewhere in (
        ("with 2 wood, 3 brick, 4 wheat and 5 ore and", "with one card of each resource and"),
        ("Village 3 cards 1 card City 5 cards 4 cards", "Village 2 cards nothing City 2 cards 1"),
        ("At most 1 of your armies can be at +1, and 2", "At most 3 of your armies"),
        ("takes 3 cards", "takes 2 cards"),
        ("Castle +1 42% 58% 72%", "Castle +3 17% 28% 42%"),
        ("3 + 1 and Blue 2 + 2. It is a tie", "3 + 1 and Blue 5 − 1. It is a tie"),
        ("Round 17 is the last", "It pays you on your own rolls"),
    ):
        assert (here in own, here in standard) == (True, False), here
        assert (elsewhere in own, elsewhere in standard) == (False, True), elsewhere


def test_a_spectator_follows_the_link_to_a_shared_games_rules(db, client):
    table = start_game(is_public=False)
    game = seating.share(table.game.pk, table.mover.user, True).game
    page = client.get(f"/games/{game.pk}/", {"key": game.share_key}).content.decode()
    (link,) = re.findall(r'<a href="([^"]+)">This game’s rules in full</a>', page)
    assert html.unescape(link) == f"/rules/?key={game.share_key}&game={game.pk}"
    assert client.get(html.unescape(link)).context["game"] == game
