import gzip
import re
from pathlib import Path

from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.engine.actions import Attack, BeginCombat, Build, EndTurn, Roll, Sail
from games.engine.turn import legal_actions
from games.models import Actor, Message
from games.play import moves
from games.store.locking import locked
from games.table.choices import move_value
from games.table.responses import PAGE_EDITION
from tests.support.games import act, arrange, fresh, past_setup
from tests.support.scenes import crowded
from web.static_files import BUNDLES, joined, parts_of

PAGE_LIMIT = 70_000
REPLY_LIMIT = 12_000


def compressed(text):
    return len(gzip.compress(text.encode(), compresslevel=6))


def page_weight(page):
    files = re.findall(r'(?:src|href)="/static/([^"]+\.(?:js|css|svg))"', page.html)
    assert any("htmx" in name for name in files)
    texts = {name: Path(finders.find(name)).read_text() for name in files}
    linked = [name for name in BUNDLES if texts.keys() & parts_of(name)]
    bundles = [joined(name, map(texts.pop, parts_of(name))) for name in linked]
    return sum(map(compressed, [page.sent, *bundles, *texts.values()]))


def long_game():
    """The crowded position, after 2,000 actions and a good deal of chat."""
    table = crowded()
    position = table.state
    with locked(table.game.pk) as table:
        while table.game.seq < 2000 or table.state.seat != 0:
            moves.perform(table, table.mover, legal_actions(table.state)[-1], Actor.PLAYER)
    Message.objects.bulk_create(
        Message(game=table.game, author=table.players[n % 4], text=f"Shall we trade in round {n}?")
        for n in range(200)
    )
    return arrange(table, hands=dict(enumerate(position.hands)), phase="building")


def test_weight_at_move_5(at):
    table = past_setup(4)
    red = at(table, 0)
    assert page_weight(red.get()) < PAGE_LIMIT
    reply = red.move(Roll())
    assert fresh(table).game.seq == 5
    assert compressed(reply.sent) < REPLY_LIMIT


def test_weight_at_move_2000(at):
    table = long_game()
    red = at(table, 0)
    assert page_weight(red.get()) < PAGE_LIMIT
    replies = [red.move(Build("boat", "heartstone")), red.post("undo/")]
    replies += [
        red.move(Sail("ironpeak", "heartstone", (0, 2))),
        red.move(BeginCombat(), Attack("heartstone", "cinder", 2)),
        red.move(EndTurn()),
    ]
    assert not any(reply.response.has_header("X-Refused") for reply in replies)
    assert max(compressed(reply.sent) for reply in replies) < REPLY_LIMIT


def test_the_page_and_a_move_make_few_queries(at, django_assert_num_queries):
    table = act(crowded(), Build("boat", "frosthold"))
    User.objects.update(show_hints=False)
    red, game = at(table, 0), fresh(table).game
    form = {"version": game.seq, "revision": game.revision}
    form["move"] = move_value(Sail("westlea", "redcliff"))
    headers = {"HX-Request": "true", "X-Page-Edition": PAGE_EDITION}
    with django_assert_num_queries(9):
        red.get()
    with django_assert_num_queries(13):  # with the two that begin and end the transaction
        assert "You sailed" in red.client.post(f"{red.url}move/", form, headers=headers).text


def test_a_move_never_reads_the_log(at):
    table = act(crowded(), Build("boat", "frosthold"))
    red = at(table, 0)
    with CaptureQueriesContext(connection) as queries:
        assert "You sailed" in red.move(Sail("westlea", "redcliff"))
    on_the_log = [each["sql"].split()[0] for each in queries if "games_action" in each["sql"]]
    assert on_the_log == ["INSERT"]
