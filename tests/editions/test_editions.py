"""Keeping, sharing and playing an edition, and what staff and a closed account do to one."""

import json
from dataclasses import replace

import pytest
from django.test import Client

from clubs import tables
from clubs.models import Tournament
from games.editions import changes
from games.engine.rules import STANDARD_RULES, new_games_rules
from games.lobby.forms import NewGameForm
from games.lobby.maps import maps_for
from games.maps import built_in_maps
from games.models import Edition, Game, GeneralNotice, MapCopy, Report, StaffAction
from games.players import blocking
from games.players.erasure import delete_account
from games.players.guests import transfer_games
from games.staff.pruning import prune
from games.store.boards import rules_of, start_of
from tests.support.clubs import browser_of, club_of
from tests.support.editions import HOUSE_RULES, RULES, edition_of
from tests.support.games import make_user, refused
from tests.support.tournaments import tournament_form

pytestmark = pytest.mark.django_db

GAME = {"seats": 2, "turn_minutes": 60, "access": "invitation"}


@pytest.fixture
def red():
    return make_user("red")


@pytest.fixture
def edition(red):
    return edition_of(red)


def press(edition, do, **fields):
    browser_of(edition.owner).post(f"/editions/{edition.pk}/change/", {"do": do, **fields})
    return Edition.objects.filter(pk=edition.pk).first()


def tap_start(client, path):
    fields = {field.name: field.value() for field in client.get(path).context["usual_game"]}
    client.post(f"/games/new/?map={fields['map']}", fields)
    return Game.objects.get()


def test_its_owner_renames_it_and_changes_its_rules(red, edition):
    assert press(edition, "rename", name=" Two \u202e Straits ").name == "Two Straits"
    for wrong in (" ", "x" * 81):
        assert press(edition, "rename", name=wrong).name == "Two Straits"
    client, path = browser_of(red), f"/editions/{edition.pk}/rules/change/"
    assert client.get(path).context["form"]["combat_table_castle"].value() == 1
    assert client.post(path, {"bank_rate": 99}).context["form"].errors
    assert Edition.objects.get().rules == RULES
    client.post(path, {"bank_rate": 3})
    assert Edition.objects.get().house_rules == {"bank_rate": 3}
    page = client.get(f"/editions/{edition.pk}/rules/")
    assert page.context["bank_rate"] == 3
    assert page.text.count('id="house-rules"') == 1


def test_a_link_lets_anyone_see_play_and_copy_until_it_is_withdrawn(edition):
    blue, page = make_user("blue"), edition.get_absolute_url()
    client = browser_of(blue)
    assert client.get(f"{page}?key=").status_code == 404
    key = press(edition, "share").share_key
    assert press(edition, "share").share_key == key
    for tab in ("", "rules/", "download/"):
        assert Client().get(f"{page}{tab}?key={key}").status_code == 200
    assert client.post(f"{page}change/?key={key}", {"do": "delete"}).status_code == 404
    assert (
        client.get(f"{edition_of(edition.owner).get_absolute_url()}?key={key}").status_code == 404
    )
    assert rules_of(tap_start(client, f"{page}?key={key}")) == RULES
    client.post(f"{page}copy/?key={key}")
    copy = blue.editions.get()
    assert (copy.name, copy.rules, copy.share_key) == ("Copy of Strait", RULES, "")

    press(edition, "withdraw")
    assert client.get(f"{page}?key={key}").status_code == 404
    assert client.post(f"/games/new/?map={key}", GAME | {"map": key}).context["form"].errors
    assert press(edition, "share").share_key != key


def test_a_club_sees_it_with_its_rules_but_not_its_link():
    club, ada, bob = club_of("ada", "bob")
    edition = press(edition_of(ada), "share")
    (place,) = browser_of(ada).get(edition.get_absolute_url()).context["places"]
    browser_of(ada).post(place.url, {"do": "share", "target": edition.pk})
    page = browser_of(bob).get(edition.get_absolute_url())
    assert page.status_code == 200
    assert edition.share_key not in page.text
    browser_of(bob).post(f"/clubs/{club.pk}/table/", GAME | {"map": edition.pk})
    assert rules_of(Game.objects.get()) == RULES
    tables.unshare_edition(club.pk, ada, edition.pk)
    assert browser_of(bob).get(edition.get_absolute_url()).status_code == 404


def test_a_built_in_map_is_copied(red):
    browser_of(red).post("/maps/the-sound/copy/")
    assert red.editions.get().board.islands == built_in_maps()["the-sound"].islands


