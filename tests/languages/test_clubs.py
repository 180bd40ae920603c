"""What a club or a tournament stores is worded for whoever reads it."""

import json
from importlib import import_module
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from clubs import members, moderation, notices, tables
from clubs.tournaments import tournament_changes
from clubs.tournaments.places import ordinal
from clubs.tournaments.queries import next_season
from games.editions import changes
from games.engine.actions import Resign
from games.lobby import hosting
from games.maps import built_in_maps
from games.models import Actor, Game, GeneralNotice
from games.play import moves
from games.play.legal_moves import options
from games.players.erasure import delete_account
from games.players.export import export_as_json
from games.store.locking import locked
from languages.messages import Message
from languages.speaking import speaking
from tests.support.channels import deliver_all
from tests.support.clubs import browser_of, club_of, played_in, table_in
from tests.support.games import act, all_have_played
from tests.support.mail import member
from tests.support.tournaments import live_games, people, play_out, started_tournament

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("german")]

GERMAN = {
    "{name}, season {season}": "{name}, Saison {season}",
    "{tournament} has started": "{tournament} hat begonnen",
    "Division {number}, game {game}": "Staffel {number}, Partie {game}",
    "Division {number}": "Staffel {number}",
    "{name} won {game}.": "{name} hat {game} gewonnen.",
    "a club|{name} has joined.": "{name} ist dabei.",
    "{club} is closed": "{club} ist geschlossen",
    "Staff closed the club.": "Das Team hat den Club geschlossen.",
    "Remove {person}?": "<i>{person}</i> entfernen?",
    "Easy bot": "Leichter Bot",
    "Former player": "Ehemalige Person",
    "name of a map|Four Winds": "Vier Winde",
    "Who plays": "<i>Wer</i> spielt",
}


def reading_german(user):
    user.language = "de"
    user.save()
    return browser_of(user)


def test_each_entrant_reads_their_own_language_and_time_whoever_started_it():
    anke, ben = people(2)
    anke.time_zone = "Asia/Tokyo"
    reading_german(anke)
    with speaking("de"):
        season = play_out(started_tournament([anke, ben], is_league=True))
        told = GeneralNotice.objects.filter(occasion__endswith="started").order_by("user")
        subjects = [each.subject for each in told]
        exported = json.loads("".join(export_as_json(anke)))["account"]["bulletins"]
    assert subjects == ["Spring, Saison 1 hat begonnen", "Spring, season 1 has started"]
    assert exported[0]["subject"] == subjects[1]
    deadline = next_season(season).starts_at.astimezone(ZoneInfo("Asia/Tokyo"))
    assert f"{deadline:%H:%M} JST" in anke.general_notices.get(occasion__endswith="finished").text


def test_places_in_english():
    places = (str(ordinal(each)) for each in (1, 2, 3, 4, 11, 12, 21, 113, 122))
    assert " ".join(places) == "1st 2nd 3rd 4th 11th 12th 21st 113th 122nd"


def test_a_leagues_game_is_named_for_each_reader_and_in_english_for_programs():
    anke, ben = people(2)
    german, english = reading_german(anke), browser_of(ben)
    with speaking("de"):
        season = started_tournament([anke, ben], is_league=True)
        exported = json.loads("".join(export_as_json(anke)))["games"]
    game = live_games(season).get(slot__game=1)
    for path in ("/games/", f"/games/{game.pk}/"):
        theirs, ours = german.get(path).text, english.get(path).text
        assert "Staffel 1, Partie 1" in theirs
        assert "Spring, Saison 1" in theirs
        assert "Division 1, game 1" in ours
        assert "Spring, season 1" in ours
    labels = {(each["title"], each["group_label"]) for each in exported}
    assert ("Division 1, game 1", "Spring, season 1") in labels
    assert "Staffel 1" in german.get(season.get_absolute_url()).text
    results = german.get(reverse("tournament_csv", args=[season.pk])).text
    assert "Division 1" in results

    tournament_changes.rename(season.pk, "Plate")
    game.refresh_from_db()
    assert game.display_group == "Plate, season 1"


