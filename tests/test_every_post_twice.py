"""Every route that takes a POST, sent twice. The first acts, and the second does nothing more."""

import json
from datetime import timedelta
from functools import cached_property

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.contrib import messages
from django.test import Client
from django.utils import timezone

from accounts import address_claims
from accounts.mail.unsubscribe import Subscription
from accounts.models import AddressClaim, User
from clubs import club_changes, members
from clubs.tournaments import tournament_changes
from games.editions import changes as editions
from games.engine.actions import Build
from games.engine.cards import cards
from games.history import uploads
from games.lobby import handovers, hosting, invitations, seating
from games.lobby.address_invitations import stop_link
from games.models import Player, Report
from games.models.setup import Setup
from games.play import chat, offers
from games.play.clocks import vacations
from games.players import tokens
from games.staff.actions import clock_mark
from tests.support.editions import CSV
from tests.support.forms import Sender
from tests.support.games import RECORDS, act, all_rows, recorded_game
from tests.support.mail import PASSWORD, delivered, member, path_in, queued
from tests.support.passkeys import Passkey, printed_link
from tests.support.push import Browser
from tests.support.scenes import frontier
from tests.support.tournaments import tournament_form
from tests.test_route_guards import EXPECTED

pytestmark = pytest.mark.django_db

RECORD = (RECORDS / "stops-on-a-wild-roll.json").read_bytes()
NEW_PASSWORD = {"password1": "quite another phrase", "password2": "quite another phrase"}
BOAT = {"do": "build", "piece": "boat", "island": "frosthold"}


