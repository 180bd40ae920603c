"""Every number is a house rule: reading them, choosing them, and what pages then say."""

import json
import random

import pytest

from clubs.models import Tournament
from games.engine.actions import Attack, Build, Resign
from games.engine.cards import cards
from games.engine.errors import Malformed
from games.engine.rule_differences import rule_differences
from games.engine.rules import Rules, house_rules_to_json, new_games_rules, read_rules
from games.engine.setup import new_game
from games.engine.state import Holding
from games.history.records import record_of
from games.history.uploads import keep_record
from games.lobby import game_settings, invitations, seating
from games.lobby.house_rules_form import HouseRulesForm
from games.models import Game, Unrated
from games.models.setup import Setup
from games.staff import repair
from games.store.boards import rules_of
from games.table.suggestion import reason_for
from tests.support.api import Caller
from tests.support.clubs import browser_of
from tests.support.games import act, arrange, make_user, past_setup
from tests.support.house_rules import EXTREMES, random_rules
from tests.support.mail import member
from tests.support.tournaments import tournament_form
from tests.test_rules_versions import FRONT, WORLD, text_of

CHANGED = {"starting_hand": {}, "bank_rate": 3, "combat_table": {"castle": 2}}


@pytest.mark.parametrize(
    ("house_rules", "version", "kept"),
    [
        ({"bank_rate": 2, "upgrade_tokens": [3, 1], "combat_table": {"army": 0}}, 1, {}),
        ({"rolls": 2, "own_roll_pay": {}, "starting_hand": None}, 2, {"rolls": 2}),
        ({"other_roll_pay": {"village": 0, "city": 0}}, 3, {"other_roll_pay": {"city": 0}}),
        (CHANGED, 3, CHANGED),
    ],
)
def test_a_game_keeps_only_what_differs_in_the_earliest_version(house_rules, version, kept):
    rules = new_games_rules(house_rules)
    assert (rules.version, house_rules_to_json(rules)) == (version, kept)


def test_earlier_versions_skip_the_numbers():
    assert read_rules(CHANGED | {"bank_rate": "x"}, 2) == Rules(version=2)


@pytest.mark.parametrize(
    ("house_rules", "message"),
    [
        ({"starting_hand": {"ore": 6}}, "starting hand: ore must be a whole number from 0 to 5"),
        ({"starting_hand": {"gold": 1}}, "must be one of wood"),
        ({"bank_rate": 1}, "bank rate must be a whole number from 2 to 5"),
        ({"upgrade_tokens": [1]}, "must be two numbers"),
        ({"upgrade_tokens": [1, 10]}, "from 0 to 9"),
        ({"own_roll_pay": {"city": True}}, "own roll: city must be a whole number from 0 to 4"),
        ({"other_roll_pay": []}, "must be a JSON object"),
        ({"combat_table": {"boats": 1}}, "must be one of castle"),
        ({"combat_table": {"army": -6}}, "from -5 to 5"),
    ],
)
def test_a_bad_number_is_refused_by_name(house_rules, message):
    with pytest.raises(Malformed, match=message):
        new_games_rules(house_rules)


@pytest.mark.parametrize("seed", range(10))
def test_any_rules_come_back_whole_from_json_and_from_the_form(seed):
    rules = random_rules(random.Random(seed))
    assert new_games_rules(json.loads(json.dumps(house_rules_to_json(rules)))) == rules
    shown = {each.name: each.value() for each in HouseRulesForm(rules=rules)}
    form = HouseRulesForm({name: "" if each is None else str(each) for name, each in shown.items()})
    assert form.is_valid()
    assert form.rules == rules


def test_every_number_that_differs_is_told():
    assert rule_differences(Rules().at_pace(3)) == []
    assert len(rule_differences(new_games_rules(EXTREMES["rich and soft"]))) == 7 + 1 + 4 + 2 + 5
    assert rule_differences(new_games_rules({"upgrade_tokens": [0, 9]})) == [
        "no army can be upgraded to +1",
        "no army can be upgraded to +2",
    ]


def test_a_new_game_is_unrated_and_a_joiner_sees_what_differs(db, client):
    client.force_login(make_user("red"))
    fields = {"seats": 2, "turn_minutes": 2880, "access": "open", "combat_table_castle": -1}
    client.post("/games/new/", fields)
    game = Game.objects.get()
    assert (game.rules_version, game.house_rules) == (3, {"combat_table": {"castle": -1}})
    assert (game.rated, game.unrated_because) == (False, Unrated.PRICES)
    client.force_login(make_user("blue"))
    assert "An attacked castle gets −1 on its die." in text_of(client.get(f"/games/{game.pk}/"))


