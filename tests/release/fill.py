"""Fills an empty site with a little of everything. It runs on the code of the new release.

When the site learns to store a new kind of thing, add one here.
"""

import json
import random
from datetime import date, timedelta
from pathlib import Path

from allauth.account.models import EmailAddress
from django.core.management import call_command
from django.test import Client

from accounts.mail.account_mail import queue_account_mail
from accounts.models import MailTopic
from clubs import club_changes, tables
from clubs import members as clubs_members
from clubs.tournaments import tournament_changes
from clubs.tournaments.queries import next_season
from games.editions import changes as editions
from games.engine.actions import Resign
from games.engine.cards import cards
from games.engine.rules import STANDARD_RULES, read_rules
from games.history import playing_on, uploads
from games.history.logs import GameLog, UploadLog
from games.history.review import queue
from games.lobby import hosting, invitations, seating
from games.models import Edition, EndOrder, Target, UploadedRecord
from games.models.setup import Setup
from games.notices.chat import hooks
from games.notices.email.sending import send_due
from games.notices.push.keys import site_key
from games.play import chat, moves, offers, votes
from games.play.autopilot import plans, standing_orders
from games.play.autopilot.standing_orders import Orders
from games.play.clocks import vacations
from games.play.legal_moves import options
from games.players import blocking, tokens
from games.store.boards import board_of
from tests.support import clubs, games, push, reviews, tournaments


def make_people():
    people = [games.make_user(name) for name in games.NAMES]
    for user in people:
        user.set_password(f"password of {user.username}")
        user.save()
        EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    green = people[3]
    green.time_zone, green.sleep_hours = "Europe/Paris", 8
    green.mail_choices = {MailTopic.TURN: "digest"}
    green.save()
    vacations.book(green, date(2026, 8, 1), 5)
    return people


def end_games(red, blue):
    games.recorded_game("two-players-elimination", title="won")
    games.recorded_game("round-limit", title="round limit")
    games.recorded_game("three-players-with-resignation", title="three")
    private = games.recorded_game("house-costs", title="house prices", is_public=False)
    seating.share(private.game.pk, red)
    games.act(games.pass_turn(games.past_setup(title="resigned")), Resign())
    called_off = games.past_setup(title="called off").game.pk
    for user in (red, blue):
        votes.vote_to_call_off(called_off, user)
    seating.cancel(seating.create_game(red, Setup(title="cancelled")).game.pk, red)


def begin_games(red, blue, green):
    games.recorded_game("every-action", upto=110, title="every action")
    games.recorded_game("stops-on-a-wild-roll", title="wild roll")
    games.start_game(4, title="in setup")
    prices = read_rules({"costs": {"village": {"wood": 1}, "boat": {"ore": 1}}, "round_limit": 40})
    games.pass_turn(games.past_setup(users=[red, green], rules=prices, title="cheap villages"))

    paused = games.take_income(games.past_setup(title="paused")).game.pk
    for user in (red, blue):
        votes.vote_to_pause(paused, user)

    upload = editions.upload(red, Path("tests/maps/files/clean.csv").read_bytes(), "Îles.csv")
    games.pass_turn(games.past_setup(board=board_of(upload.copy_id), title="own map"))
    uploads.keep_record(red, (games.RECORDS / "every-action.json").read_bytes())

    waiting = seating.create_game(red, Setup(rules=prices, title="open"))
    invitations.invite(waiting.game.pk, red, green.username)
    playing_on.play_on(red, games.Game.objects.get(title="won"), 20, 0, "easy")
    games.start_game(bots=("easy",), title="bot")
    games.sweep_now()


