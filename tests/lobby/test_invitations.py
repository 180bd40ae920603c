import json
import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from games.engine.errors import Refusal
from games.lobby import hosting, invitations, seating
from games.lobby.address_invitations import fingerprint
from games.lobby.lists import my_games, open_games
from games.lobby.matching import fitting_tables
from games.lobby.recipients import read_recipients
from games.models import Invitation, StoppedAddress
from games.models.setup import SPEEDS, Setup
from games.players import blocking, erasure
from games.players.export import export_as_json
from games.staff import actions
from games.staff.pruning import prune
from tests.support.api import Caller
from tests.support.games import make_user, start_game
from tests.support.mail import delivered, path_in
from tests.support.newcomers import confirmed, newcomer, sit

pytestmark = pytest.mark.django_db
BOB = "bob@example.org"


def open_game(user, **setup):
    return seating.create_game(user, Setup(**setup)).game


def post(client, game, step, **fields):
    return client.post(f"/games/{game.pk}/{step}/", fields, follow=True).text


def member(name, address, **fields):
    user = make_user(name, email=address, **fields)
    EmailAddress.objects.create(user=user, email=address, verified=True, primary=True)
    return user


def ask(game, user, typed):
    return invitations.invite_all(game.pk, user, typed)[0]


def refusal_of(deed, *arguments):
    with pytest.raises(Refusal) as caught:
        deed(*arguments)
    return caught.value


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("cleo, dara", ["cleo", "dara"]),
        ("@cleo and dara.\ncleo;", ["cleo", "dara"]),
        ("Bob Ray <Bob@Example.org>; cleo", [BOB, "cleo"]),
        ('"Ray, Bob" <bob@example.org>, "a@b.co" <a@b.co>', [BOB, "a@b.co"]),
        ("a@b.co Bob <bob@example.org> Al <c@d.co>", ["a@b.co", BOB, "c@d.co"]),
        ("mailto:bob@example.org (Bob Ray)", [BOB]),
        ("\u202abob@example.org\u202c，o'hara@b.co", [BOB, "o'hara@b.co"]),
        (" ,; <>", []),
    ],
)
def test_a_list_is_read_as_people_paste_it(typed, read):
    assert read_recipients(typed) == read


class TestTheField:
    def test_it_takes_several_and_skips_those_who_are_there(self, as_, red, blue):
        game = open_game(red, seats=4)
        page = post(as_(red), game, "invite", name=f"blue, red, Bob <{BOB}>")
        assert f"blue and {BOB} are invited. red is in this game already." in page
        assert (page.count("Held for someone who"), page.count("Free seat")) == (2, 1)
        assert sorted(each.to[0] for each in delivered()) == [blue.email, BOB]

    @pytest.mark.parametrize(
        "wrong",
        [
            "bleu",
            "bob@",
            "a@localhost",
            "=?utf-8?q?x?=@b.co",
            "a@[10.0.0.1]",
            "a@b\0.co",
            "x" * 2001,
        ],
        ids=lambda wrong: ascii(wrong[:20]),
    )
    def test_one_mistake_invites_nobody_and_keeps_the_list(self, as_, red, blue, wrong):
        page = post(as_(red), open_game(red), "invite", name=f"blue, {BOB}, {wrong}")
        assert f'value="blue, {BOB}, ' in page
        assert 'id="invitee-error"' in page
        assert (Invitation.objects.count(), delivered()) == (0, [])

    def test_it_suggests_past_opponents_until_they_are_asked(self, as_, red):
        start_game()
        game = open_game(red)
        assert "+ blue" in as_(red).get(f"/games/{game.pk}/").text
        assert "+ blue" not in post(as_(red), game, "invite", name=["", "blue"])

    def test_a_guest_cannot_invite(self, guest):
        assert refusal_of(ask, open_game(guest), guest, BOB).code == "unconfirmed"

    def test_an_address_shows_only_to_who_typed_it(self, as_, red, blue):
        game = open_game(red, seats=3)
        seating.join(game.pk, blue)
        ask(game, red, BOB)
        page = as_(blue).get(f"/games/{game.pk}/").text
        assert "A friend of red" in page
        assert BOB not in page + as_(None).get(f"/games/{game.pk}/").text


