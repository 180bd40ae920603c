"""Every route, visited by everyone, around one running game by invitation."""

import copy
import itertools
import json
import re
from dataclasses import replace
from http.cookies import SimpleCookie

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver

from clubs import club_changes, members
from clubs.tournaments import tournament_changes
from games.editions import changes
from games.engine.cards import cards
from games.history import uploads
from games.models.setup import Setup
from games.notices.push.keys import site_key
from games.play import offers
from games.players import tokens
from tests.support.games import RECORDS, SECRET, all_rows, make_user, past_setup
from tests.support.routes import routes

ROLES = ("mover", "waiting", "outsider", "visitor")
TITLE = "Hush-hush"

# A route, then what GET and what POST answer each of the ROLES. One answer alone is for all four.
# "in" is a redirect to sign-in. "200*" changed something that is stored about games.
# Asking for changes takes a pass from a page, which nobody here has asked for.
TABLE = """
/healthz                                            | 200             | 405
/language/                                          | 405             | 302
/language/{code}.js                                 | 404             | 405
/admin/                                             | in              | in
/accounts/signup/                                   | 302 302 302 200 | 302 302 302 200
/accounts/login/                                    | 302 302 302 200 | 302 302 302 200
/accounts/login/code/                               | 302 302 302 200 | 302 302 302 200
/accounts/login/code/confirm/                       | 302 302 302 in  | 302 302 302 in
/accounts/login/passkey/                            | in              | in
/accounts/passkeys/                                 | 302 302 302 in  | 302 302 302 in
/accounts/passkeys/{passkey_id}/remove/             | 405             | 302 302 302 in
/accounts/second-factor/                            | 302 302 302 in  | 302 302 302 in
/accounts/second-factor/new/                        | 404 404 404 in  | 404 404 404 in
/accounts/second-factor/new/{key}/                  | 404             | 405
/accounts/inactive/                                 | 200             | 405
/accounts/confirm-email/                            | 200             | 405
/accounts/confirm-email/{key}/                      | 200             | 302
/accounts/password/reset/                           | 200             | 200
/accounts/password/reset/done/                      | 200             | 405
/accounts/email/                                    | 200 200 200 in  | 302 302 302 in
/accounts/password/change/                          | 200 200 200 in  | 200 200 200 in
/accounts/password/set/                             | 302 302 302 in  | 302 302 302 in
/accounts/reauthenticate/                           | 200 200 200 in  | 200 200 200 in
/accounts/reauthenticate/code/                      | 302 302 302 in  | 302 302 302 in
/accounts/reauthenticate/code/confirm/              | 302 302 302 in  | 302 302 302 in
/accounts/password/reset/key/{uidb36}-{key}/        | 200             | 200
/accounts/logout/                                   | 200 200 200 302 | 302
/accounts/invited/{token}/                          | 404             | 405
/accounts/settings/                                 | 200 200 200 in  | 200 200 200 in
/accounts/name/                                     | 200 200 200 in  | 200 200 200 in
/accounts/settings/resume-mail/                     | 405             | 302 302 302 in
/accounts/settings/test/                            | 405             | 302 302 302 in
/accounts/settings/push.json                        | 200 200 200 in  | 405
/accounts/settings/push/on/                         | 405             | 400 400 400 in
/accounts/settings/push/off/                        | 405             | 200 200 200 in
/accounts/settings/push/remove/                     | 405             | 302 302 302 in
/service-worker.js                                  | 200             | 405
/accounts/unsubscribe/{token}/                      | 404             | 404
/                                                   | 200             | 405
/robots.txt                                         | 200             | 405
/favicon.ico                                        | 302             | 405
/site.webmanifest                                   | 200             | 405
/privacy/                                           | 200             | 405
/terms/                                             | 404             | 405
/imprint/                                           | 404             | 405
/logo.png                                           | 404             | 405
/app-icon.png                                       | 404             | 405
/staff/site/                                        | 403 403 403 in  | 403 403 403 in
/rules/                                             | 200             | 405
/help/                                              | 200             | 405
/help/{topic}/                                      | 200             | 405
/learn/                                             | 200             | 405
/learn/{lesson}/                                    | 200             | 302
/learn/{lesson}/{moves}/                            | 302             | 302
/games/                                             | 200 200 200 in  | 405
/games/open/                                        | 200             | 405
/games/next/                                        | 302 302 302 in  | 405
/games/new/                                         | 200             | 200
/games/find/                                        | 200             | 200
/players/{username}/challenge/                      | 200 302 200 in  | 200 302 200 in
/games/new/map/                                     | 200             | 405
/games/play-here/                                   | 200             | 200
/games/play-now/                                    | 405             | 302*
/games/{game_id}/seats/                             | 200 200 404 404 | 405
/games/{game_id}/join/                              | 405             | 302 302 404 404
/games/{game_id}/sit/                               | 302 302 404 404 | 302 302 404 404
/games/{game_id}/leave/                             | 405             | 302 302 404 404
/games/{game_id}/cancel/                            | 405             | 302 302 404 404
/games/{game_id}/invite/                            | 405             | 302 302 404 404
/games/{game_id}/withdraw/                          | 405             | 302 302 404 404
/games/{game_id}/invitation/{token}/                | 302 302 404 404 | 405
/invitations/stop/{token}/                          | 404             | 404
/games/{game_id}/decline/                           | 405             | 302 302 404 404
/games/{game_id}/rematch/                           | 405             | 302 302 404 404
/games/{game_id}/host/                              | 405             | 302 302 404 404
/games/{game_id}/settings/                          | 302 302 404 in  | 302 302 404 in
/games/{game_id}/settings/answer/                   | 405             | 302 302 404 404
/games/{game_id}/seats/read/                        | 405             | 302 302 404 404
/games/{game_id}/hand-over/                         | 200 200 404 in  | 302 302 404 in
/games/{game_id}/give-seat/                         | 200 200 404 in  | 302 302 404 in
/games/{game_id}/channel/                           | 200 200 404 in  | 200 200 404 in
/accounts/chat-app/                                 | 200 200 200 in  | 200 200 200 in
/games/{game_id}/take-over/                         | 302 302 404 404 | 302 302 404 404
/editions/                                          | 200             | 200 200 200 in
/editions/{edition_id}/                             | 200 404 404 404 | 405
/editions/new/                                      | 200 200 200 in  | 200 200 200 in
/editions/new/check/                                | 405             | 200 200 200 in
/editions/new/start/                                | 200 200 200 in  | 405
/editions/{edition_id}/draw/                        | 200 404 404 in  | 200 404 404 in
/editions/{edition_id}/rules/                       | 200 404 404 404 | 405
/editions/{edition_id}/rules/change/                | 200 404 404 in  | 302 404 404 in
/editions/{edition_id}/change/                      | 405             | 302 404 404 in
/editions/{edition_id}/copy/                        | 405             | 302* 404 404 404
/editions/{edition_id}/trial/                       | 200 404 404 404 | 302* 404 404 404
/editions/{edition_id}/download/                    | 200 404 404 404 | 405
/editions/{edition_id}/print/                       | 200 404 404 404 | 405
/editions/{edition_id}/report/                      | 200 404 404 in  | 200 404 404 in
/staff/editions/{edition_id}/                       | 403 403 403 in  | 403 403 403 in
/maps/                                              | 301             | 301
/maps/{edition_id}/                                 | 301             | 301
/maps/{edition_id}/download/                        | 301             | 301
/maps/{edition_id}/remove/                          | 301             | 301
/maps/{key}/                                        | 200             | 405
/maps/{key}/download/                               | 200             | 405
/maps/{key}/print/                                  | 200             | 405
/maps/{key}/copy/                                   | 405             | 302* 302* 302* in
/games/{game_id}/                                   | 200 200 404 in  | 405
/changes/                                           | 404             | 405
/games/{game_id}/changes/                           | 200             | 405
/games/{game_id}/move/                              | 405             | 302* 302 404 in
/games/{game_id}/undo/                              | 405             | 302 302 404 in
/games/{game_id}/offer/                             | 405             | 302* 302* 404 in
/games/{game_id}/offer/answer/                      | 405             | 302 302* 404 in
/games/{game_id}/log/                               | 200 200 404 in  | 405
/games/{game_id}/chat/                              | 200 200 404 in  | 405
/games/{game_id}/chat/say/                          | 405             | 302* 302* 404 in
/games/{game_id}/chat/delete/                       | 404 404 404 in  | 302 302 404 in
/games/{game_id}/chat/held/                         | 405             | 302 302 404 in
/games/{game_id}/chat/read/                         | 405             | 302 302 404 in
/games/{game_id}/notes/                             | 405             | 302* 302* 404 in
/games/{game_id}/orders/                            | 405             | 302* 302* 404 in
/games/{game_id}/plan/                              | 405             | 302* 302* 404 in
/games/{game_id}/option/                            | 405             | 302* 302* 404 in
/api/v1/openapi.json                                | 200             | 200
/api/v1/games                                       | 200 200 200 401 | 422 422 422 401
/api/v1/games/{game_id}/join                        | 405             | 200 200 404 401
/api/v1/games/{game_id}/leave                       | 405             | 409 409 404 401
/api/v1/maps                                        | 200 200 200 401 | 405
/api/v1/games/{game_id}                             | 200 200 404 401 | 405
/api/v1/games/{game_id}/record                      | 200 200 404 401 | 405
/api/v1/games/{game_id}/map                         | 200 200 404 401 | 405
/api/v1/games/{game_id}/actions                     | 405             | 200* 422 404 401
/api/v1/games/{game_id}/undo                        | 405             | 422 422 404 401
/api/v1/games/{game_id}/take-back-seat              | 405             | 422 422 404 401
/api/v1/games/{game_id}/orders                      | 200 200 404 401 | 405
/api/v1/games/{game_id}/plan                        | 200 200 404 401 | 405
/api/v1/games/{game_id}/plan/fill                   | 405             | 200* 200* 404 401
/api/v1/games/{game_id}/messages                    | 200 200 404 401 | 201* 201* 404 401
/api/v1/games/{game_id}/offers                      | 200 200 404 401 | 201* 201* 404 401
/api/v1/games/{game_id}/offers/{offer_id}/accept    | 405             | 422 200* 404 401
/api/v1/games/{game_id}/offers/{offer_id}/decline   | 405             | 422 200* 404 401
/api/v1/games/{game_id}/offers/{offer_id}/withdraw  | 405             | 200* 422 404 401
/api/v1/games/{game_id}/invitations                 | 200 200 404 401 | 409 409 404 401
/api/v1/games/{game_id}/invitations/{invitation_id}/withdraw | 405     | 409 409 404 401
/api/v1/me/webhook                                  | 200 200 200 401 | 405
/api/v1/tournaments                                 | 405             | 422 422 422 401
/api/v1/tournaments/{tournament_id}                 | 200 200 404 401 | 405
/api/v1/tournaments/{tournament_id}/join            | 405             | 200 200 404 401
/api/v1/tournaments/{tournament_id}/withdraw        | 405             | 200 200 404 401
/api/v1/tournaments/{tournament_id}/start           | 405             | 422 403 404 401
/tournaments/{tournament_id}/results.csv            | 200 200 404 404 | 405
/api/v1/history                                     | 200 200 200 401 | 405
/api/v1/                                            | 404             | 404
/api/v1/{rest}                                      | 404             | 404
/history/                                           | 200             | 405
/history/records.zip                                | 200 200 200 in  | 405 405 405 in
/history/results.csv                                | 200 200 200 in  | 405 405 405 in
/ladder/                                            | 200             | 405
/players/{username}/                                | 200             | 405
/dice/                                              | 200             | 405
/games/{game_id}/dice/                              | 200 200 404 404 | 405
/games/{game_id}/record/                            | 200 200 404 404 | 405
/games/{game_id}/share/                             | 200 200 404 in  | 302 302 404 in
/games/{game_id}/replay/                            | 200 200 404 404 | 405
/games/{game_id}/story/                             | 200 200 404 404 | 405
/games/{game_id}/review/                            | 200 200 404 404 | 302 302 404 404
/games/{game_id}/review/{step}/                     | 404             | 405
/games/{game_id}/review/{step}/try/                 | 404             | 404
/games/{game_id}/review/{step}/try/{moves}/         | 404             | 404
/games/{game_id}/play-on/                           | 405             | 400 400 404 404
/games/{game_id}/picture.png                        | 200 200 404 404 | 405
/records/{record_id}/picture.png                    | 200             | 405
/records/                                           | 200 200 200 in  | 200 200 200 in
/records/{record_id}/                               | 200             | 405
/records/{record_id}/story/                         | 200             | 405
/records/{record_id}/review/                        | 200             | 302* 302* 302* in
/records/{record_id}/review/{step}/                 | 404             | 405
/records/{record_id}/review/{step}/try/             | 404             | 404
/records/{record_id}/review/{step}/try/{moves}/     | 404             | 404
/records/{record_id}/play-on/                       | 405             | 400
/records/{record_id}/remove/                        | 405 405 405 in  | 302* 302 302 in
/accounts/tokens/                                   | 200 200 200 in  | 200 200 200 in
/accounts/tokens/{token_id}/revoke/                 | 405 405 405 in  | 302 302 302 in
/accounts/vacation/                                 | 200 200 200 in  | 200 200 200 in
/accounts/vacation/{vacation_id}/end/               | 405             | 302 302 302 in
/accounts/export/                                   | 200 200 200 in  | 200 200 200 in
/accounts/delete/                                   | 200 200 200 in  | 200 200 200 in
/accounts/seat/                                     | 302 302 302 in  | 302 302 302 in
/accounts/seat/{key}/                               | 302 302 302 200 | 302 302 302 200
/accounts/blocked/                                  | 200 200 200 in  | 405
/players/{username}/block/                          | 200 200 200 in  | 302* 302 302* in
/players/{username}/report/                         | 200 200 200 in  | 200 200 200 in
/games/{game_id}/mute/                              | 200 200 404 in  | 302* 302* 404 in
/clubs/                                             | 200             | 405
/clubs/new/                                         | 200 200 200 in  | 200 200 200 in
/clubs/{club_id}/                                   | 200 200 404 in  | 405
/clubs/{club_id}/join/                              | 302 302 404 404 | 302 302 404 404
/clubs/{club_id}/leave/                             | 405             | 302* 302 404 in
/clubs/{club_id}/results/                           | 200 200 404 in  | 405
/clubs/{club_id}/history/                           | 200 200 404 in  | 405
/clubs/{club_id}/members/                           | 200 200 404 in  | 302 302 404 in
/clubs/{club_id}/maps/                              | 200 200 404 in  | 302 302 404 in
/clubs/{club_id}/table/                             | 200 200 404 in  | 200 200 404 in
/clubs/{club_id}/settings/                          | 200 302 404 in  | 200 302 404 in
/clubs/{club_id}/channel/                           | 200 302 404 in  | 200 302 404 in
/clubs/{club_id}/report/                            | 200 200 404 in  | 200 200 404 in
/tournaments/                                       | 200             | 405
/tournaments/new/                                   | 200 200 200 in  | 200 200 200 in
/tournaments/new/dates/                             | 200 200 200 in  | 405
/tournaments/{tournament_id}/                       | 200 200 404 in  | 302 302 404 in
/clubs/{club_id}/tournaments/                       | 200 200 404 in  | 405
/clubs/{club_id}/tournaments/new/                   | 200 302 404 in  | 200 302 404 in
/staff/tournaments/                                 | 403 403 403 in  | 405
/staff/tournaments/{tournament_id}/                 | 403 403 403 in  | 403 403 403 in
/staff/clubs/                                       | 403 403 403 in  | 405
/staff/clubs/{club_id}/                             | 403 403 403 in  | 403 403 403 in
/status.json                                        | 503             | 405
/staff/                                             | 403 403 403 in  | 405
/staff/log/                                         | 403 403 403 in  | 405
/staff/reports/                                     | 403 403 403 in  | 405
/staff/reports/{report_id}/act/                     | 405             | 403 403 403 in
/staff/games/{game_id}/                             | 403 403 403 in  | 405
/staff/games/{game_id}/act/                         | 405             | 403 403 403 in
/staff/players/{user_id}/                           | 403 403 403 in  | 405
/staff/players/{user_id}/act/                       | 405             | 403 403 403 in
/staff/mail/{kind}/{mail_id}/drop/                  | 405             | 403 403 403 in
/staff/sign-up-link/                                | 405             | 403 403 403 in
"""