def talk_and_trade(red, blue, gold):
    table = games.take_income(games.past_setup(3, title="talk"))
    game = table.game.pk
    build = next(it for it in options(table, table.mover) if type(it).__name__ == "Build")
    moves.undo(game, red, games.act(table, build).game.seq)
    offers.accept(game, blue, offers.make(game, red, cards(wood=1), cards(ore=1), 1)[1].pk)
    offer = offers.make(game, red, cards(brick=1), cards(wool=1), 2)[1]
    offers.make(game, gold, cards(wool=1), cards(wheat=1), counters=offer.pk)
    offers.make(game, red, cards(ore=1), cards(wheat=1))
    standing_orders.set_orders(game, blue, Orders(True, "ore", EndOrder.SAVING, cards(ore=9)))
    chat.say(game, red, "Bonne chance à tous 🎲 <b>&</b> 100%")
    chat.say(game, gold, 'It\'s "my" island \\ not yours')
    chat.save_notes(game, red, "Take Dawnwatch.\nThen wait.")
    blocking.report(red, gold, "Gloats", table.game, table.game.messages.last())


def plan_and_propose(red, blue):
    planned = games.past_setup(rules=STANDARD_RULES.at_pace(3), title="planned").game.pk
    plans.fill(planned, blue)
    proposed = games.start_game(3, [red, blue], title="proposed").game.pk
    hosting.change_settings(proposed, red, Setup(seats=4, title="proposed"))


def review_games(red):
    won = games.load_table(games.Game.objects.get(title="won").pk)
    for log in (GameLog(won), UploadLog(UploadedRecord.objects.get())):
        queue.ask(red, log)
    reviews.work_off()


def hook(name):
    details = {"kind": "ntfy", "host": "ntfy.invalid"}
    return Target(channel="chat", address=f"https://ntfy.invalid/{name}", details=details)


def connect_channels(red, gold):
    hooks.set_own(gold, hook("gold"))
    hooks.connect(games.Game.objects.get(title="talk").pk, red, hook("table"))
    keys = {"p256dh": push.encoded(b"\x04" * 65), "auth": push.encoded(b"\x01" * 16)}
    details = {"keys": keys, "mark": "a-phone", "site": site_key().public}
    gold.targets.create(channel="push", address="https://push.invalid/1", details=details)


def run_a_club(red, blue, gold, green):
    """With a league whose first season is over, and a tournament under way."""
    club = club_changes.create(games.make_user("olga"), "Harbour", "We play at lunch.", True)
    members = [red, blue, gold, green, *tournaments.people(4)]
    for user in members:
        clubs_members.join(club.pk, user, club.invite_key)
    tables.share_edition(club.pk, red, Edition.objects.get().pk)
    clubs.played_in(club, red, blue, title="played in the club")
    clubs.table_in(club, blue, red, title="in the club")

    league = tournaments.started_tournament(members, club=club, pool_size=4, is_league=True)
    order = random.Random(1)  # so that some are level on points
    while not league.is_over:
        league = tournaments.play_out(league, rank=lambda user: order.random())
    for user in members[:3]:
        tournament_changes.enter(next_season(league).pk, user)
    tournaments.started_tournament([red, blue, gold], club=club)

    channel = hook("club")
    channel.added_by = games.make_user("olga")
    club_changes.connect_hook(club.pk, channel.added_by, channel)


def seat_a_guest(red):
    game = seating.create_game(red, Setup(seats=3, is_public=False, title="with a guest")).game
    browser = Client(headers={"Host": "localhost"})
    browser.post(
        f"/games/{game.pk}/sit/",
        {"key": game.invite_key, "username": "Ines", "email": "ines@example.org"},
    )
    invitations.invite(game.pk, red, "stranger@example.org")
    return {"session": browser.session.session_key, "game": game.pk}


def fill(clock, folder):
    call_command("migrate", verbosity=0)
    red, blue, gold, green = make_people()
    end_games(red, blue)
    clock.shift(timedelta(minutes=5))
    send_due()
    begin_games(red, blue, green)
    talk_and_trade(red, blue, gold)
    plan_and_propose(red, blue)
    run_a_club(red, blue, gold, green)
    review_games(red)
    connect_channels(red, gold)
    blocking.block(gold, games.make_user("grey"))
    queue_account_mail("password_changed", blue.email, {"user": blue})
    browser = Client()
    browser.force_login(red)
    issued = {"token": tokens.make_token(red, "A bot"), "session": browser.session.session_key}
    issued["guest"] = seat_a_guest(red)
    (folder / "issued.json").write_text(json.dumps(issued) + "\n")
    call_command("backup", str(folder / "site.backup"))