class World:
    """Red sends the form, unless a row says otherwise. The rest is made when it is asked for."""

    def __init__(self):
        self.red, self.blue = member("red", is_staff=True), member("blue")
        self.sender = Sender(self.red)

    def by(self, user):
        self.sender = Sender(user)
        return self

    def first(self, path, **fields):
        reply = self.sender.send(path, **fields)
        self.sender.load_page()
        return reply

    @cached_property
    def table(self):
        return frontier(users=[self.red, self.blue], is_public=False)

    def device(self):
        self.first("/accounts/settings/push/on/", **Browser("https://push.example/1", "").fields)
        return {"device": self.red.targets.get().pk}

    def running(self, **fields):
        return {"game_id": self.table.game.pk, "version": self.table.game.seq, **fields}

    def built(self):
        self.table = act(self.table, Build("boat", "frosthold"))
        return self.running()

    def seat(self, **fields):
        Player.objects.filter(game=self.table.game, user=self.red).update(**fields)
        return self.running()

    def offer(self, maker):
        give, get = cards(ore=1), cards(wood=1)
        return offers.make(self.table.game.pk, maker, give, get)[1].pk

    def open(self, creator, **fields):
        game = seating.create_game(creator, Setup(seats=3)).game
        if creator == self.blue:
            invitations.invite(game.pk, creator, "red")
        return {"game_id": game.pk, **fields}

    def invited(self, field):
        fields = self.open(self.red)
        table = invitations.invite(fields["game_id"], self.red, "bob@example.org")
        return {**fields, field: table.game.invitations.get().pk}

    def proposal(self):
        game_id = self.open(self.blue)["game_id"]
        seating.join(game_id, self.red)
        shorter = Setup(seats=3, turn_time=timedelta(hours=1))
        game = hosting.change_settings(game_id, self.blue, shorter).game
        return {"game_id": game_id, "proposal": game.proposed_settings["id"], "agree": 1}

    def with_companion(self):
        setup = Setup(companions=("Mia",))
        return {"game_id": seating.create_game(self.red, setup).game.pk}

    def seat_on_offer(self):
        self.by(member("green")).seat(stood_in=True)
        game = handovers.agree(self.table.game.pk, self.blue, 0).game
        return self.running(key=game.handover["key"])

    def over(self, **fields):
        game = recorded_game("round-limit", users=[self.red, self.blue]).game
        return {"game_id": game.pk, **fields}

    def unread(self):
        chat.say(self.table.game.pk, self.blue, "Hello")
        return self.running()

    def own_message(self):
        game = chat.say(self.table.game.pk, self.red, "Hello").game
        return self.running(message=game.messages.get().pk)

    def held_words(self):
        held = self.red.held_words.create(chat=self.table.game.pk, text="Hello")
        return self.running(held=held.pk, do="post")

    def proven(self, **fields):
        self.first("/accounts/reauthenticate/", password=PASSWORD)
        return fields

    def new_passkey(self, path="/accounts/passkeys/"):
        self.passkey = Passkey()
        return self.proven() | self.passkey.made(self.sender.client, path)

    def kept_passkey(self):
        self.first("/accounts/passkeys/", **self.new_passkey())
        return {"passkey_id": self.red.authenticator_set.get().pk}

    def new_second_factor(self):
        self.request.getfixturevalue("settings").SITE_URL = "https://localhost"
        self.sender.client.get(printed_link("second_factor", "red"))
        return self.new_passkey("/accounts/second-factor/new/")

    def second_factor(self):
        self.first("/accounts/second-factor/new/", **self.new_second_factor())
        return self.passkey.used(self.by(self.red).sender.client, "/accounts/second-factor/")

    def without_password(self):
        self.red.set_unusable_password()
        self.red.save()
        return self.by(self.red)

    def code(self, path, **fields):
        self.first(path, **fields)
        return {"code": delivered()[-1].subject.split()[0]}

    def proof_code(self):
        return self.without_password().code(
            "/accounts/reauthenticate/code/", recipient=self.red.email
        )

    def new_password(self):
        self.first("/accounts/reauthenticate/code/confirm/", **self.proof_code())
        return NEW_PASSWORD

    def reset_link(self):
        self.by(None).first("/accounts/password/reset/", email=self.red.email)
        path = self.sender.client.get(path_in(delivered()[-1])).url
        return {"path": path, **NEW_PASSWORD}

    def confirmation(self):
        self.first("/accounts/email/", **self.proven(email="new@example.org", action_add=""))
        return {"key": EmailConfirmationHMAC(EmailAddress.objects.get(verified=False)).key}

    def seat_mail(self):
        fields = self.by(None).open(self.blue, username="ada", email="ada@example.org")
        self.first(f"/games/{fields['game_id']}/sit/", **fields)
        return AddressClaim.objects.get()

    def refused_mail(self):
        User.objects.filter(pk=self.red.pk).update(refused_email=self.red.email)
        return {}

    def hook(self, **fields):
        service = self.request.getfixturevalue("chat_service")
        return {"url": service.url("channel"), **fields}

    def tournament(self, *entrants, **fields):
        terms = tournament_changes.Terms(name="Spring", setup=Setup())
        tournament = tournament_changes.create(self.red, terms)
        for user in entrants:
            tournament_changes.enter(tournament.pk, user)
        return {"tournament_id": tournament.pk, **fields}

    def drawing(self):
        edition = editions.upload(self.red, CSV, "Strait")
        return {"edition_id": edition.pk, "base": edition.copy_id, "map": CSV.decode()}

    def edition(self, owner=None, **fields):
        return {"edition_id": editions.upload(owner or self.red, CSV, "Strait").pk, **fields}

    def club(self, *others, **fields):
        club = club_changes.create(self.red, "Tides", is_listed=True)
        for user in others:
            members.join(club.pk, user)
        return {"club_id": club.pk, **fields}

    def token(self):
        tokens.make_token(self.red, "Old")
        return {"token_id": self.red.api_tokens.get().pk}


def tomorrow():
    return timezone.localdate() + timedelta(days=1)


def visitor(**fields):
    return lambda w: w.by(None) and fields


