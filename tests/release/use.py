"""Reads all of a filled site, plays on, and tells what it saw.

Each release ran this as it was then. Its names follow today's code, and its keys only grow.
"""

import gzip
import io
import json
import random
from datetime import timedelta

from django.contrib.auth import authenticate, get_user
from django.core import mail
from django.test import Client, override_settings

from accounts.models import User
from clubs.models import Club, Tournament
from clubs.tournaments.standings import standings
from domination_site.backups import write_backup
from games.engine.board_format import board_to_json
from games.engine.position import position_to_json
from games.engine.records import entry_to_json
from games.history.logs import GameLog, UploadLog
from games.history.records import record_of
from games.lobby import seating
from games.models import Edition, Game, Offer, Review, UploadedRecord
from games.notices.email.sending import send_due
from games.play import moves, offers, votes
from games.play.legal_moves import options
from games.staff import repair
from games.store.boards import board_of
from games.store.log import fold_log, position_at
from games.store.plans import plan_of
from games.store.table import load_table
from games.sweep import sweep

MOVES_PLAYED_ON = 25
CLUB_PAGES = ("", "results/", "history/", "maps/", "tournaments/")
REMADE_BY_DJANGO = ("auth_permission", "django_content_type")


def rows():
    """By table and primary key."""
    write_backup(backup := io.BytesIO())
    tables = {}
    for line in map(json.loads, gzip.decompress(backup.getvalue()).splitlines()):
        if isinstance(line, dict):
            heading = line
        elif heading["table"] not in REMADE_BY_DJANGO:
            row = dict(zip(heading["columns"], line, strict=True))
            tables.setdefault(heading["table"], {})[row.get("id", line[0])] = row
    return tables


def position(state):
    return position_to_json(state) | {"out": state.out, "conquered": sorted(state.conquered)}


def history(game):
    table = load_table(game.pk)
    if not table.has_started:
        return {}
    return {
        "positions": [position(position_at(game, seq)) for seq in range(game.seq + 1)],
        "folded": [position(state) for _, state in fold_log(game)],
        "replay": [position(entry.after) for entry in GameLog(table).walk()],
        "latest": position(table.state),
        "prices": table.state.rules.costs._asdict(),
        "map": board_to_json(table.state.board),
        "record": record_of(table),
        "plans": [
            [entry_to_json(0, step, ()) for step in plan_of(it).steps] for it in table.players
        ],
        "differences": repair.differences(game.pk),
    }


def uploaded_record(upload):
    return [position(entry.after) for entry in UploadLog(upload).walk()]


def final_table(tournament):
    return [[row.name, row.pool, row.played, row.points] for row in standings(tournament).overall]


def browser_with(session):
    browser = Client(headers={"Host": "localhost"}, raise_request_exception=False)
    browser.cookies["sessionid"] = session
    return browser


def guest_visit(guest):
    """The game is private, so only its players can open it."""
    browser = browser_with(guest["session"])
    status = browser.get(f"/games/{guest['game']}/").status_code
    return {"status": status, "name": get_user(browser).username}


def visits(issued):
    """With a session, a token and a password from before the upgrade."""
    browser = browser_with(issued["session"])
    paths = ["/games/", "/history/", "/players/red/", "/accounts/tokens/"]
    paths += (f"/games/{game.pk}/" for game in Game.objects.all())
    paths += (f"/games/{game.pk}/story/" for game in Game.objects.filter(status="finished"))
    paths += (f"/records/{upload.pk}/" for upload in UploadedRecord.objects.all())
    paths += (f"/clubs/{club.pk}/{page}" for club in Club.objects.all() for page in CLUB_PAGES)
    paths += (f"/tournaments/{each.pk}/" for each in Tournament.objects.all())
    for review in Review.objects.all():
        subject = f"games/{review.game_id}" if review.game_id else f"records/{review.record_id}"
        paths.append(f"/{subject}/review/")
    seen = {path: browser.get(path).status_code for path in paths}
    moved = ["/maps/", *(f"/maps/{each.pk}/" for each in Edition.objects.all())]
    seen |= {path: browser.get(path, follow=True).status_code for path in moved}
    program = Client(headers={"Host": "localhost", "Authorization": f"Bearer {issued['token']}"})
    for game in Game.objects.all():
        seen[f"API {game.pk}"] = reply = program.get(f"/api/v1/games/{game.pk}").json()
        reply.get("legal_actions", []).sort(key=as_text)
    return seen | {"password": bool(authenticate(username="red", password="password of red"))}


def queued_mail():
    with override_settings(EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend"):
        mail.outbox = []
        while send_due():
            pass
    letters = [(letter.to[0], letter.body) for letter in mail.outbox]
    games = list(Game.objects.values_list("pk", flat=True))
    told = {f"{to} of {game}" for to, body in letters for game in games if game in body}
    told |= {f"{to} of a password" for to, body in letters if "password" in body}
    return dict.fromkeys(told, "told")


def as_text(action):
    return json.dumps(action, sort_keys=True)


def play_on(game):
    """The dice follow from the game's secret, so the same choices must give the same positions."""
    red, choices, seen = User.objects.get(username="red"), random.Random(1), []
    if game.status == "open":
        if game.seats > 2:
            return "It waits for more than one"
        return position(seating.join(game.pk, User.objects.get(username="green")).state)
    if game.is_paused:
        votes.resume(game.pk, red)
    table = load_table(game.pk)
    for offer in Offer.objects.filter(game=game, status="open", to_seat=0):
        table = offers.accept(game.pk, red, offer.pk)
    while len(seen) < MOVES_PLAYED_ON and table.mover:
        if table.game.autopilot:
            sweep(seconds=600)
            before, table = table.game.seq, load_table(game.pk)
            assert table.game.seq > before, "The sweep played nothing"
            if any(player.bot for player in table.players):
                return "A bot moved"  # how is its own affair
        else:
            legal = {
                as_text(entry_to_json(0, action, ())): action
                for action in options(table, table.mover)
                if type(action).__name__ != "Resign"
            }
            chosen = legal[choices.choice(sorted(legal))]
            table = moves.move(game.pk, table.mover.user, table.game.seq, [chosen])
        seen.append(position(table.state))
    return seen


def tried(read, *arguments):
    try:
        return read(*arguments)
    except Exception as error:
        return f"failed: {error!r}"


def use(clock, issued):
    games = {
        game.pk if game.group else game.title or game.pk: game
        for game in Game.objects.order_by("title")
    }
    seen = {
        "rows": rows(),
        "games": {title: tried(history, game) for title, game in games.items()},
        "records": {it.pk: tried(uploaded_record, it) for it in UploadedRecord.objects.all()},
        "maps": {it.pk: board_to_json(board_of(it.copy_id)) for it in Edition.objects.all()},
        "visits": tried(visits, issued),
        "guest": "guest" in issued and tried(guest_visit, issued["guest"]),
        "tournaments": {
            it.pk: tried(final_table, it) for it in Tournament.objects.filter(status="finished")
        },
    }
    clock.shift(timedelta(minutes=5))
    seen["mail"] = tried(queued_mail)
    live = {title: game for title, game in games.items() if not game.is_over}
    return seen | {"played on": {title: tried(play_on, game) for title, game in live.items()}}
