from datetime import timedelta
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import MailChoice, MailTopic, User
from games.engine.actions import Roll
from games.engine.cards import cards
from games.engine.state import Holding
from games.models import Game, Notice, Player
from games.notices import text
from games.notices.email.sending import send_due
from games.play import offers, votes
from games.store.locking import locked
from tests.support.games import (
    act,
    arrange,
    fresh,
    load_dice,
    make_user,
    pass_turn,
    past_setup,
    recorded_game,
    sweep_now,
)
from tests.support.mail import PASSWORD, delivered, path_in, without_mail_so_far
from tests.support.smtp import links_in

pytestmark = pytest.mark.django_db
BLUE = "blue@example.com"
DELAY = timedelta(minutes=2)


@pytest.fixture
def table():
    """Red is about to roll."""
    return without_mail_so_far(past_setup(title="Friday night"))


def blue_is(**fields):
    User.objects.filter(username="blue").update(**fields)


def blue_has_orders(**fields):
    Player.objects.filter(user__username="blue").update(**fields)


def test_it_tells_what_happened_the_hand_and_the_deadline(table, clock):
    blue_is(time_zone="Asia/Tokyo")
    load_dice(table, 3)
    table = arrange(pass_turn(table), hands={1: cards(wood=2, ore=1)})
    clock.shift(DELAY)
    [mail] = delivered(BLUE)
    assert mail.subject == "[Your turn] Friday night"
    for part in (mail.body, mail.alternatives[0].content):
        assert "red rolled 3" in part
        assert "Thursday 3 January, 21:00 JST" in part
        assert "extra time lasts until Saturday 5 January, 21:00 JST" in part
        assert "Your castle is safe" in part
    assert "Your hand: 2 wood and 1 ore." in mail.body
    assert table.game.dice_secret not in mail.message().as_string()


def test_the_story_and_its_lead_read_the_log_once(table, clock):
    pass_turn(table)
    clock.shift(DELAY)
    with CaptureQueriesContext(connection) as queries:
        assert len(delivered(BLUE)) == 1
    assert sum('"games_action"."events"' in each["sql"] for each in queries) == 1


def test_it_warns_of_an_army_next_to_the_castle(table, clock):
    [castle] = table.state.held_by(1)
    beside = next(iter(table.state.board.neighbours[castle]))
    pass_turn(arrange(table, {beside: Holding(0, base="village", boats=1, armies=(2,))}))
    clock.shift(DELAY)
    [mail] = delivered(BLUE)
    assert "Your castle is in danger. red could take your castle" in mail.body


@pytest.mark.parametrize(
    ("hand", "base", "is_safe", "is_in_danger"),
    [
        (cards(), None, True, False),
        (cards(wood=1, wheat=1, wool=1, ore=1, brick=1), "village", False, True),
        # Red's own roll is not enough, but a city is also paid when Blue rolls.
        (cards(wood=2, wheat=1), "city", False, False),
    ],
)
def test_safe_counts_what_a_rival_can_buy(table, clock, hand, base, is_safe, is_in_danger):
    assert table.state.held_by(1).keys() == {"frosthold"}
    table = pass_turn(table)
    arrange(table, {"ironpeak": base and Holding(0, base=base)}, {0: hand})
    clock.shift(DELAY)
    with mock.patch.object(text, "is_castle_safe", wraps=text.is_castle_safe) as search:
        text.text_of_notice(Notice.objects.filter(topic="turn").latest("pk"), fresh(table))
        assert not search.called  # push and chat stop here
        [mail] = delivered(BLUE)
    assert ("castle is safe" in mail.body, "in danger" in mail.body) == (is_safe, is_in_danger)
    assert search.call_count == (not is_in_danger)


def test_a_long_story_is_cut(clock):
    table = without_mail_so_far(recorded_game("conquest", upto=150))
    Player.objects.update(last_move_seq=0, story_seq=0)
    Notice.objects.create(
        user=table.mover.user, game=table.game, topic="turn", seq=table.game.turn_seq
    )
    [mail] = delivered()
    assert mail.body.count("\n- ") == 20
    assert "Open the game to see all the moves." in mail.body


def test_its_link_opens_the_game_at_once_or_after_sign_in(table, clock, client):
    blue = table.players[1].user
    blue.set_password(PASSWORD)
    blue.save()
    EmailAddress.objects.create(user=blue, email=BLUE, verified=True, primary=True)
    pass_turn(table)
    clock.shift(DELAY)
    link, game = path_in(delivered(BLUE)[0]), f"/games/{table.game.pk}/"
    sign_in = client.get(link).url
    assert client.post(sign_in, {"login": "blue", "password": PASSWORD}).url == game
    assert "Your turn" in client.get(link).text


def test_one_games_mails_form_a_thread_apart_from_other_games(clock):
    table, _ = past_setup(), past_setup()
    pass_turn(table)
    clock.shift(DELAY)
    mails = delivered(BLUE)
    ours = [mail.extra_headers for mail in mails if table.game.pk in mail.body]
    assert len({headers["Message-ID"] for headers in ours}) == 2
    assert len({(headers["References"], headers["In-Reply-To"]) for headers in ours}) == 1
    assert len({mail.extra_headers["References"] for mail in mails}) == 2


@pytest.mark.parametrize("minutes", [2, 15])
def test_it_waits_as_long_as_the_player_chose(table, clock, minutes):
    blue_is(mail_delay_minutes=minutes)
    pass_turn(table)
    clock.shift(timedelta(minutes=minutes, seconds=-1))
    assert delivered() == []
    clock.shift(1)
    assert len(delivered()) == 1


