"""Several players on one device: starting their game, and acting for the right seat."""

import io
import re
import zipfile
from datetime import timedelta
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from games.engine.actions import EndTurn, Resign, Roll
from games.engine.cards import cards
from games.engine.turn import options
from games.history.downloads import records_zip
from games.lobby import companion_handovers, guest_seats, handovers, seating
from games.lobby.arranged import room_for
from games.lobby.lists import awaited_game_ids, my_games
from games.models import Game, Notice, Offer, Status
from games.play import offers
from games.store.table import load_table
from tests.support.api import Caller
from tests.support.games import act, arrange, fresh, make_user, pass_turn, start_game, sweep_now

pytestmark = pytest.mark.django_db


def place_castles(table):
    while table.state.phase == "setup":
        table = act(table, options(table.state)[0])
    return table


def start(*names, client=None):
    fields = {f"name_{number}": name for number, name in enumerate(names, 1)}
    return (client or Client()).post("/games/play-here/", fields)


@pytest.fixture
def mum():
    return make_user("mum")


@pytest.fixture
def table(mum, client):
    client.force_login(mum)
    start("mum", "Mia", "Tom", client=client)
    return place_castles(load_table(Game.objects.get().pk))


def test_a_visitor_starts_a_game_and_keeps_it_on_signing_in(client, mum):
    page = client.get(start("Mia", "Tom", client=client).url)
    table = load_table(Game.objects.get().pk)
    assert sorted(each.user.companion_name for each in table.players) == ["Mia", "Tom"]
    assert (table.game.unrated_because, table.game.deadline) == ("shared_device", None)
    assert page.context["player"] == table.mover
    assert [each.game for each in client.get("/games/").context["mine"].running] == [table.game]

    mum.set_password("a long password")
    mum.save()
    mum.emailaddress_set.create(email=mum.email, verified=True, primary=True)
    client.post("/accounts/login/", {"login": "mum", "password": "a long password"})
    assert {each.keeper_id for each in fresh(table).players} == {mum.pk}
    assert fresh(table).game.status == Status.RUNNING


@pytest.mark.parametrize("names", [("Mia",), ("Mia", "mia"), ("Mia", "Easy bot"), ("Mia", "You")])
def test_wrong_names_make_nothing(names):
    assert list(start(*names).context["form"].errors) == ["name_2"]
    assert not User.objects.exists()


def test_a_site_without_guests_asks_for_an_account(settings):
    settings.SIGN_UP = "closed"
    assert start("Mia", "Tom").url.startswith("/accounts/login/")
    assert not User.objects.exists()


def test_with_no_clock_nobody_is_called_or_timed_out_until_90_idle_days(table, time_machine):
    for _ in range(3):
        time_machine.move_to(fresh(table).game.due_at - timedelta(days=1), tick=False)
        seq = fresh(table).game.seq
        Game.objects.update(due_at=table.game.started_at)
        sweep_now()
        assert (fresh(table).game.status, fresh(table).game.seq) == (Status.RUNNING, seq)
        moved = pass_turn(table)
    assert moved.game.due_at - moved.appended[-1].at == timedelta(days=90)
    time_machine.move_to(moved.game.due_at, tick=False)
    sweep_now()
    assert fresh(table).game.status == Status.ABANDONED
    assert not Notice.objects.exists()


def test_a_page_stays_with_its_seat(table, at, mum):
    device = at(table, mum)
    act(table, Roll())
    arrange(table, phase="building")
    ended = device.move(EndTurn(), **{"as": 0})
    assert ended.response.context["reader"].passes_to.seat == 1
    # Even with the new version, as a page that has refreshed itself sends it.
    assert device.move(Roll(), **{"as": 0}).response["X-Refused"]
    assert device.get().response.context["player"].seat == 1
    assert device.move(Resign(), htmx=False, **{"as": 2}).response.url.endswith("?as=2")
    assert fresh(table).state.out == (2,)
    assert at(table, make_user("eve")).move(Roll(), **{"as": 1}).status == 404