class TestTheSenderLearnsNothing:
    @pytest.mark.parametrize("case", ["member", "blocker", "suspended", "seated", "stopped"])
    def test_of_whose_address_it_is(self, as_, red, case):
        game, client = open_game(red, seats=4), as_(red)
        owner = member("robert", BOB, is_active=case != "suspended")
        if case == "blocker":
            blocking.block(owner, red)
        elif case == "seated":
            seating.join(game.pk, owner)
        elif case == "stopped":
            StoppedAddress.objects.create(pk=fingerprint(BOB))
        seen = []
        for address in (BOB, "nobody@example.org"):
            page = post(client, game, "invite", name=address)
            again = refusal_of(ask, game, red, address).message
            listed = re.search(r'(?s)<ul class="invited.*?</ul>', page)[0]
            assert f"{address} is invited." in page
            seen.append(re.sub(rf'{address}|value="\w+"|\d', "", again + listed))
            post(client, game, "withdraw", invitation=game.invitations.get().pk)
            if address == BOB:
                ask(game, red, BOB)
                assert len(delivered(BOB)) == (case == "member")
                game.invitations.all().delete()
        assert seen[0] == seen[1]

    def test_by_also_naming_or_blocking_a_suspect(self, red):
        game, owner = open_game(red), member("robert", BOB)
        ask(game, red, f"{BOB}, robert")
        assert (len(my_games(owner).invited), len(delivered(BOB))) == (1, 1)
        blocking.block(red, owner)
        assert game.invitations.get().address == BOB

    @pytest.mark.parametrize(
        ("seats", "deeds"),
        [
            (3, "join"),
            (3, "decline decline"),
            (2, "decline join"),
            (3, "join leave decline"),
            (4, "confirm"),
            (3, "erase"),
        ],
    )
    def test_from_what_someone_does_who_was_also_named(self, as_, red, seats, deeds, mailed):
        """The host sees the same whether the address is theirs or a silent stranger's."""

        def seen(name, invited_address):
            user, game = member(name, f"{name}@example.org"), open_game(red, seats=seats)
            ask(game, red, f"{name}, {invited_address}")
            steps = {
                "confirm": lambda: confirmed(newcomer(game, f"{name}-away", user.email)),
                "erase": lambda: erasure.delete_account(user),
            }
            for deed in deeds.split():
                steps.get(deed, lambda deed=deed: post(as_(user), game, deed))()
            listed = Caller("red").get(f"games/{game.pk}/invitations").json()["items"]
            return (
                [(each["to"] == invited_address, each["status"]) for each in listed],
                [bool(each["held_until"]) for each in listed],
                invited_address in "".join(export_as_json(red)),
                game.players.count(),
                "by email declined" in mailed().get("red", ""),
            )

        assert seen("cleo", "cleo@example.org") == seen("dara", BOB)

    def test_from_a_decline(self, red, time_machine):
        game, owner = open_game(red), member("robert", BOB)
        ask(game, red, BOB)
        invitations.decline(game.pk, owner)
        time_machine.move_to(timezone.now() + timedelta(minutes=5))
        [told] = delivered(red.email)
        assert "Someone you invited by email declined" in told.body
        assert "robert" not in told.body