@pytest.mark.parametrize("terms", [{"is_league": True}, {"has_final": True}])
def test_games_from_before_slots_get_theirs(terms):
    tournament = play_out(started_tournament(people(4), pool_size=2, **terms))
    games = Game.objects.order_by("pk").values_list("slot", "group_label")
    as_made = list(games)
    Game.objects.update(slot=None, group_label=tournament.title)
    migration = import_module("clubs.migrations.0007_slots")
    migration.give_games_their_slots(apps, SimpleNamespace(connection=connection))
    assert list(games.all()) == as_made


def test_a_notice_from_before_languages_keeps_its_english():
    reading_german(anke := member("anke"))
    words = {"subject": "{Tides} is closed", "text": "Staff closed the club.", "button": "Open"}
    notice = GeneralNotice(user=anke, words=words)
    assert [notice.subject, notice.text, notice.button] == list(words.values())


def test_a_channel_reads_the_language_of_whoever_connected_it(chat_service):
    club, anke, ben = club_of("anke", "ben")
    reading_german(anke).post(f"/clubs/{club.pk}/channel/", {"url": chat_service.url("club")})
    members.join(club.pk, member("cleo"), club.invite_key)
    played_in(club, ben, anke, title="Lunch")
    deliver_all()
    heard = "\n".join(chat_service.texts("club"))
    assert "cleo ist dabei." in heard
    assert "ben hat Lunch gewonnen." in heard


def test_a_channel_names_a_bot_in_its_own_language_and_not_the_movers(chat_service):
    club, anke, ben = club_of("anke", "ben")
    browser_of(anke).post(f"/clubs/{club.pk}/channel/", {"url": chat_service.url("club")})
    game = table_in(club, ben, seats=2, title="Lunch").game
    hosting.add_bot(game.pk, ben, "easy")
    with locked(game.pk) as table:
        while table.state.phase == "setup":
            actor = Actor.BOT if table.mover.bot else Actor.PLAYER
            moves.perform(table, table.mover, options(table, table.mover)[0], actor)
    with speaking("de"):
        act(all_have_played(table), Resign(), user=ben)
    deliver_all()
    assert "Easy bot won Lunch." in "\n".join(chat_service.texts("club"))


def test_a_notice_names_a_former_player_in_its_readers_language():
    reading_german(anke := member("anke"))
    delete_account(ben := member("ben"))
    ben.refresh_from_db()
    notices.tell([anke], Message("{name} won.", name=ben.display_name), "", "/")
    assert anke.general_notices.get().subject == "Ehemalige Person won."


def test_a_shared_built_in_map_is_named_as_in_the_lobby():
    club, anke = club_of("anke")
    edition = changes.create(anke, built_in_maps()["four-winds"])
    tables.share_edition(club.pk, anke, edition.pk)
    page = reading_german(anke).get(reverse("club_maps", args=[club.pk])).text
    assert "Vier Winde" in page
    assert "Four Winds" not in page


def test_what_staff_do_is_told_in_each_members_language():
    club, anke, ben = club_of("anke", "ben", name="Tides")
    reading_german(anke)
    moderation.moderate(member("warden"), club.pk, "close", "")
    theirs, ours = anke.general_notices.get(), ben.general_notices.get()
    assert (theirs.subject, ours.subject) == ("Tides ist geschlossen", "Tides is closed")
    assert theirs.text.startswith("Das Team hat den Club geschlossen.")


def test_a_translation_stays_text():
    club, anke, _ = club_of("anke", "ben")
    browser = reading_german(anke)
    assert "&lt;i&gt;ben&lt;/i&gt; entfernen?" in browser.get(f"/clubs/{club.pk}/members/").text
    assert "&lt;i&gt;Wer&lt;/i&gt; spielt" in browser.get(f"/clubs/{club.pk}/table/").text
