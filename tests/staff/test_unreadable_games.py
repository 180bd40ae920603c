"""A game that can't be read, in each way that it can be damaged, beside a sound one."""

import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import SendStatus, User
from accounts.outbox import LONGEST_RETRY
from games.engine.actions import Resign
from games.history.downloads import records_zip, results_csv
from games.models import Edition, Game, Island, MapCopy, Notice
from games.notices.email.sending import send_due
from games.play import chat
from games.play.clocks import vacations
from games.players import blocking, erasure
from games.players.export import export_as_json
from games.staff import actions
from games.staff.status import unreadable_games
from games.store.seat_notices import SeatNoticeKind, seat_notices_of
from games.store.table import load_table
from tests.support.games import act, fresh, make_user, past_setup, sweep_now
from tests.support.mail import member
from tests.support.undoing import undone

pytestmark = pytest.mark.django_db


def spoil_rules(game):
    Game.objects.filter(pk=game.pk).update(house_rules={"costs": "?"})


def spoil_map(game):
    copy, _ = MapCopy.objects.get_or_create(digest="0" * 64, name="Spoilt", data={"islands": 3})
    Game.objects.filter(pk=game.pk).update(map=copy)


def spoil_islands(game):
    Island.objects.filter(game=game, holder=0).update(key="atlantis")


def spoil_log(game):
    game.actions.update(request=[], events=3, changes=3)


UNLOADABLE = [spoil_rules, spoil_map]
DAMAGES = [*UNLOADABLE, spoil_islands, spoil_log]


@pytest.fixture
def ann():
    return member("ann")


@pytest.fixture
def games(ann):
    """The one to be damaged comes first by id, so that the other is reached after it."""
    tables = [past_setup(users=[ann, make_user("ben")]) for _ in range(2)]
    return sorted(tables, key=lambda table: table.game.pk)


@pytest.mark.parametrize("how", ["deleted", "suspended"])
def test_an_account_still_leaves_its_other_games(ann, games, how):
    for damage in DAMAGES:
        with undone(damage):
            damage(games[0].game)
            if how == "deleted":
                erasure.delete_account(User.objects.get(pk=ann.pk))
            else:
                actions.suspend(make_user("boss", is_staff=True), User.objects.get(pk=ann.pk), "")
            assert not User.objects.get(pk=ann.pk).is_active
            assert fresh(games[1]).game.winner == 1


def test_the_seat_of_a_deleted_account_is_resigned_once_the_game_is_mended(
    ann, games, time_machine
):
    game = games[0].game
    spoil_rules(game)
    erasure.delete_account(ann)
    sweep_now()
    assert list(unreadable_games()) == [game]
    Game.objects.filter(pk=game.pk).update(house_rules={})
    time_machine.move_to(Game.objects.get(pk=game.pk).due_at)
    sweep_now()
    assert load_table(game.pk).game.winner == 1


def test_downloads_are_whole_and_say_what_is_missing(ann, games):
    bad, good = (act(table, Resign()).game for table in games)
    for damage in [*UNLOADABLE, spoil_log]:
        with undone(damage):
            damage(bad)
            archive = ZipFile(io.BytesIO(b"".join(records_zip(ann))))
            assert set(archive.namelist()) == {
                f"records/{bad.pk}-unreadable.txt",
                f"records/{good.pk}.json",
            }
            exported = {
                game["id"]: game for game in json.loads("".join(export_as_json(ann)))["games"]
            }
            assert exported[bad.pk]["unreadable"]
            assert exported[good.pk]["record"]["actions"]
            assert b"".join(results_csv(ann)).count(b"\n") == 3


@pytest.mark.parametrize("ended", [False, True])
def test_lists_still_show_the_other_game(client, ann, games, ended):
    for table in games if ended else ():
        act(table, Resign())
    for damage in DAMAGES:
        with undone(damage):
            damage(games[0].game)
            client.force_login(ann)
            for path in ["/games/", *["/history/", "/players/ann/"] * ended]:
                assert games[1].game.pk in client.get(path, follow=True).text, path
            out = io.StringIO()
            call_command("api_token", "ann", stdout=out)
            reply = client.get(
                "/api/v1/games", headers={"Authorization": f"Bearer {out.getvalue().strip()}"}
            )
            assert games[1].game.pk in [item["id"] for item in reply.json()["items"]]
            client.logout()
            assert client.get("/").status_code == 200


def test_a_damaged_map_can_be_removed(client, ann, games):
    spoil_map(games[0].game)
    key = Edition.objects.create(owner=ann, copy_id="0" * 64).pk
    client.force_login(ann)
    for path in ("/editions/", f"/editions/{key}/", "/games/new/"):
        assert "Unreadable map" in client.get(path).text
    client.post(f"/editions/{key}/change/", {"do": "delete"})
    assert not ann.editions.exists()


def test_verifying_names_it_and_goes_on(games):
    for damage in DAMAGES:
        with undone(damage):
            damage(games[0].game)
            out = io.StringIO()
            with pytest.raises(CommandError, match="1 of 2"):
                call_command("verify_games", stdout=out)
            assert out.getvalue().startswith(games[0].game.pk)


@pytest.mark.parametrize("damage", UNLOADABLE)
def test_its_mail_waits_a_day_for_a_repair(ann, games, damage, time_machine):
    damage(games[0].game)
    bad, good = (Notice.objects.filter(game=table.game, user=ann) for table in games)
    time_machine.move_to(games[0].game.created_at + timedelta(hours=1))
    send_due()
    assert good.filter(outcome=SendStatus.SENT).exists()
    assert set(bad.values_list("outcome", flat=True)) == {""}
    time_machine.shift(timedelta(days=1))
    send_due()
    assert set(bad.values_list("outcome", flat=True)) == {""}  # the site may have been down all day
    for _ in range(8):
        time_machine.shift(LONGEST_RETRY)
        send_due()
    assert set(bad.values_list("outcome", "due_at")) == {(SendStatus.FAILED, None)}


@pytest.mark.parametrize("away", ["ann", "ben"])
def test_a_vacation_still_holds_and_is_told_in_the_other_game(games, away):
    for damage in UNLOADABLE:
        with undone(damage):
            damage(games[0].game)
            user, before = make_user(away), fresh(games[1]).game.deadline
            vacation = vacations.book(user, timezone.localdate(), 5)
            assert (fresh(games[1]).game.deadline > before) == (away == "ann")
            assert sum(len(player.seat_notices) for player in fresh(games[1]).players) == 1
            vacations.end(user, vacation.pk)
            told = [
                each.kind for player in fresh(games[1]).players for each in seat_notices_of(player)
            ]
            assert told == [SeatNoticeKind.VACATION_CUT_SHORT]


def test_a_block_still_holds_in_the_other_game(ann, games):
    ben = make_user("ben")
    chat.say(games[1].game.pk, ben, "Something rude")
    for damage in UNLOADABLE:
        with undone(damage):
            damage(games[0].game)
            blocking.block(ann, ben)
            assert fresh(games[1]).players[0].unread_messages == 0
