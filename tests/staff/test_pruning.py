import json
from datetime import timedelta

from django.utils import timezone

from accounts.models import MailTopic, SendStatus
from games import tasks
from games.editions import changes as editions
from games.engine.actions import Resign
from games.engine.board_format import board_to_json
from games.maps import built_in_maps
from games.models import Digest, MapCopy, Notice, Offer
from games.play import offers
from games.staff import pruning
from games.store.boards import board_of
from tests.play import conftest
from tests.support.games import act, arrange, make_user, past_setup, start_game

MONTH = timedelta(days=31)
WOOD, ORE = (1, 0, 0, 0, 0), (0, 0, 0, 0, 1)


clock = conftest.clock


def tidy():
    next(job for job in tasks.JOBS if job.name == "games.tidy").work()


def settled():
    return {"due_at": None, "settled_at": timezone.now(), "outcome": SendStatus.SENT}


def test_mail_is_forgotten_a_month_after_it_was_settled(clock, monkeypatch):
    monkeypatch.setattr(pruning, "_BATCH", 2)
    monkeypatch.setattr(pruning, "_PAUSE_SECONDS", 0)
    game, user = past_setup().game, make_user("red")
    Notice.objects.update(**settled())

    def notice(seq, **fields):
        return Notice.objects.create(game=game, user=user, topic=MailTopic.TURN, seq=seq, **fields)

    gone = Digest.objects.create(user=user, morning=timezone.now(), **settled())
    stuck = Digest.objects.create(user=user, morning=timezone.now() + timedelta(days=1))
    notice(100, digest=gone, **settled())
    kept = {notice(101), notice(102, digest=stuck, **settled())}
    clock.shift(MONTH)
    kept.add(notice(103, **settled()))
    tidy()
    assert set(Notice.objects.all()) == kept
    assert list(Digest.objects.all()) == [stuck]


def test_offers_go_a_month_after_their_game_has_ended(clock):
    ended, running = (arrange(past_setup(), hands={0: WOOD, 1: ORE}) for _ in range(2))
    for table in (ended, running):
        _, offer = offers.make(table.game.pk, make_user("red"), WOOD, ORE)
        offers.make(table.game.pk, make_user("blue"), ORE, WOOD, counters=offer.pk)
    act(ended, Resign())
    tidy()
    assert Offer.objects.count() == 4
    clock.shift(MONTH)
    tidy()
    assert list(Offer.objects.values_list("game", flat=True)) == [running.game.pk] * 2


def test_a_removed_map_goes_unless_a_game_was_played_on_it():
    user, raw = make_user("red"), json.dumps(board_to_json(built_in_maps()["known-world"])).encode()
    uploads = {
        name: editions.upload(user, raw, "map", name) for name in ("Kept", "Played", "Removed")
    }
    start_game(board=board_of(uploads["Played"].copy_id))
    for name in ("Played", "Removed"):
        editions.delete(user, uploads[name])
    tidy()
    assert set(MapCopy.objects.values_list("name", flat=True)) == {"Kept", "Played"}
