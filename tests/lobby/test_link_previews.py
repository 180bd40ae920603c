"""What a chat app gets when a link is pasted into it: tags from the page, then the picture."""

import re
import struct
from datetime import timedelta
from html import unescape
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from games.drawing.link_picture import LinkPreview, draw_png, panel_of
from games.engine.rules import STANDARD_RULES
from games.history import game_views, previews, uploads
from games.lobby import invitations, seating
from games.maps import built_in_maps
from games.models.setup import Setup
from games.store.table import load_table
from tests.support.games import RECORDS, fresh, make_user, past_setup, recorded_game

pytestmark = pytest.mark.django_db

NARROWS = built_in_maps()["the-narrows"]


@pytest.fixture
def drawn(monkeypatch):
    """The posters that were drawn. Each is answered with its words, which is quicker."""
    posters = []
    monkeypatch.setattr(previews, "draw_png", lambda it: posters.append(it) or b"%a" % (it[1:],))
    return posters


def tags(client, path):
    found = re.findall(r'<meta property="og:(\S+)" content="([^"]*)">', client.get(path).text)
    return {name: unescape(value).removeprefix(settings.SITE_URL) for name, value in found}


def words_in(poster):
    drawn = (ElementTree.fromstring(tile.markup) for tile, _, _ in panel_of(poster))
    return [each.text for each in drawn if each.tag == "text"][1:]


def test_an_invitation_link_shows_the_host_the_free_seats_and_the_pace(client, red):
    setup = Setup(seats=3, is_public=False, rules=STANDARD_RULES.at_pace(2))
    game = seating.create_game(red, setup).game
    link = f"/games/{game.pk}/?key={game.invite_key}"
    said = tags(client, link)
    assert (said["url"], said["title"]) == (link, "red invites you to a game of Domination")
    assert said["description"].startswith("2 of 3 seats free. 2 days a turn, brisk pace, on ")

    picture = client.get(said["image"])
    assert (picture["Content-Type"], picture.content[:4]) == ("image/png", b"\x89PNG")
    assert struct.unpack(">II", picture.content[16:24]) == (1200, 630)
    assert "private" in picture["Cache-Control"]
    assert picture.content == draw_png(previews.game_poster(load_table(game.pk)))
    assert words_in(previews.game_poster(load_table(game.pk))) == [
        *("red’s game", "red", "Free seat", "Free seat"),
        *("Brisk pace", "2 days a turn", "2 of 3 seats free"),
    ]


@pytest.mark.parametrize(
    "heading",
    [
        "Die Vertretung von Maximiliane hat in Runde 13 gewonnen",
        "Le bot qui remplaçait Éloïse a gagné à la manche 13",
    ],
)
def test_a_long_result_is_drawn_whole(heading):
    assert " ".join(words_in(LinkPreview(NARROWS, (heading,), (), ()))) == heading


def test_a_private_game_shows_nothing_without_its_link(client, red, as_, drawn):
    game = seating.create_game(red, Setup(is_public=False)).game
    for query in ("", "?key=wrong", "?key=é"):
        assert tags(client, f"/games/{game.pk}/{query}") == {}
        assert client.get(f"/games/{game.pk}/picture.png{query}").status_code == 404
    assert "key" not in tags(as_(red), f"/games/{game.pk}/")["image"]
    assert drawn == []


@pytest.mark.parametrize("page", ["", "replay/", "story/"])
def test_a_revoked_link_takes_its_picture_with_it(client, drawn, page):
    table = past_setup(is_public=False)
    pk, red = table.game.pk, table.players[0].user
    said = tags(client, f"/games/{pk}/{page}?key={seating.share(pk, red).game.share_key}")
    assert "red v blue" in said["title"]
    assert client.get(said["image"]).status_code == 200
    seating.share(pk, red, False)
    assert client.get(said["image"]).status_code == 404


def test_a_finished_game_names_its_winner_and_a_replay_shows_the_step_linked_to(client, drawn):
    table = fresh(recorded_game("round-limit", title='"Ours" <b>'))
    game, path = table.game, f"/games/{table.game.pk}/"
    said = tags(client, path)
    assert said["title"] == '"Ours" <b>'
    assert f"{table.names[game.winner]} won in round {game.round}." in said["description"]
    for query in ("?step=1", ""):
        client.get(tags(client, f"{path}replay/{query}")["image"])
    assert (len(drawn[0].position.islands), drawn[1].position.islands) == (1, table.state.islands)