class TestMailToAStranger:
    def test_it_has_no_text_of_the_senders_but_a_name_that_is_no_link(self):
        sender = make_user("win.example.com")
        ask(open_game(sender, title="Cheap pills"), sender, f"Dear winner <{BOB}>")
        [mail] = delivered()
        assert mail.subject == "win example com invites you to a game of Domination"
        for body in (mail.body, mail.alternatives[0][0]):
            assert "win example com invites you" in body
            assert not re.search("pills|winner|win.example.com".replace(".", r"\."), body)

    def test_its_link_leads_to_the_held_seat_and_later_to_the_game(self, as_, red, blue):
        game = open_game(red, is_public=False)
        [invitation] = ask(game, red, BOB)
        link = path_in(delivered()[0])
        page = as_(None).get(link, follow=True)
        assert "red invites you" in page.text
        assert f'value="{BOB}"' in page.text
        post(as_(blue), game, "join", key=invitation.key)
        assert as_(blue).get(link).url == f"/games/{game.pk}/"
        assert "This invitation has ended" in as_(None).get(link).text
        assert not Invitation.objects.exists()

    def test_it_can_be_declined_with_no_account(self, as_, red, blue):
        game = open_game(red)
        [invitation] = ask(game, red, BOB)
        assert "You have declined" in post(as_(None), game, "decline", key=invitation.key)
        assert delivered(BOB) == []
        assert seating.join(game.pk, blue).has_started

    @pytest.mark.parametrize(("mode", "mails"), [("invitation", 1), ("closed", 0)])
    def test_it_goes_only_where_they_could_sign_up(self, as_, red, settings, mode, mails):
        settings.SIGN_UP = mode
        ask(open_game(red), red, BOB)
        pages = [as_(None).get(path_in(mail), follow=True) for mail in delivered()]
        assert ["Take a seat" in page.text for page in pages] == [True] * mails

    def test_one_click_stops_it_for_good(self, red, blue):
        ask(open_game(red), red, BOB)
        path = urlsplit(delivered()[0].extra_headers["List-Unsubscribe"].strip("<>")).path
        client = Client(enforce_csrf_checks=True)
        assert "Stop invitations?" in client.get(path).text
        assert "are stopped" in client.post(path, {"List-Unsubscribe": "One-Click"}).text
        ask(open_game(blue), blue, f"{BOB}, Bob+games@example.org")
        assert delivered() == []
        client.post(path, {"resume": ""})
        ask(open_game(blue), blue, BOB)
        assert len(delivered()) == 1
        assert client.post(path[:-3] + "/").status_code == 404

    def test_a_mailbox_gets_few(self):
        for name in ("red", "blue", "gold"):
            sender = make_user(name)
            for number in range(4):
                ask(open_game(sender), sender, f"bob+{number}@example.org")
        senders = [mail.subject.split()[0] for mail in delivered()]
        assert senders == ["red"] * 3 + ["blue"] * 3

    def test_a_sender_has_few_and_a_refused_list_costs_none(self, red):
        game, many = open_game(red), [f"a{number}@example.org" for number in range(13)]
        assert "a lot of people" in refusal_of(ask, game, red, " ".join(many)).message
        assert len(ask(game, red, " ".join(many[:12]))) == 12

    def test_it_is_theirs_once_the_address_has_an_account(self, red):
        game = open_game(red, is_public=True)
        ask(game, red, BOB)
        bob, day = member("bob", BOB), game.turn_time
        speed = next(each for each in SPEEDS.values() if each.shortest <= day <= each.longest)
        assert fitting_tables(bob.pk, game.seats, speed) == [game]
        invitations.decline(game.pk, bob)
        [exported] = json.loads("".join(export_as_json(bob)))["account"]["invitations"]
        assert (exported["game"], exported["declined"]) == (game.pk, True)
        assert fitting_tables(bob.pk, game.seats, speed) == []

    def test_the_address_is_exported_erased_and_forgotten(self, red, blue, time_machine):
        ask(open_game(red), red, BOB)
        ask(open_game(blue), blue, "al@example.org")
        assert BOB in "".join(export_as_json(red))
        erasure.delete_account(red)
        prune()
        assert Invitation.objects.get().address == "al@example.org"
        time_machine.move_to(timezone.now() + timedelta(days=31))
        prune()
        assert not Invitation.objects.exists()


class TestSittingDownFromTheMail:
    @pytest.fixture
    def game(self, red):
        return open_game(red, seats=3, is_public=False)

    @pytest.fixture
    def key(self, game, red):
        [invitation] = ask(game, red, BOB)
        delivered()
        return invitation.key

    def test_its_link_confirms_the_address_once(self, game, key):
        bob = get_user(sit(game, "Bob", "Bob@example.org", key=key).client)
        assert (bob.is_guest, bob.email, bob.seats.get().game) == (False, BOB, game)
        assert bob.emailaddress_set.get().verified
        assert delivered() == []
        assert get_user(sit(game, "Mal", BOB, key=key).client).is_anonymous

    def test_a_game_that_it_fills_is_rated(self, red):
        [invitation] = ask(game := open_game(red), red, BOB)
        sit(game, "Bob", BOB, key=invitation.key)
        game.refresh_from_db()
        assert (game.status, game.rated) == ("running", True)

    @pytest.mark.parametrize("case", ["another address", "an account", "the game's link"])
    def test_otherwise_the_address_gets_a_mail(self, game, key, case):
        address = "al@example.org" if case == "another address" else BOB
        if case == "an account":
            member("robert", BOB)
        key = game.invite_key if case == "the game's link" else key
        assert get_user(sit(game, "Al", address, key=key).client).is_guest
        assert "/accounts/seat/" in path_in(delivered(address)[0])