def test_none_is_sent_to_a_player_who_has_moved_meanwhile(table, clock):
    act(pass_turn(table), Roll())
    clock.shift(DELAY)
    assert delivered() == []
    assert Notice.objects.get().outcome == "stale"


def test_it_is_checked_again_at_each_retry(table, clock, smtp):
    table = pass_turn(table)
    clock.shift(DELAY)
    smtp.stop()
    send_due()
    pass_turn(table)
    smtp.start()
    clock.shift(DELAY)
    send_due()
    assert [mail["To"] for mail in smtp.messages] == ["red@example.com"]


def test_an_open_tab_does_not_suppress_it(table, clock, client):
    client.force_login(pass_turn(table).mover.user)
    assert client.get(f"/games/{table.game.pk}/").status_code == 200
    clock.shift(DELAY)
    assert len(delivered(BLUE)) == 1


def test_a_roll_by_standing_order_does_not_suppress_it(table, clock):
    blue_has_orders(order_roll=True, order_wild="ore")
    pass_turn(table)
    sweep_now()
    clock.shift(DELAY)
    [mail] = delivered(BLUE)
    assert "(standing order)" in mail.body


def test_nor_do_orders_that_are_playing_just_as_it_falls_due(table, clock):
    pass_turn(table)
    clock.shift(DELAY)
    with locked(table.game.pk) as table:
        table.mover.order_roll, table.game.autopilot = True, "standing_order"
    assert delivered() == []
    sweep_now()
    clock.shift(DELAY)
    assert len(delivered(BLUE)) == 1


def test_nor_does_an_old_offer_of_theirs_being_accepted(table, clock):
    red, blue = (player.user for player in table.players)
    arrange(table, hands={0: cards(wood=1), 1: cards(ore=1)})
    _, offer = offers.make(table.game.pk, blue, cards(ore=1), cards(wood=1))
    pass_turn(table)
    offers.accept(table.game.pk, red, offer.pk)
    clock.shift(DELAY)
    assert len(delivered(BLUE)) == 1


@pytest.mark.parametrize("had_moved", [False, True])
def test_the_end_of_a_pause_brings_one_mail(table, clock, had_moved):
    table = pass_turn(table)
    if had_moved:
        act(table, Roll())
    for player in table.players:
        votes.vote_to_pause(table.game.pk, player.user)
    clock.shift(30)
    votes.resume(table.game.pk, table.players[0].user)
    clock.shift(DELAY)
    [mail] = delivered(BLUE)
    assert "The pause has ended." in mail.body


def test_a_reminder_comes_when_a_fifth_of_the_time_is_left(table, clock):
    started, due = table.game.clock_started, table.game.reserve_from
    clock.move_to(due - (due - started) / 5 - timedelta(seconds=1), tick=False)
    sweep_now()
    assert delivered() == []
    clock.shift(1)
    sweep_now()
    [mail] = delivered()
    assert mail.subject == "[Time is running out] Friday night"
    assert "Thursday 3 January, 12:00 UTC" in mail.body
    assert "pause" not in mail.body


def test_a_muted_game_sends_nothing_and_others_still_do(table, clock, client):
    other = without_mail_so_far(past_setup(title="Other"))
    client.force_login(table.players[1].user)
    client.get(f"/games/{other.game.pk}/mute/?muted=1")
    client.post(f"/games/{table.game.pk}/mute/", {"muted": "1"})
    pass_turn(table), pass_turn(other)
    clock.shift(DELAY)
    assert [mail.subject for mail in delivered()] == ["[Your turn] Other"]
    client.post(f"/games/{table.game.pk}/mute/", {"muted": "0"})
    assert not fresh(table).players[1].muted


def test_only_a_player_can_mute(table, client):
    client.force_login(make_user("outsider"))
    assert client.post(f"/games/{table.game.pk}/mute/", {"muted": "1"}).status_code == 404


@pytest.mark.parametrize(
    "fields",
    [
        {"mail_choices": {"turn": "never"}},
        {"refused_email": BLUE},
        {"is_active": False},
        {"is_guest": True},
        {"email": ""},
    ],
)
def test_who_gets_none_is_settled_at_sending(table, clock, fields):
    pass_turn(table)
    blue_is(**fields)
    clock.shift(DELAY)
    assert delivered() == []
    assert Notice.objects.get().outcome == "unwanted"


def test_one_click_unsubscribe_works_from_the_headers_as_received(table, clock, smtp, settings):
    pass_turn(table)
    clock.shift(DELAY)
    send_due()
    [mail] = smtp.messages
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = dict(mail.raw_items())["List-Unsubscribe"].strip().strip("<>")
    assert link in links_in(mail)
    provider = Client(enforce_csrf_checks=True)
    provider.post(link.removeprefix(settings.SITE_URL), {"List-Unsubscribe": "One-Click"})
    assert User.objects.get(username="blue").mail_choice(MailTopic.TURN) == MailChoice.NEVER


def test_a_title_stays_text(table, clock, smtp):
    Game.objects.update(title="<b>Ünï</b> & co\r\nBcc: x@example.org")
    pass_turn(table)
    clock.shift(DELAY)
    send_due()
    [mail] = smtp.messages
    assert mail["Subject"].strip() == "[Your turn] <b>Ünï</b> & co Bcc: x@example.org"
    assert mail["Bcc"] is None
    assert "&lt;b&gt;Ünï" in mail.get_body(("html",)).get_content()
    assert "<b>Ünï</b> & co" in mail.get_body(("plain",)).get_content()