# A route, and what to fill into its address and send to it.
ACTS_ONCE = {
    "accounts/signup/": visitor(username="ada", email="ada@example.org", password1=PASSWORD),
    "accounts/login/": visitor(login="red", password=PASSWORD),
    "accounts/login/code/": visitor(email="red@example.org"),
    "accounts/login/code/confirm/": lambda w: w.by(None).code(
        "/accounts/login/code/", email=w.red.email
    ),
    "accounts/confirm-email/{key}/": World.confirmation,
    "accounts/password/reset/": visitor(email="red@example.org"),
    "accounts/password/reset/key/{uidb36}-{key}/": World.reset_link,
    "accounts/email/": lambda w: w.proven(email="new@example.org", action_add=""),
    "accounts/password/change/": lambda w: {"oldpassword": PASSWORD, **NEW_PASSWORD},
    "accounts/password/set/": World.new_password,
    "accounts/reauthenticate/": lambda w: {"password": PASSWORD},
    "accounts/reauthenticate/code/": lambda w: w.without_password() and {"recipient": w.red.email},
    "accounts/reauthenticate/code/confirm/": World.proof_code,
    "accounts/login/passkey/": lambda w: (
        w.kept_passkey() and w.passkey.used(w.by(None).sender.client)
    ),
    "accounts/passkeys/": World.new_passkey,
    "accounts/passkeys/{passkey_id}/remove/": World.kept_passkey,
    "accounts/second-factor/": World.second_factor,
    "accounts/second-factor/new/": World.new_second_factor,
    "language/": lambda w: {"language": "de"},
    "accounts/logout/": lambda w: {},
    "accounts/name/": lambda w: w.proven(username="scarlet"),
    "accounts/settings/": lambda w: settings_form(w) | {"confirm_end_turn": ""},
    "accounts/settings/resume-mail/": World.refused_mail,
    "accounts/settings/test/": lambda w: {},
    "accounts/settings/push/on/": lambda w: Browser("https://push.example/1", "").fields,
    "accounts/settings/push/off/": World.device,
    "accounts/settings/push/remove/": World.device,
    "accounts/unsubscribe/{token}/": lambda w: {"path": Subscription(w.red, "turn").link},
    "accounts/tokens/": lambda w: {"name": "My bot"},
    "accounts/tokens/{token_id}/revoke/": World.token,
    "accounts/vacation/": lambda w: {"first_day": tomorrow(), "days": 2},
    "accounts/vacation/{vacation_id}/end/": lambda w: {
        "vacation_id": vacations.book(w.red, tomorrow(), 2).pk
    },
    "accounts/delete/": lambda w: {"proof": PASSWORD},
    "games/new/": lambda w: {"seats": 2, "turn_minutes": 2880, "access": "open"},
    "games/find/": visitor(seats=2, speed="days", username="ada", email="a@example.org"),
    "players/{username}/challenge/": lambda w: {"username": "blue", "turn_minutes": 60, "rolls": 1},
    "games/play-now/": visitor(),
    "games/play-here/": visitor(name_1="Mia", name_2="Tom"),
    "games/{game_id}/join/": lambda w: w.open(w.blue),
    "games/{game_id}/sit/": lambda w: w.by(None).open(
        w.blue, username="ada", email="a@example.org"
    ),
    "accounts/seat/": lambda w: {"code": address_claims.code_of(w.seat_mail())},
    "accounts/seat/{key}/": lambda w: {"key": address_claims.key_of(w.seat_mail())},
    "games/{game_id}/leave/": lambda w: w.open(w.red),
    "games/{game_id}/cancel/": lambda w: w.open(w.red),
    "games/{game_id}/invite/": lambda w: w.open(w.red, name="blue"),
    "games/{game_id}/withdraw/": lambda w: w.invited("invitation"),
    "invitations/stop/{token}/": lambda w: {"path": stop_link("bob@example.org")},
    "games/{game_id}/decline/": lambda w: w.open(w.blue),
    "games/{game_id}/host/": lambda w: w.open(w.red, do="add_bot", level="easy"),
    "games/{game_id}/settings/": lambda w: w.open(w.red, seats=4, turn_minutes=60, access="open"),
    "games/{game_id}/settings/answer/": World.proposal,
    "games/{game_id}/seats/read/": World.unread,
    "games/{game_id}/hand-over/": lambda w: w.by(w.blue).seat(stood_in=True) | {"seat": 0},
    "games/{game_id}/give-seat/": World.with_companion,
    "games/{game_id}/take-over/": World.seat_on_offer,
    "games/{game_id}/channel/": lambda w: w.hook(**w.running()),
    "accounts/chat-app/": World.hook,
    "games/{game_id}/rematch/": World.over,
    "games/{game_id}/review/": World.over,
    "records/{record_id}/review/": lambda w: {
        "record_id": uploads.keep_record(w.red, (RECORDS / "conquest.json").read_bytes()).pk
    },
    "games/{game_id}/play-on/": lambda w: w.by(None).over(step=20, seat=0, level="easy"),
    "games/{game_id}/move/": lambda w: w.running(move=json.dumps([BOAT])),
    "games/{game_id}/undo/": World.built,
    "games/{game_id}/offer/": lambda w: w.running(give_ore=1, get_wood=1),
    "games/{game_id}/offer/answer/": lambda w: w.running(accept=w.offer(w.blue)),
    "games/{game_id}/chat/say/": lambda w: w.running(text="Hello"),
    "games/{game_id}/chat/delete/": World.own_message,
    "games/{game_id}/chat/held/": World.held_words,
    "games/{game_id}/chat/read/": World.unread,
    "games/{game_id}/notes/": lambda w: w.running(notes="Take Anvil", notes_before=""),
    "games/{game_id}/orders/": lambda w: w.seat(order_roll=True),
    "games/{game_id}/plan/": lambda w: w.running(plan="fill"),
    "games/{game_id}/option/": lambda w: w.running(option="pause"),
    "games/{game_id}/share/": lambda w: w.running(shared=1),
    "games/{game_id}/mute/": lambda w: w.running(muted=1),
    "editions/": lambda w: {"file": CSV},
    "editions/new/": lambda w: {"map": CSV.decode()},
    "editions/{edition_id}/draw/": World.drawing,
    "editions/{edition_id}/change/": lambda w: w.edition(do="share"),
    "editions/{edition_id}/rules/change/": lambda w: w.edition(bank_rate=3),
    "editions/{edition_id}/trial/": lambda w: w.edition(),
    "editions/{edition_id}/copy/": lambda w: w.edition(),
    "editions/{edition_id}/report/": lambda w: w.edition(w.blue, reason="Rude"),
    "staff/editions/{edition_id}/": lambda w: w.edition(do="rename_edition"),
    "maps/{key}/copy/": lambda w: {"key": "the-sound"},
    "records/": lambda w: {"record": RECORD},
    "records/{record_id}/play-on/": lambda w: {
        "record_id": uploads.keep_record(w.red, RECORD).pk,
        "step": 20,
        "seat": 0,
        "level": "easy",
    },
    "records/{record_id}/remove/": lambda w: {"record_id": uploads.keep_record(w.red, RECORD).pk},
    "players/{username}/block/": lambda w: {"username": "blue"},
    "players/{username}/report/": lambda w: {"username": "blue", "reason": "Rude"},
    "staff/reports/{report_id}/act/": lambda w: {
        "report_id": Report.objects.create(reporter=w.red, reported=w.blue, reason="Rude").pk,
        "do": "close_report",
    },
    "staff/games/{game_id}/act/": lambda w: w.running(
        do="extend_deadline", hours=2, clock=clock_mark(w.table.game)
    ),
    "staff/players/{user_id}/act/": lambda w: {"user_id": w.blue.pk, "do": "remove_name"},
    "staff/mail/{kind}/{mail_id}/drop/": lambda w: {"kind": "account", "mail_id": queued().pk},
    "clubs/new/": lambda w: {"name": "Tides", "access": "private"},
    "clubs/{club_id}/join/": lambda w: w.by(None).club(username="ada", email="a@example.org"),
    "clubs/{club_id}/leave/": lambda w: w.club(w.blue),
    "clubs/{club_id}/members/": lambda w: w.club(w.blue, do="hand_on", target=w.blue.pk),
    "clubs/{club_id}/maps/": lambda w: w.club(
        do="share", target=editions.upload(w.red, CSV, "S").pk
    ),
    "clubs/{club_id}/table/": lambda w: w.club(w.blue, seats=2, turn_minutes=60, players=w.blue.pk),
    "clubs/{club_id}/settings/": lambda w: w.club(do="renew_link"),
    "clubs/{club_id}/channel/": lambda w: w.hook(**w.club()),
    "clubs/{club_id}/report/": lambda w: w.by(w.blue).club(reason="Rude"),
    "staff/clubs/{club_id}/": lambda w: w.club(do="remove_words"),
    "tournaments/new/": lambda w: tournament_form(),
    "clubs/{club_id}/tournaments/new/": lambda w: w.club(**tournament_form()),
    "tournaments/{tournament_id}/": lambda w: w.tournament(do="enter"),
    "staff/tournaments/{tournament_id}/": lambda w: w.tournament(do="call_off"),
    "staff/sign-up-link/": lambda w: {},
    "staff/site/": lambda w: {"announcement": "Club night is on Friday."},
    "api/v1/tournaments": lambda w: {"name": "Spring", "seats": 2},
    "api/v1/tournaments/{tournament_id}/join": World.tournament,
    "api/v1/tournaments/{tournament_id}/withdraw": lambda w: w.tournament(w.red),
    "api/v1/tournaments/{tournament_id}/start": lambda w: w.tournament(w.red, w.blue),
    "api/v1/games": lambda w: {"seats": 2},
    "api/v1/games/{game_id}/join": lambda w: w.open(w.blue),
    "api/v1/games/{game_id}/leave": lambda w: w.open(w.red),
    "api/v1/games/{game_id}/invitations": lambda w: w.open(w.red, to=["blue", "bob@example.org"]),
    "api/v1/games/{game_id}/invitations/{invitation_id}/withdraw": lambda w: w.invited(
        "invitation_id"
    ),
    "api/v1/games/{game_id}/actions": lambda w: w.running(action=BOAT),
    "api/v1/games/{game_id}/plan/fill": World.running,
    "api/v1/games/{game_id}/undo": World.built,
    "api/v1/games/{game_id}/take-back-seat": lambda w: w.seat(stood_in=True),
    "api/v1/games/{game_id}/messages": lambda w: w.running(text="Hi"),
    "api/v1/games/{game_id}/offers": lambda w: w.running(give={"ore": 1}, get={"wood": 1}),
    "api/v1/games/{game_id}/offers/{offer_id}/accept": lambda w: w.running(
        offer_id=w.offer(w.blue)
    ),
    "api/v1/games/{game_id}/offers/{offer_id}/decline": lambda w: w.running(
        offer_id=w.offer(w.blue)
    ),
    "api/v1/games/{game_id}/offers/{offer_id}/withdraw": lambda w: w.running(
        offer_id=w.offer(w.red)
    ),
}
NOT_SENT = {
    **{
        f"{subject}/review/{{step}}/try/{moves}": "Practice, which stores nothing."
        for subject in ("games/{game_id}", "records/{record_id}")
        for moves in ("", "{moves}/")
    },
    **{
        f"maps/{rest}": "An old address, which only redirects."
        for rest in ("", "{edition_id}/", "{edition_id}/download/", "{edition_id}/remove/")
    },
    "editions/new/check/": "It stores nothing.",
    "learn/{lesson}/": "It stores nothing.",
    "learn/{lesson}/{moves}/": "It stores nothing.",
    "admin/": "Django's own. Its forms are stamped like any other.",
    "accounts/export/": "A download, which only reads.",
    "api/v1/openapi.json": "It only reads.",
    "api/v1/": "Always 404.",
    "api/v1/{rest}": "One of the routes above with a slash at its end, or 404.",
}
# A second move is refused by its version, and says so.
TOLD_SO = {"games/{game_id}/move/", "games/{game_id}/undo/"}


