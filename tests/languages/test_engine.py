import json
from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.models import User
from accounts.names import check_name
from games.engine.actions import Build
from games.engine.board_format import read_board
from games.engine.cards import cards
from games.engine.errors import BadRecord, Malformed
from games.engine.records import final_state, read_record
from games.engine.rule_differences import rule_differences
from games.engine.rules import new_games_rules
from games.lobby import invitations, seating
from games.maps import built_in_maps
from games.maps.reading import read_edition_file
from games.models import Cause, Game, Offer
from games.models.setup import Setup
from games.store.seat_notices import SeatNoticeKind, about_offer
from languages.speaking import speaking
from languages.stored import worded
from tests.support.api import Caller
from tests.support.games import past_setup, start_game
from tests.support.mail import delivered, member
from tests.support.positions import map_data, position, refusal

GERMAN = {
    "A boat needs {price}. You have {shortfall}.": "Ein Boot kostet {price}. Du hast {shortfall}.",
    "wood": "Holz",
    "wool": "Wolle",
    "no wool": "0 Wolle",
    ("{count} wood", "{count} wood"): ("{count} Holz", "{count} Holz"),
    ("{count} ore", "{count} ore"): ("{count} Erz", "{count} Erz"),
    "{give} for {get}": "{give} gegen {get}",
    "each boat costs {price}": "jedes Boot kostet {price}",
    "It isn't your turn.": "Du bist nicht am Zug.",
    "Row {number}": "Zeile {number}",
    "{place}: the number": "{place}: die Zahl",
    "{what} must be a whole number from {least} to {most}, not {value}.": (
        "{what} muss zwischen {least} und {most} liegen, nicht bei {value}."
    ),
    "Guest": "Gast",
    "Former player": "Ehemaliger Spieler",
    "Easy bot": "Leichter Bot",
    "pace|Brisk": "Flott",
    "Conquest": "Eroberung",
    **{f"name of a map|{board.name}": f"Karte {key}" for key, board in built_in_maps().items()},
}

pytestmark = pytest.mark.usefixtures("german")


def test_a_refusal_is_worded_when_it_is_read():
    refused = refusal(position(hand=cards(wood=1)), Build("boat", "a"))

    assert (refused.code, set(refused.values)) == ("cannot_pay", {"price", "shortfall"})
    with speaking("de"):
        assert refused.message == "Ein Boot kostet Holz und Wolle. Du hast 0 Wolle."
        assert "A boat needs wood and wool. You have no wool." in repr(refused)
    assert refused.message == "A boat needs wood and wool. You have no wool."


def test_a_bad_record_keeps_its_refusal_unworded():
    actions = [{"seat": 0, "do": "roll"}]
    record = {"format": 1, "map": "known-world", "players": ["a", "b"], "actions": actions}
    with pytest.raises(BadRecord) as caught:
        final_state(read_record(record, built_in_maps()))

    with speaking("de"):
        assert (caught.value.action, caught.value.message) == (0, "Du bist nicht am Zug.")


def test_a_fault_in_a_map_names_its_place_and_leaves_braces_in_a_name_alone():
    with pytest.raises(Malformed) as caught:
        read_edition_file(b"name,number,resource,neighbours\n{most},7,wood,B\n", "Mine")

    with speaking("de"):
        assert caught.value.message == (
            "Zeile 2 ({most}): die Zahl muss zwischen 1 und 6 liegen, nicht bei 7."
        )


@pytest.mark.parametrize(("point", "axis"), [(["far", 1], "x"), ([1, "far"], "y")])
def test_a_fault_in_a_coast_names_its_point(point, axis):
    data = map_data("ab bc", ["ac"])
    data["islands"][0]["coast"] = [[0, 0], point, [1, 1]]
    with pytest.raises(Malformed) as caught:
        read_board(data)

    assert caught.value.message == (
        f"Island 1 (A): the coast, point 2: {axis} must be a number up to 1,000,000, not 'far'."
    )


def test_cached_rule_differences_follow_the_language():
    rules = new_games_rules({"costs": {"boat": {"wood": 2}}})

    assert rule_differences(rules) == ["each boat costs 2 wood"]
    with speaking("de"):
        assert rule_differences(rules) == ["jedes Boot kostet 2 Holz"]


def test_only_the_sites_own_names_for_maps_are_translated():
    earth = built_in_maps()["earth"]
    with speaking("de"):
        for key, board in built_in_maps().items():
            assert board.translated_name == f"Karte {key}"
        assert replace(earth, name="Our Earth").translated_name == "Our Earth"
        assert replace(earth, id="custom").translated_name == earth.name == "Earth"


@pytest.mark.django_db
def test_an_invitation_names_a_built_in_map_in_its_readers_language():
    anke, bob = member("Anke", language="en"), member("Bob", language="de")
    game = seating.create_game(anke, Setup(seats=2)).game
    invitations.invite_all(game.pk, anke, bob.username)

    [mail] = delivered(bob.email)
    assert "Karte known-world" in " ".join(mail.body.split())


def test_an_offers_terms_are_stored_unworded():
    offer = Offer(give={"wood": 2}, get={"ore": 1})
    with speaking("de"):
        notice = about_offer(SeatNoticeKind.OFFER_ACCEPTED, offer, 1)
        terms = json.loads(json.dumps(notice.terms))
        assert worded(terms) == "2 Holz gegen 1 Erz"
    assert worded(terms) == "2 wood for 1 ore"


def test_a_games_pace_and_ending_follow_the_language():
    game = Game(house_rules={"rolls": 2}, cause=Cause.CONQUEST)
    with speaking("de"):
        assert (game.pace, game.how_it_ended) == ("Flott", "Eroberung")


def test_guests_and_former_players_are_named_in_the_readers_language():
    users = User(is_guest=True), User(deleted_at=timezone.now()), User(username="Guest-star")
    with speaking("de"):
        assert [user.display_name for user in users] == ["Gast", "Ehemaliger Spieler", "Guest-star"]


@pytest.mark.parametrize("name", ["Gast", "gast2", "Ehemaliger-Spieler", "LeichterB0t"])
def test_no_name_passes_for_a_guest_or_a_bot_in_another_language(name):
    check_name("Gaston")
    with pytest.raises(ValidationError, match="mistaken for a bot"):
        check_name(name)


@pytest.mark.django_db
def test_one_loaded_table_names_its_bots_in_each_language():
    table = start_game(3, bots=("easy", "easy"))

    assert table.names == ["Easy bot 1", "Easy bot 2", "red"]
    with speaking("de"):
        assert table.names == ["Leichter Bot 1", "Leichter Bot 2", "red"]


@pytest.mark.django_db
def test_the_api_is_english_whatever_the_account_and_the_request_ask_for():
    game_id, caller = past_setup(bots=("easy",)).game.pk, Caller("red")
    User.objects.update(language="de")
    caller.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"

    assert caller.get(f"games/{game_id}").json()["seats"] == ["Easy bot", "red"]
    refused = caller.move(game_id, {"do": "roll"}).json()
    assert refused == {"error": "It isn't your turn.", "code": "not_your_turn"}
