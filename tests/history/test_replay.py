import re
from itertools import pairwise

import pytest

from accounts.models import User
from games.engine import records
from games.engine.actions import BankTrade, Resign, Roll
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
    start_game,
    take_income,
)
from tests.support.history import client_of, finished

pytestmark = pytest.mark.django_db

PAGES = ("replay", "review", "story", "dice", "record")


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


def test_the_list_of_moves_leads_through_the_whole_game(client):
    game = recorded_game("conquest").game
    steps, link = [], f"/games/{game.pk}/replay/"
    while link:
        page = client.get(link).text
        steps += re.findall(r'<li><a href="[^"]*step=(\d+)"', page)
        link = "".join(re.findall(r'rel="next" href="([^"#]*)', page))
    assert list(map(int, steps)) == list(range(1, game.seq + 1))


def test_a_frame_brings_moves_only_if_the_open_page_lacks_them(client):
    path = f"/games/{recorded_game('conquest').game.pk}/replay/?step="
    frames = [client.get(f"{path}{n}", headers={"X-Fragment": "1-100"}) for n in (0, 100, 101)]
    assert ['id="replay-log"' in each.text for each in frames] == [False, False, True]
    assert frames[1].context["frame"].marks == client.get(f"{path}100").context["frame"].marks


def test_a_page_of_the_log_leads_to_its_first_move(client):
    path = f"/games/{recorded_game('conquest').game.pk}/log/"
    for page, step in {"": 1, "nonsense": 1, "2": 201, "99": 201}.items():
        assert client.get(path, {"page": page}).context["frame"].step == step
    empty = client.get(f"/games/{start_game().game.pk}/log/")
    assert empty.context["frame"].step == 0


def test_a_duel_that_nobody_played_is_not_shown_as_won(client):
    unplayed = act(past_setup(), Resign(), user=make_user("blue")).game

    def show_a_winner(game):
        own = (f"/games/{game.pk}/{page}" for page in ("replay/?step=99", "review/"))
        paths = ("/history/", "/players/red/", *own)
        return {"badge gold" in client.get(path).text for path in paths}

    assert (unplayed.winner, show_a_winner(unplayed)) == (0, {False})
    assert show_a_winner(finished("red", "blue").game) == {True}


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
    for page in ("replay", "review", "story", "dice", "log"):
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
    assert [reply.status_code for reply in replies] == [404, 404, 404, 200, 200]
    assert game.dice_hash in replies[3].text


def test_the_secret_is_on_no_page_until_the_game_has_ended():
    running, over, red = past_setup().game, finished("red", "blue").game, client_of("red")

    def has_secret(game, page):
        return SECRET in red.get(f"/games/{game.pk}/{page}/?show=dice").text

    assert not any(has_secret(running, page) for page in (*PAGES, "log"))
    assert all(has_secret(over, page) for page in ("replay", "dice", "record"))


def test_the_replay_checks_every_die_and_its_program_agrees(client, capsys):
    game = recorded_game("checkable-dice").game
    thrown = [die for step in records.replay(sample_record("checkable-dice")) for die in step.dice]
    page = client.get(f"/games/{game.pk}/dice/").text
    assert f"Every die fits the secret. Dice thrown: {len(thrown)}." in page
    assert " ".join(map(str, thrown)) in page
    program = re.search(r"<pre>(import.*?)</pre>", client.get("/dice/").text, re.DOTALL)[1]
    exec(program.replace("&lt;", "<").replace("the secret", game.dice_seed), {})
    assert capsys.readouterr().out.split() == [game.dice_hash, *map(str, thrown[:20])]
    Action.objects.filter(seq=3).update(
        request={"seat": 0, "do": "roll", "dice": [thrown[0] % 6 + 1]}
    )
    assert "do not fit the secret" in client.get(f"/games/{game.pk}/dice/").text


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