def test_every_form_and_sheet_link_names_the_seat(table, at, mum):
    html = at(table, mum).get(**{"as": 2}).html
    assert html.count('name="as" value="2"') == html.count('method="post"') > 2
    assert html.count('href="?as=2&') == html.count('href="?') > 2


def test_notes_are_the_seats_own_and_stay_covered(table, at, mum):
    device = at(table, mum)
    device.post("notes/", notes="Take Anvil", **{"as": 1})
    assert [each.notes for each in fresh(table).players] == ["", "Take Anvil", ""]
    assert "Take Anvil" not in device.get(**{"as": 0})
    assert '<details id="notes">' in device.get(**{"as": 1}).html


def test_an_offer_is_answered_only_for_a_seat_on_this_device(at, mum):
    table = place_castles(start_game(3, [mum, make_user("dad")], companions=("Mia",)))
    mia, own, dad = (table.names.index(each.name) for each in sorted(table.players, key=_role))
    arrange(table, hands={seat: cards(wood=1, ore=1) for seat in range(3)})
    offer = offers.make(table.game.pk, mum, cards(wood=1), cards(ore=1))[1]
    device = at(table, mum)
    [shown] = device.get(**{"as": own}).response.context["proposals"]
    assert [each.seat for each in shown.takers_here] == [mia]
    assert device.post(f"offer/answer/?by={dad}", accept=offer.pk).response["X-Refused"]
    assert device.move(Resign(), **{"as": dad}).status == 403
    device.post(f"offer/answer/?by={mia}", accept=offer.pk, **{"as": own})
    assert Offer.objects.get().status == "accepted"
    assert fresh(table).players[mia].hand == cards(wood=2)


def _role(player):
    return (not player.is_companion, player.user.username == "dad")


def test_the_api_acts_for_the_seat_to_move_or_the_one_named():
    mum = Caller("mum")
    assert mum.post("games", {"seats": 2, "companions": ["Mia", "Tom"]}).status_code == 422
    game = mum.post("games", {"seats": 3, "companions": ["Mia", "Tom"]}).json()
    assert (sorted(game["seats"]), game["rated"]) == (["Mia", "Tom", "mum"], False)
    path, movers = f"games/{game['id']}", set()
    while game["position"]["phase"] == "setup":
        movers.add(game["your_seat"])
        game = mum.move(game["id"], game["legal_actions"][0]).json()
    assert movers == {0, 1, 2}
    assert mum.get("games").json()["items"][0]["your_seat"] == 0

    waiting = mum.get(f"{path}?as=2").json()
    assert (waiting["your_seat"], waiting["legal_actions"]) == (2, [])
    roll = {"version": game["version"], "action": {"do": "roll"}}
    assert mum.post(f"{path}/actions?as=2", roll).status_code == 422
    assert Caller("eve").post(f"{path}/actions?as=0", roll).status_code == 403
    mum.send("PUT", f"{path}/orders?as=1", {"roll": True})
    assert [mum.get(f"{path}/orders?as={seat}").json()["roll"] for seat in (0, 1)] == [False, True]
    arrange(load_table(game["id"]), hands={1: cards(wood=1), 2: cards(ore=1)})
    offer = mum.post(
        f"{path}/offers?as=1", {"give": {"wood": 1}, "get": {"ore": 1}, "to": 2}
    ).json()
    assert mum.post(f"{path}/offers/{offer['id']}/accept?as=2").json()["your_seat"] == 2


def test_my_games_and_the_review_know_each_seat(table, client, mum):
    own = table.player_of(mum.pk).seat
    if own == 0:
        pass_turn(table)
    assert "’s turn" in client.get("/games/").text
    for _ in range(2):
        act(table, Resign())
    review = f"/games/{table.game.pk}/review/"
    for query, seat in (("", own), ("?as=1", 1), ("?as=2", 2)):
        subject = client.get(f"{review}{query}").context["subject"]
        assert (subject.my_seat, subject.query[-4:]) == (seat, f"as={seat}")