def settings_form(world):
    form = world.sender.client.get("/accounts/settings/").context["form"]
    return {field.name: field.value() for field in form if field.value() is not False}


def errors_in(reply):
    said = messages.get_messages(reply.wsgi_request)
    return [str(each) for each in said if each.level == messages.ERROR]


def test_every_route_that_takes_a_post_is_listed():
    posted = {route for route, answers in EXPECTED.items() if "405" not in answers["POST"]}
    assert posted == {*ACTS_ONCE, *NOT_SENT}


@pytest.mark.parametrize("route", [each for each in ACTS_ONCE if not each.startswith("api/")])
def test_a_form_sent_twice_acts_once(route, request):
    world = World()
    world.request = request
    fields = dict(ACTS_ONCE[route](world))
    path = fields.pop("path", None) or "/" + route.format(**fields)
    never_answered = world.sender.twin()
    before = all_rows(None)
    first = world.sender.send(path, **fields)
    once = all_rows(None)
    assert (errors_in(first), first.status_code < 400, once != before) == ([], True, True)

    for repeater in (never_answered, world.sender):
        second = repeater.send(path, **fields)
        assert all_rows(None) == once
        assert second.status_code < 400
        assert bool(errors_in(second)) == (route in TOLD_SO)
        if first.status_code == 302:
            assert second.url.partition("?")[0] == first.url.partition("?")[0]
    assert never_answered.client.session.items() == world.sender.client.session.items()


@pytest.mark.parametrize("route", [each for each in ACTS_ONCE if each.startswith("api/")])
def test_an_api_request_sent_twice_with_one_key_acts_once(route):
    world = World()
    fields = ACTS_ONCE[route](world)
    token = tokens.make_token(world.red, "Bot")
    client = Client(headers={"Authorization": f"Bearer {token}", "Idempotency-Key": "1"})
    request = "/" + route.format(**fields), fields, "application/json"
    first = client.post(*request)
    once = all_rows(None)
    second = client.post(*request)
    assert first.status_code in (200, 201)
    assert (second.status_code, second.json()) == (first.status_code, first.json())
    assert all_rows(None) == once
