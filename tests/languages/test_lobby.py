"""Table news and plans' stops are worded for whoever reads them, and older rows still show."""

import json
from dataclasses import replace

import pytest
from django.utils import timezone

from games.bots.plans.steps import Plan
from games.engine.actions import Build, EndTurn
from games.engine.cards import cards
from games.engine.state import Holding
from games.lobby import hosting, seating
from games.lobby.game_settings import setup_of
from games.maps import built_in_maps
from games.models import Game, Player
from games.models.setup import Setup
from games.play.autopilot import plans
from games.play.seat_notice_text import sentences, still_true
from games.players.export import export_as_json
from games.store.seat_notices import SeatNotice
from languages.speaking import speaking
from tests.support.games import act, arrange, fresh, make_user, past_setup, sweep_now

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("german")]
GERMAN = {
    "The settings have changed: {terms}.": "Die Einstellungen sind neu: {terms}.",
    ("{count} player", "{count} players"): ("{count} Person", "{count} Personen"),
    "{name} declined your offer of {terms}.": "{name} lehnt ab: {terms}.",
    "the map {name}": "die Karte {name}",
    "name of a map|Four Winds": "Vier Winde",
    "Your plan stopped.": "Dein Plan stoppt.",
    "It can’t buy {purchase}. {why}": "Er kann {purchase} nicht kaufen. {why}",
    "a village on {island}": "ein Dorf auf {island}",
    "Another player holds {island}.": "{island} ist besetzt.",
    ("Your game for {count}", "Your game for {count}"): ("<i>Solo", "<i>Partie zu {count}"),
}


@pytest.fixture
def room():
    """For four, with red as its host and blue seated."""
    game = seating.create_game(make_user("red"), Setup(seats=4)).game
    return seating.join(game.pk, make_user("blue"), game.invite_key)


def change(room, **settings):
    return hosting.change_settings(
        room.game.pk, make_user("red"), replace(setup_of(room), **settings)
    )


def blues_news(room, language):
    room = fresh(room)
    blue = room.player_of(make_user("blue").pk)
    with speaking(language):
        return sentences(still_true(room.game, room.players, blue), room.game, room.players, blue)


def store_for_blue(room, kind, terms):
    row = SeatNotice(kind, make_user("red").pk, terms, at=int(timezone.now().timestamp()))
    room.game.players.filter(user__username="blue").update(seat_notices=[row._asdict()])


def test_table_news_is_in_the_readers_language_and_not_the_hosts(room):
    with speaking("de"):
        change(room, seats=3)
    assert blues_news(room, "en") == ["The settings have changed: 3 players."]
    assert blues_news(room, "de") == ["Die Einstellungen sind neu: 3 Personen."]


def test_a_built_in_map_has_its_translated_name_in_news_and_in_the_room(room, client):
    proposal = change(room, board=built_in_maps()["four-winds"]).game.proposed_settings
    assert "die Karte Vier Winde" in blues_news(room, "de")[0]
    hosting.answer(room.game.pk, make_user("blue"), proposal["id"], True)
    client.force_login(make_user("blue"))
    page = client.get(f"/games/{room.game.pk}/", headers={"Accept-Language": "de"})
    assert "<b>Vier Winde</b>" in page.text


def test_older_table_news_shows_its_english_terms(room):
    store_for_blue(room, "offer_declined", "2 wood for 1 ore")
    assert blues_news(room, "de") == ["red lehnt ab: 2 wood for 1 ore."]


def test_an_older_proposal_still_shows_and_can_be_agreed_to(room, client):
    proposal = change(room, stand_ins=False).game.proposed_settings
    del proposal["changes"]
    proposal["words"] = "a missed turn is skipped"
    Game.objects.filter(pk=room.game.pk).update(proposed_settings=proposal)
    store_for_blue(room, "settings_proposed", proposal["words"])
    assert "settings: a missed turn is skipped." in blues_news(room, "en")[0]
    client.force_login(make_user("blue"))
    assert "<li>A missed turn is skipped" in client.get(f"/games/{room.game.pk}/").text
    assert not hosting.answer(room.game.pk, make_user("blue"), proposal["id"], True).game.stand_ins


def stopped_plan():
    """Blue planned a village on Ochre, which Red then took."""
    table = past_setup()
    castles = {"frosthold": Holding(0, castle=True), "sunspire": Holding(1, castle=True, boats=1)}
    table = arrange(
        table, dict.fromkeys(table.state.islands) | castles, phase="building", rolls_left=0
    )
    plans.set_plan(table.game.pk, table.players[1].user, Plan((Build("village", "ochre"),)))
    act(arrange(table, {"ochre": Holding(0, base="village")}, {0: cards()}), EndTurn())
    sweep_now()
    return fresh(table)


def why_blue_was_called(table, language):
    table = fresh(table)
    with speaking(language):
        return plans.why_called(table, table.players[1])


def test_a_plans_stop_is_worded_on_reading():
    with speaking("de"):
        table = stopped_plan()
    assert why_blue_was_called(table, "en") == (
        "Your plan stopped. It can’t buy a village on Ochre. Another player holds Ochre."
    )
    assert why_blue_was_called(table, "de") == (
        "Dein Plan stoppt. Er kann ein Dorf auf Ochre nicht kaufen. Ochre ist besetzt."
    )


def test_an_export_gives_a_plans_stop_as_english_text():
    blue = stopped_plan().players[1].user
    with speaking("de"):
        [game] = json.loads("".join(export_as_json(blue)))["games"]
    assert game["plan_stop"] == {
        "reason": "impossible",
        "text": "It can’t buy a village on Ochre. Another player holds Ochre.",
    }


def test_an_older_stop_shows_its_english():
    table = stopped_plan()
    stop = {"reason": "threat", "text": "Your castle on Sunspire was attacked."}
    Player.objects.filter(pk=table.players[1].pk).update(plan_stop=stop)
    assert why_blue_was_called(table, "de") == f"Dein Plan stoppt. {stop['text']}"


def test_a_translated_heading_in_my_games_is_text(client):
    red = make_user("red", language="de")
    seating.create_game(red, Setup(seats=3))
    client.force_login(red)
    assert "&lt;i&gt;Partie zu 3" in client.get("/games/").text
