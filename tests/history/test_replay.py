import re
from itertools import pairwise

import pytest

from accounts.models import User
from games.engine import records
from games.engine.actions import BankTrade, Roll
from games.engine.cards import cards
from games.history.logs import GameLog
from games.history.records import record_of
from games.lobby import seating
from games.maps import built_in_maps
from games.models import Action, Game
from games.models.setup import Setup
from games.play import moves
from games.store.table import load_table
from tests.support.games import (
    SECRET,
    act,
    arrange,
    make_user,
    past_setup,
    recorded_game,
    sample_record,
    take_income,
)
from tests.support.history import client_of, finished

pytestmark = pytest.mark.django_db

PAGES = ("replay", "story", "dice", "record")


def frame(client, table, step):
    return client.get(f"/games/{table.game.pk}/replay/", {"step": step}).context["frame"]


def test_each_step_shows_the_position_that_the_engine_reaches(client):
    table, steps = recorded_game("conquest"), list(records.replay(sample_record("conquest")))
    for step in (1, 2, 30, 31, 32, 99, 100, 101, 130, 131, 200, 305, 306):
        assert frame(client, table, step).state[2:] == steps[step - 1].state[2:]
    for odd, step in {"": 0, "-1": 0, "x\0": 0, "²": 0, "9" * 5000: 306}.items():
        assert frame(client, table, odd).step == step


def test_the_buttons_lead_to_the_neighbouring_turn_round_and_battle(client):
    table = recorded_game("checkable-dice")
    steps = dict(enumerate(records.replay(sample_record("checkable-dice")), start=1))
    battles = [step for step, made in steps.items() if made.events[0]["kind"] == "attacked"]
    turns = [step - 1 for step, made in steps.items() if made.action == Roll()]
    rounds = [step for step in turns if steps[step].state.seat == 0]
    shown = frame(client, table, battles[1])
    for unit, stops in {"battle": battles, "turn": turns, "round": rounds}.items():
        assert shown.jumps[f"{unit}_back"] == max(step for step in stops if step < shown.step)
        assert shown.jumps[f"{unit}_on"] == min([s for s in stops if s > shown.step] or [157])
    attack = steps[battles[1]].action
    assert [arrow[:2] for arrow in shown.marks.arrows] == [(attack.source, attack.target)]


def test_an_undone_move_has_no_step_and_log_entries_lead_to_theirs(client):
    table = arrange(take_income(past_setup()), hands={0: cards(9, 9, 9, 9, 9)})
    before = table.game.seq
    table = act(table, BankTrade("ore", "wool"))
    table = act(
        moves.undo(table.game.pk, make_user("red"), table.game.seq), BankTrade("wood", "ore")
    )
    path = f"/games/{table.game.pk}/replay/"
    assert client.get(f"{path}?seq={table.game.seq}").url == f"{path}?step={before + 1}"
    shown = frame(client, table, before + 1)
    assert (shown.state, shown.jumps["end"]) == (table.state, before + 1)


@pytest.mark.parametrize("page", PAGES)
def test_a_game_by_invitation_shows_to_outsiders_only_while_it_is_shared(page):
    game = finished("red", "blue", is_public=False).game
    red, path = client_of("red"), f"/games/{game.pk}/{page}/"

    def statuses(key):
        return [client_of(n).get(path, {"key": key}).status_code for n in ("blue", "gold", None)]

    assert statuses("") == statuses(game.invite_key) == [200, 404, 404]
    link = red.post(f"/games/{game.pk}/share/", {"shared": "1"}, follow=True).context["link"]
    key = link.partition("?key=")[2]
    assert statuses(key) == [200, 200, 200]
    red.post(f"/games/{game.pk}/share/", {"shared": "0"})
    assert statuses(key) == [200, 404, 404]