def test_undo_plans_and_the_catch_up_are_the_seats_own(table, at, mum):
    device = at(table, mum)
    pass_turn(table)
    starts = [device.get(**{"as": seat}).response.context["story_start"] for seat in (0, 1)]
    assert starts[0] > starts[1]
    act(table, Roll())
    arrange(table, phase="building", hands={1: cards(wood=9)})
    seq = act(table, options(fresh(table).state)[0]).game.seq
    assert device.post("undo/", version=seq, **{"as": 0}).response["X-Refused"]
    assert "X-Refused" not in device.post("undo/", version=seq, **{"as": 1}).response
    device.post("plan/", plan="fill", **{"as": 2})
    assert [bool(each.plan) for each in fresh(table).players] == [False, False, True]


def test_someone_with_no_seat_of_their_own_can_share_the_game(client):
    url = start("Mia", "Tom", client=client).url
    client.post(reverse("sharing", args=[Game.objects.get().pk]), {"shared": "1"})
    assert Client().get(url, {"key": Game.objects.get().share_key}).status_code == 200


def test_a_companions_private_message_is_covered_and_muting_covers_every_seat(at, mum):
    table = place_castles(start_game(3, [mum, make_user("dad")], companions=("Mia",)))
    mia, own, dad = sorted(table.players, key=_role)
    at(table, dad.user).post("chat/say/", text="Psst", to_user=mia.user_id)
    device = at(table, mum)
    assert "Psst" not in device.get(**{"as": own.seat})
    page = device.get(**{"as": mia.seat}).html
    assert "Psst" in page.split("Show a private message")[1].split("</details>")[0]
    device.post("mute/", htmx=False, muted=1, **{"as": mia.seat})
    assert "Unmute" in device.get(**{"as": mia.seat})
    assert fresh(table).players[own.seat].muted


def test_it_awaits_its_keeper_only_once_someone_else_has_a_seat(table, mum):
    assert (awaited_game_ids(mum.pk), my_games(mum).awaiting) == ([], [])
    given = next(each for each in table.players[1:] if each.is_companion)
    handovers.take(table.game.pk, make_user("gran"), companion_handovers.link_key(given))
    assert awaited_game_ids(mum.pk) == [each.game.pk for each in my_games(mum).awaiting] != []


def test_a_game_of_companions_alone_is_its_keepers(client, mum, monkeypatch):
    client.force_login(mum)
    monkeypatch.setattr(seating, "MAX_GAMES_A_USER", 2)
    assert [start("Mia", "Tom", client=client).status_code for _ in range(3)] == [302, 302, 200]
    files = zipfile.ZipFile(io.BytesIO(b"".join(records_zip(mum)))).namelist()
    assert sum(name.startswith("records/") for name in files) == 2

    joined = mum.date_joined - timedelta(days=365)
    User.objects.filter(pk=mum.pk).update(is_guest=True, is_named=True, date_joined=joined)
    guest_seats.forget_unconfirmed()
    assert User.objects.get(pk=mum.pk).username == "mum"


def test_my_games_names_everyone_on_the_device(table, client):
    heading = client.get("/games/").text.split(f'<a href="/games/{table.game.pk}/">')[1]
    assert all(name in heading.split("</a>")[0] for name in ("mum", "Mia", "Tom"))


def test_a_game_on_her_device_counts_once_for_tournaments_and_staff(table, client, mum):
    start("Ann", "Ben", client=client)
    assert room_for([mum.pk]) == {mum.pk: seating.MAX_GAMES_A_USER - 2}
    client.force_login(make_user("admin", is_staff=True))
    hers = reverse("staff_player", args=[mum.pk])
    assert client.get(hers).context["games"] == list(Game.objects.order_by("-created_at"))
    assert hers in client.get(reverse("staff_player", args=[mum.companions.first().pk])).text


def test_the_replay_is_for_the_seat_whose_page_led_to_it(table, client):
    game = f"/games/{table.game.pk}/"
    for _ in range(2):  # while it runs, and once it is over
        table = act(table, Resign())
        for seat in range(3):
            links = re.findall(
                rf'href="({game}replay/[^"]*)"', client.get(f"{game}?as={seat}").text
            )
            pages = [client.get(unescape(link), follow=True) for link in links]
            assert {page.context["subject"].my_seat for page in pages} == {seat}