def test_no_change_reaches_a_game_or_a_tournament(red, edition):
    client = browser_of(red)
    game = tap_start(client, edition.get_absolute_url())
    assert client.get(f"/tournaments/new/?map={edition.pk}").context["form"].unusual_groups()
    client.post("/tournaments/new/", tournament_form(map=edition.pk, rolls=3))
    changes.update(red, edition, board=replace(edition.board, name="New"), rules=STANDARD_RULES)
    assert press(edition, "delete") is None
    prune()
    state, tournament = start_of(Game.objects.get(pk=game.pk)), Tournament.objects.get()
    assert (state.board.name, state.rules) == ("Strait", RULES)
    assert tournament.map_name == "Strait"
    assert tournament.rules == new_games_rules(HOUSE_RULES | {"rolls": 3})
    assert [copy.name for copy in MapCopy.objects.all()] == ["Strait"]


@pytest.mark.parametrize(
    ("first", "then", "typed", "expected"),
    [
        ("", "mine", {}, HOUSE_RULES),
        ("", "mine", {"round_limit": 9}, HOUSE_RULES | {"round_limit": 9}),
        ("mine", "mine", {"combat_table_castle": 3}, HOUSE_RULES | {"combat_table": {}}),
        ("mine", "the-sound", {"bank_rate": 4}, {"bank_rate": 4}),
    ],
)
def test_a_chosen_map_brings_the_numbers_left_untouched(red, edition, first, then, typed, expected):
    maps = maps_for(red.pk) | {"mine": maps_for(red.pk)[str(edition.pk)]}
    shown = NewGameForm(maps=maps, initial={"map": first})
    sent = {field.name: "" if field.value() is None else field.value() for field in shown}
    form = NewGameForm(sent | typed | {"map": then}, maps=maps)
    assert form.is_valid(), form.errors
    assert form.setup.rules == new_games_rules(expected)


def test_old_addresses_lead_to_it(red, edition):
    client, page = browser_of(red), edition.get_absolute_url()
    for end, now in (("", ""), ("download/", "download/"), ("remove/", "")):
        assert client.get(f"/maps/{edition.pk}/{end}").url == page + now
    assert client.get("/maps/").url == "/editions/"
    assert client.get("/help/maps/").url == "/help/editions/"


def test_limits_hold_for_every_way_to_save(red, edition, monkeypatch):
    monkeypatch.setattr(changes, "MAX_EDITIONS", 2)
    changes.copy(red, edition.board, RULES)
    with refused("keep 2 editions"):
        changes.copy(red, edition.board, RULES)
    with monkeypatch.context() as patch, refused("no room"):
        patch.setattr("games.lobby.upload_quota.MAX_BYTES", 10)
        changes.rename(red, edition, "Bigger")
    for _ in range(changes.SAVES.times - 2):
        changes.SAVES.spend(red)
    with refused("a lot of maps"):
        changes.rename(red, edition, "Again")
    assert {copy.name for copy in MapCopy.objects.all()} == {"Strait", "Copy of Strait"}


def test_it_follows_a_guest_is_exported_and_goes_with_the_account(red, edition):
    guest = make_user("guest-1", email="", is_guest=True)
    edition_of(guest, rules=STANDARD_RULES)
    transfer_games(guest, red)
    export = json.loads(browser_of(red).post("/accounts/export/").getvalue())
    assert sorted(len(each["house_rules"]) for each in export["account"]["maps"]) == [0, 3]
    delete_account(red)
    prune()
    assert not MapCopy.objects.exists()


def test_staff_hear_of_it_find_it_rename_it_and_delete_it(red, edition):
    key, path = press(edition, "share").share_key, f"/staff/editions/{edition.pk}/"
    browser_of(make_user("blue")).post(
        f"/editions/{edition.pk}/report/?key={key}", {"reason": "No"}
    )
    staff = browser_of(make_user("warden", is_staff=True))
    for listing in ("/staff/reports/", "/staff/?q=strai", f"/staff/players/{red.pk}/"):
        assert path in staff.get(listing).text
    assert "Millbay" in staff.get(path).text

    staff.post(path, {"do": "rename_edition"})
    renamed = Edition.objects.get()
    assert (renamed.name, renamed.share_key, renamed.rules) == (f"Edition {edition.pk}", "", RULES)
    assert "millbay" not in json.dumps(renamed.copy.data).lower()
    assert edition.name in staff.get("/staff/reports/").text
    staff.post(path, {"do": "delete_edition"})
    assert not Edition.objects.exists()
    assert Report.objects.get().reported == red
    assert StaffAction.objects.filter(user=red).count() == 2
    assert GeneralNotice.objects.filter(user=red).count() == 2


def test_its_owner_can_be_reported_after_reported_editions_are_deleted(red, edition):
    blue = make_user("blue")
    for each in (edition, edition_of(red)):
        blocking.report(blue, red, "Rude", edition=each)
        changes.delete(red, each)
    blocking.report(blue, red, "Rude")
    assert blue.reports.count() == 2