def test_every_link_to_a_shared_game_keeps_its_key(client):
    game = recorded_game("house-costs", is_public=False).game
    key = seating.share(game.pk, make_user("red")).game.share_key
    for page in ("replay", "story", "dice"):
        text = client.get(f"/games/{game.pk}/{page}/", {"key": key}).text
        links = re.findall(rf'href="(/games/{game.pk}/[^"]*)', text)
        assert len(links) > 3
        assert all(f"?key={key}" in link for link in links)


def test_only_players_can_share_a_game():
    game = finished("red", "blue", is_public=False).game
    path = f"/games/{game.pk}/share/"
    assert [client_of(n).post(path, {"shared": "1"}).status_code for n in ("gold", None)] == [
        404,
        302,
    ]
    assert not Game.objects.get().share_key
    key = seating.share(game.pk, make_user("red")).game.share_key
    assert client_of("gold").post(f"{path}?key={key}", {"shared": "0"}).status_code == 404


def test_a_game_that_has_not_started_has_dice_but_no_replay(client):
    game = seating.create_game(make_user("red"), Setup()).game
    replies = [client.get(f"/games/{game.pk}/{page}/") for page in PAGES]
    assert [reply.status_code for reply in replies] == [404, 404, 200, 200]
    assert game.dice_hash in replies[2].text


def test_the_secret_is_on_no_page_until_the_game_has_ended():
    running, over, red = past_setup().game, finished("red", "blue").game, client_of("red")
    assert not any(SECRET in red.get(f"/games/{running.pk}/{page}/").text for page in PAGES)
    assert all(SECRET in red.get(f"/games/{over.pk}/{page}/").text for page in ("dice", "record"))


def test_the_dice_page_checks_every_die_and_its_program_agrees(client, capsys):
    game = recorded_game("checkable-dice").game
    thrown = [die for step in records.replay(sample_record("checkable-dice")) for die in step.dice]
    page = client.get(f"/games/{game.pk}/dice/").text
    assert f"every die that was thrown: {len(thrown)} in all" in page
    assert " ".join(map(str, thrown)) in page
    exec(re.search(r"<pre>(import.*?)</pre>", page, re.DOTALL)[1].replace("&lt;", "<"), {})
    assert capsys.readouterr().out.split() == [game.dice_hash, *map(str, thrown)]
    Action.objects.filter(seq=3).update(
        request={"seat": 0, "do": "roll", "dice": [thrown[0] % 6 + 1]}
    )
    assert "are not those that the secret gives" in client.get(f"/games/{game.pk}/dice/").text


def test_a_visitor_plays_on_from_a_position_in_an_unrated_game_with_no_dice_check(client):
    table = recorded_game("checkable-dice")
    reply = client.post(
        f"/games/{table.game.pk}/play-on/", {"step": 120, "seat": 1, "level": "hard"}
    )
    new = load_table(reply.url.split("/")[2])
    assert new.state == frame(client, table, 120).state
    assert (new.names, new.game.rated) == (["Hard bot", "Guest"], False)
    record = record_of(new)
    assert not record.keys() & {"dice_hash", "dice_seed"}
    assert len(list(records.replay(records.read_record(record, built_in_maps())))) == 120
    assert "can’t be checked" in client.get(f"/games/{new.game.pk}/dice/").text


def test_playing_on_is_refused_with_a_reason():
    over, running = recorded_game("round-limit").game, past_setup().game
    hidden, gold = finished("red", "blue", is_public=False).game, client_of("gold")

    def play_on(game, step):
        fields = {"step": step, "seat": 0, "level": "easy"}
        return gold.post(f"/games/{game.pk}/play-on/", fields, follow=True)

    assert "once it is over" in play_on(running, 1).text
    assert "Choose an earlier one" in play_on(over, 84).text
    assert (play_on(over, 85).status_code, play_on(hidden, 1).status_code) == (400, 404)
    assert not User.objects.get(username="gold").seats.exists()


def test_walking_a_log_joins_each_position_to_the_next():
    entries = list(GameLog(recorded_game("two-players-elimination")).walk(95, 999))
    assert [entry.step for entry in entries] == list(range(95, 147))
    assert all(one.after == other.before for one, other in pairwise(entries))