def test_an_uploaded_record_has_a_preview_too(client, red, drawn):
    record = uploads.keep_record(red, (RECORDS / "stops-on-a-wild-roll.json").read_bytes())
    assert client.get(tags(client, f"/records/{record.pk}/?step=1")["image"]).status_code == 200
    assert len(drawn[0].position.islands) == 1


@pytest.mark.parametrize("seq", ["", "-1", "x", "9" * 40])
def test_a_damaged_address_still_gives_a_picture(client, drawn, seq):
    assert client.get(f"/games/{past_setup().game.pk}/picture.png?seq={seq}").status_code == 200


def test_a_picture_is_drawn_once_until_what_it_shows_changes(client, red, blue, drawn):
    pk = seating.create_game(red, Setup(seats=3)).game.pk
    before = tags(client, f"/games/{pk}/")["image"]
    assert client.get(before).content == client.get(f"{before}0").content
    assert len(drawn) == 1
    seating.join(pk, blue)
    after = tags(client, f"/games/{pk}/")["image"]
    assert after != before
    assert b"1 of 3 seats free" in client.get(after).content


def test_drawing_is_limited_for_one_and_for_all_but_kept_pictures_are_not(
    client, drawn, time_machine
):
    time_machine.move_to(timezone.now(), tick=False)
    path = f"/games/{past_setup().game.pk}/picture.png"

    def ask(visitor, anew=True):
        if anew:
            cache.clear()
        return client.get(path, REMOTE_ADDR=f"192.0.2.{visitor}").status_code

    one, everyone = game_views.DRAWN_FOR_ONE.times, game_views.DRAWN_FOR_ALL.times
    assert {ask(1) for _ in range(one)} == {200}
    assert (ask(1, anew=False), ask(1)) == (200, 429)
    assert {ask(2 + each) for each in range(everyone - one)} == {200}
    assert (ask(99), len(drawn)) == (429, everyone)
    time_machine.shift(timedelta(minutes=1))
    assert ask(1) == 200


def test_words_are_drawn_with_the_font_that_comes_with_the_site():
    assert len({draw_png(LinkPreview(NARROWS, (name,), (), ())) for name in ("Ада", "Яна")}) == 2


def test_what_the_font_lacks_is_left_out_and_long_words_are_cut():
    poster = LinkPreview(NARROWS, ("東京", "<Tea> & 🎉 cake"), ("太郎", "W" * 30), ())
    assert words_in(poster) == ["<Tea> & cake", "Player 1", "W" * 11 + "…"]


def test_chat_apps_may_fetch_games_though_search_engines_may_not(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    for path in ("/games/bcdfg/", "/games/bcdfg/picture.png"):
        assert robots.can_fetch("Twitterbot/1.0", path)
        assert robots.can_fetch("facebookexternalhit/1.1", path)
        assert not robots.can_fetch("Googlebot", path)


def test_held_seats_are_not_free_in_a_preview_or_a_list(client, as_, red, blue, time_machine):
    game = seating.create_game(red, Setup(seats=3)).game

    def shown():
        said = tags(client, f"/games/{game.pk}/")["description"].partition(".")[0]
        words = words_in(previews.game_poster(load_table(game.pk)))
        assert words[-1] == said
        status = re.search(r'class="status ">([^<]*)', as_(red).get("/games/").text)[1]
        return said, words[2:4], " ".join(status.split())

    invitations.invite(game.pk, red, "blue")
    assert shown() == ("1 of 3 seats free", ["Held seat", "Free seat"], "1 free seat")
    for name in ("gold", "plum"):
        invitations.invite(game.pk, red, make_user(name).username)
    full = "Waiting for those who were invited"
    assert shown() == ("Held for those invited", ["Held seat"] * 2, full)
    time_machine.move_to(timezone.now() + timedelta(days=3))
    assert shown() == ("2 of 3 seats free", ["Free seat"] * 2, "2 free seats")
