import base64
from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from games.drawing.layout import layout_of
from games.drawing.mail_picture import draw_for_mail
from games.drawing.marks import Marks
from games.engine.actions import Attack, BeginCombat, EndTurn, Roll
from games.engine.setup import new_game
from games.engine.state import Holding
from games.maps import built_in_maps
from games.notices.email import compose
from games.notices.email.sending import send_due
from games.notices.recent_events import leads as _leads
from tests.support.big import big_board
from tests.support.games import act, arrange, load_dice, pass_turn, past_setup, run_out_of_time
from tests.support.mail import delivered, without_mail_so_far
from tests.support.scenes import frontier

WORLD = built_in_maps()["known-world"]


def battle(seat, defender, target, won, against="village"):
    return {
        "kind": "attacked",
        "seat": seat,
        "defender": defender,
        "target": target,
        "won": won,
        "against": against,
    }


PAID = {"kind": "paid", "seat": 0, "island": "anvil", "count": 2}
BY_WEIGHT = [
    (battle(1, 0, "anvil", False, "castle"), "Bob attacked your castle and lost."),
    (battle(2, 0, "cinder", True), "Cleo took Cinder from you."),
    ({"kind": "eliminated", "seat": 2, "by": 1}, "Bob took Cleo’s castle."),
    (battle(1, 0, "ochre", False), "Bob attacked Ochre and lost."),
    (battle(1, 2, "ochre", True), "Bob took Ochre from Cleo."),
    (PAID, "Anvil paid you 2 cards."),
]


@pytest.mark.parametrize("rank", range(len(BY_WEIGHT)))
@pytest.mark.parametrize("order", [1, -1])
def test_the_weightiest_event_leads_whenever_it_happened(rank, order):
    events = [event for event, _ in BY_WEIGHT[rank:]][::order]
    leads = _leads(events, new_game(WORLD, 3), ["Ann", "Bob", "Cleo"], reader=0)
    assert next(leads) == BY_WEIGHT[rank][1]


@pytest.mark.django_db
def test_a_failed_siege_leads_the_mail_above_an_embedded_board(clock, smtp):
    table = without_mail_so_far(past_setup())
    [castle] = table.state.held_by(1)
    beside = min(table.state.board.neighbours[castle])
    table = arrange(table, {beside: Holding(0, base="village", boats=1, armies=(0,))})
    load_dice(table, 3, 1, 6)
    for action in (Roll(), BeginCombat(), Attack(beside, castle, 0), EndTurn()):
        table = act(table, action)
    clock.shift(timedelta(minutes=2))
    send_due()
    [mail] = smtp.messages
    text, html = (mail.get_body([kind]).get_content() for kind in ("plain", "html"))
    assert text.splitlines()[2] == "red attacked your castle and lost."
    assert html.index("red attacked your castle and lost.") < html.index("<table")
    [picture] = [part for part in mail.walk() if part.get_content_type() == "image/png"]
    assert mail.get_content_type() == "multipart/related"
    assert f'src="cid:{picture["Content-ID"].strip("<>")}"' in html
    assert "What changed: Sunspire and Frosthold." in html
    assert Image.open(BytesIO(picture.get_content())).width == 540


@pytest.mark.django_db
def test_what_led_the_mail_of_a_missed_turn_leads_no_later_one(clock):
    table = without_mail_so_far(frontier(stand_ins=False))
    load_dice(table, 6, 1)
    table = act(act(table, BeginCombat(), Attack("heartstone", "cinder", 1)), EndTurn())

    def leads():
        clock.shift(timedelta(minutes=2))
        return ["red took Cinder from you." in each.body for each in delivered("blue@example.com")]

    assert leads() == [True]
    table = run_out_of_time(table, clock)
    assert leads() == [False]
    pass_turn(table)
    assert leads() == [False]


@pytest.mark.django_db
def test_a_picture_that_fails_holds_no_mail_back(clock, monkeypatch):
    monkeypatch.setattr(compose, "draw_for_mail", lambda *_: 1 / 0)
    pass_turn(without_mail_so_far(past_setup()))
    clock.shift(timedelta(minutes=2))
    [mail] = delivered("blue@example.com")
    assert "cid:" not in mail.alternatives[0].content


@pytest.mark.parametrize("board", [*built_in_maps().values(), big_board()], ids=lambda b: b.id)
def test_a_crowded_board_stays_under_60_kb_as_sent(board):
    full = Holding(0, base="city", defense=True, boats=3, armies=(0, 1, 2))
    held = {island: full._replace(seat=n % 2) for n, island in enumerate(board.islands)}
    marks = Marks(dict.fromkeys(held, "changed"))
    seats = 3 if board.id.startswith("three") else 2
    png = draw_for_mail(new_game(board, seats).with_holdings(held), marks).png
    assert len(base64.encodebytes(png).replace(b"\n", b"\r\n")) < 60_000


@pytest.mark.parametrize("board", [WORLD, big_board()], ids=lambda board: board.id)
def test_the_ring_is_round_the_island_that_changed(board):
    state, island = new_game(board, 2), list(board.islands)[7]
    plain, ringed = (
        Image.open(BytesIO(draw_for_mail(state, marks).png)).convert("RGB")
        for marks in (Marks(), Marks({island: "changed"}))
    )
    plainly = ImageChops.difference(plain, ringed).convert("L").point(lambda by: by > 70)
    left, top, right, bottom = plainly.getbbox()
    layout = layout_of(board)
    spot, scale = layout.spots[island], plain.width / layout.width
    middle = (left + right) / 2, (top + bottom) / 2
    assert middle == pytest.approx((spot.x * scale, spot.y * scale), abs=4)