ROWS = [[cell.split() for cell in line.split("|")] for line in TABLE.strip().splitlines()]
EXPECTED = {route[1:]: {"GET": get, "POST": post} for [route], get, post in ROWS}


def test_every_route_is_in_the_table():
    assert set(routes(get_resolver().url_patterns)) == set(EXPECTED)


class World:
    def __init__(self):
        site_key()  # as `serve` does
        table = past_setup(is_public=False, title=TITLE)
        self.game = game = table.game
        red, blue = (player.user for player in table.players)
        game.players.update(order_wild="ore")  # so that there are orders to turn off
        _, offer = offers.make(game.pk, red, cards(wood=1), cards(ore=1))
        record = uploads.keep_record(red, (RECORDS / "stops-on-a-wild-roll.json").read_bytes())
        club = club_changes.create(red, TITLE)
        members.join(club.pk, blue, club.invite_key)
        terms = tournament_changes.Terms(name=TITLE, setup=Setup())
        tournament = tournament_changes.create(red, terms, club)
        self.users = dict(zip(ROLES, (red, blue, make_user("outsider"), None), strict=True))
        self.tokens = {user: tokens.make_token(user, "t") for user in self.users.values() if user}
        edition = changes.create(red, replace(table.state.board, name=TITLE))
        self.client, self.rows = Client(), game_rows()
        self.cookies = {role: self._cookies(user) for role, user in self.users.items()}
        self.arguments = {
            **dict.fromkeys(["uidb36", "token", "rest", "kind", "code"], "x"),
            **dict.fromkeys(["mail_id", "report_id", "invitation_id", "vacation_id"], 1),
            "game_id": game.pk,
            "club_id": club.pk,
            "edition_id": edition.pk,
            "tournament_id": tournament.pk,
            "offer_id": offer.pk,
            "record_id": record.pk,
            "token_id": red.api_tokens.get().pk,
            "user_id": blue.pk,
            "username": "blue",
            "key": "known-world",
            "topic": "time",
            "step": 9,
            "passkey_id": 1,
            "lesson": "income",
            "moves": "x",
        }
        # One body with what each route needs, so that a POST acts wherever it is let in.
        roll = {"do": "roll"}
        self.json = {"version": game.seq, "action": roll, "give": {"wool": 1}, "get": {"ore": 1}}
        self.json["text"] = "Hi"
        self.form = {
            "version": game.seq,
            "move": json.dumps([roll]),
            "accept": offer.pk,
            "give_wool": 1,
            "get_ore": 1,
            "text": "Hi",
            "notes": "Hm",
            "plan": "fill",
            "option": "pause",
            "muted": 1,
            "share": 1,
            "name": "outsider",
            "invitation": 1,
        }

    def _cookies(self, user):
        if user:
            self.client.force_login(user)
        cookies, self.client.cookies = self.client.cookies, SimpleCookie()
        return cookies

    def visit(self, route, method, role):
        client, path = self.client, "/" + route.format(**self.arguments)
        client.cookies = copy.deepcopy(self.cookies[role])
        token = self.tokens.get(self.users[role])
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if method == "GET":
            return client.get(path, headers=headers)
        if path.startswith("/api/"):
            # An offer has a `to` as well, which is a seat.
            body = {"to": ["outsider"]} if route.endswith("/invitations") else self.json
            return client.post(path, body, content_type="application/json", headers=headers)
        return client.post(path, self.form)


def answer(world, route, method, role):
    with transaction.atomic():
        with CaptureQueriesContext(connection) as queries:
            response = world.visit(route, method, role)
            body = response.getvalue().decode(errors="replace")
        wrote = any(re.match(r"\s*(INSERT|UPDATE|DELETE)", each["sql"]) for each in queries)
        changed = wrote and game_rows() != world.rows
        transaction.set_rollback(True)
    assert SECRET not in body
    assert role in ("mover", "waiting") or TITLE not in body
    assert not (changed and method == "GET")
    to_sign_in = "/login/" in response.get("Location", "")
    return ("in" if to_sign_in else str(response.status_code)) + "*" * changed


def game_rows():
    # A token notes when it was last used.
    return {name: rows for name, rows in all_rows().items() if name != "ApiToken"}


@pytest.mark.django_db
def test_each_route_answers_each_role_as_the_table_says():
    world, found = World(), {route: {} for route in EXPECTED}
    for route, method in itertools.product(EXPECTED, ("GET", "POST")):
        answers = [answer(world, route, method, role) for role in ROLES]
        found[route][method] = answers[:1] if len(set(answers)) == 1 else answers
    assert found == EXPECTED