class TestAHeldSeat:
    @pytest.mark.parametrize("how", ["deleted", "suspended"])
    def test_it_goes_with_its_senders_account(self, red, blue, outsider, how):
        game, gold = open_game(red, seats=3), make_user("gold")
        seating.join(game.pk, blue)
        ask(game, blue, f"gold, {BOB}")
        if how == "deleted":
            erasure.delete_account(blue)
        else:
            actions.suspend(make_user("root", is_staff=True), blue, "Abuse")
        assert (game.invitations.count(), my_games(gold).invited) == (0, [])

    @pytest.mark.parametrize(("seats", "is_promised"), [(3, True), (2, False)])
    def test_it_is_promised_only_if_there_is_one_each(self, as_, red, blue, seats, is_promised):
        ask(game := open_game(red, seats=seats), red, f"blue, {BOB}")
        said = [*(mail.body for mail in delivered()), as_(blue).get(f"/games/{game.pk}/").text]
        assert ["eld for you" in each for each in said] == [is_promised] * 3

    def test_someone_unseated_is_no_longer_shown_as_invited(self, red):
        game, bob = open_game(red, seats=3), member("robert", BOB)
        ask(game, red, f"robert, {BOB}")
        hosting.unseat(game.pk, red, seating.join(game.pk, bob).player_of(bob.pk).pk)
        assert my_games(bob).invited == []

    def test_it_is_kept_from_others_for_two_days(self, as_, red, blue, outsider, time_machine):
        game = open_game(red)
        ask(game, red, "blue")
        assert refusal_of(seating.join, game.pk, outsider, game.invite_key).code == "seats_held"
        page = as_(outsider).get(f"/games/{game.pk}/").text
        assert ("held for people" in page, "Join the game" in page) == (True, False)
        assert "Held for you" not in page
        assert "Held for you" in as_(blue).get(f"/games/{game.pk}/").text
        listed = [game in open_games(each) for each in (red.pk, blue.pk, outsider.pk, None)]
        assert listed == [True, True, False, False]
        time_machine.move_to(timezone.now() + timedelta(days=2, seconds=1))
        assert game in open_games(None)
        assert seating.join(game.pk, outsider).has_started

    def test_only_as_many_are_held_as_were_invited(self, red, blue, outsider):
        game = open_game(red, seats=3)
        ask(game, red, "blue")
        seating.join(game.pk, outsider)
        assert refusal_of(seating.join, game.pk, make_user("gold")).code == "seats_held"
        assert seating.join(game.pk, blue).has_started

    def test_it_is_theirs_who_confirm_the_address_later(self, red):
        game = open_game(red, is_public=False)
        ask(game, red, BOB)
        assert seating.join(game.pk, member("robert", BOB)).has_started

    def test_withdrawing_frees_it_and_ends_the_link(self, as_, red, blue, outsider):
        game = open_game(red, seats=3, is_public=False)
        seating.join(game.pk, blue, game.invite_key)
        [invitation] = ask(game, red, BOB)
        assert "Only its sender" in post(as_(blue), game, "withdraw", invitation=invitation.pk)
        assert BOB not in post(as_(red), game, "withdraw", invitation=invitation.pk)
        assert as_(outsider).get(f"/games/{game.pk}/?key={invitation.key}").status_code == 404
        assert delivered(BOB) == []
        assert seating.join(game.pk, outsider, game.invite_key).has_started

    def test_someone_who_declined_can_be_asked_again(self, as_, red, blue):
        game = open_game(red)
        ask(game, red, "blue")
        invitations.decline(game.pk, blue)
        assert "Ask again" in as_(red).get(f"/games/{game.pk}/").text
        assert "Seat held until" in post(as_(red), game, "invite", name="blue")
        assert (len(my_games(blue).invited), len(delivered(blue.email))) == (1, 1)


def test_the_api_invites_lists_and_withdraws(red, blue):
    caller, path = Caller("red"), f"games/{open_game(red, seats=3).pk}/invitations"
    assert caller.post(path, {"to": ["blue", "bleu"]}).status_code == 422
    assert caller.post(path, {"to": []}).status_code == 422
    assert Caller("blue").post(path, {"to": [BOB]}).status_code == 403
    reply = caller.post(path, {"to": ["blue", BOB]})
    first, second = reply.json()["items"]
    assert (reply.status_code, first["to"], second["to"]) == (201, "blue", BOB)
    assert caller.post(f"{path}/{first['id']}/withdraw").json()["items"] == [second]
    assert caller.get(path).json()["items"] == [second]