def test_other_numbers_need_consent_and_outlast_a_stored_proposal(db):
    table = seating.create_game(make_user("red"), Setup())
    new = Setup(rules=new_games_rules(CHANGED))
    assert [each.needs_consent for each in game_settings.changes(Setup(), new)] == [True]
    table.game.proposed_settings = {"setup": json.loads(json.dumps(game_settings.to_json(new)))}
    game_settings.write(table, game_settings.proposed(table))
    assert (rules_of(table.game), table.game.rated) == (new.rules, False)
    game_settings.write(table, Setup())
    assert (rules_of(table.game), table.game.rated) == (Rules(), True)


def test_a_game_is_stored_downloaded_and_uploaded_with_its_numbers(db):
    table = act(past_setup(rules=new_games_rules(CHANGED)), Resign())
    record = record_of(table)
    assert (record["rules_version"], record["house_rules"]) == (3, CHANGED)
    assert json.loads(table.game.opening)["bank_rate"] == 2
    assert repair.differences(table.game.pk) == []
    upload = keep_record(make_user("red"), json.dumps(record).encode())
    assert rules_of(upload) == table.state.rules


def test_a_rematch_keeps_the_numbers(db):
    ended = act(past_setup(rules=new_games_rules(CHANGED)), Resign())
    again = invitations.rematch(ended.game.pk, ended.players[0].user).game
    assert (again.house_rules, again.rules_version, again.rated) == (CHANGED, 3, False)


def test_the_api_takes_the_numbers_and_refuses_bad_ones(db):
    red = Caller("red")
    game = red.post("games", {"seats": 2, "house_rules": CHANGED}).json()
    assert (game["house_rules"], game["rated"]) == (CHANGED, False)
    assert red.post("games", {"seats": 2, "house_rules": {"bank_rate": 6}}).status_code == 422
    made = red.post("tournaments", {"name": "Spring", "seats": 2, "house_rules": CHANGED})
    assert made.json()["house_rules"] == CHANGED


def test_a_tournament_takes_the_numbers_and_shows_them(db):
    form = tournament_form(bank_rate=4)
    page = browser_of(member("ada")).post("/tournaments/new/", form, follow=True)
    assert Tournament.objects.get().rules.bank_rate == 4
    assert "The bank takes 4 cards for 1." in text_of(page)


def test_pages_say_nothing_that_the_numbers_make_false(db, client):
    table = past_setup(rules=new_games_rules(EXTREMES["poor and soft"]))
    table = arrange(table, FRONT | {"heartstone": Holding(0, base="village")}, phase="income")
    client.force_login(table.mover.user)
    own = text_of(client.get("/rules/", {"game": table.game.pk}))
    standard = text_of(client.get("/rules/"))
    for claim in ("It pays you", "guards", "upgraded twice", "Upgrade to", "Army +1", "+1 army"):
        assert (claim in own, claim in standard) == (False, True), claim
    page = text_of(client.get(f"/games/{table.game.pk}/"))
    assert "The bank takes 5 cards for 1." in page
    assert "A die gives you a card." in page
    assert "pay too" not in page


@pytest.mark.parametrize(
    ("goal", "false_here"),
    [
        (Build("village", "ironpeak"), "pays you"),
        (Build("city", "heartstone"), "pays you"),
        (Build("army", "heartstone"), "guards"),
        (Build("defense", "heartstone"), "cuts"),
    ],
)
def test_a_suggestion_gives_no_reason_that_the_numbers_make_false(goal, false_here):
    soft = new_games_rules(EXTREMES["poor and soft"])
    assert false_here in reason_for(at_the_front(Rules()), 0, goal, [])
    assert false_here not in reason_for(at_the_front(soft), 0, goal, [])


def test_a_sure_attack_on_a_city_is_not_called_one_on_boats():
    state = at_the_front(new_games_rules({"combat_table": {"city": -5}}))
    assert "whatever the dice" in reason_for(state, 0, Attack("heartstone", "anvil", 0), [])


def at_the_front(rules):
    castles = {"frosthold": Holding(0, castle=True), "sunspire": Holding(1, castle=True)}
    holdings = castles | FRONT | {"heartstone": Holding(0, base="village", boats=1)}
    state = new_game(WORLD, 2, rules).with_holdings(holdings).with_hand(0, cards())
    return state._replace(phase="building", seat=0, round=1)
