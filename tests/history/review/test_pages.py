"""Asking for a review, working it out, and what its pages show."""

import io
import json
import re
from datetime import timedelta
from unittest import mock

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.analysis import EDITION, Reviewer, advice_in, review
from games.engine.actions import Resign
from games.history.records import record_of
from games.history.review import queue
from games.lobby import seating
from games.models import Action, Actor, Game, Review
from games.players.erasure import delete_account
from games.players.export import export_as_json
from games.staff.pruning import prune
from games.staff.status import site_status
from games.store import slices
from games.store.table import load_table
from tests.support.bot_games import bot_game
from tests.support.games import RECORDS, act, make_user, past_setup, recorded_game, sample_record
from tests.support.history import client_of, finished
from tests.support.reviews import reviewed, sample_json, uploaded, work_off

pytestmark = pytest.mark.django_db

SAMPLE = "two-players-elimination"


@pytest.fixture
def turn_by_turn(monkeypatch):
    monkeypatch.setattr(queue, "_SLICE_SECONDS", 0)


def short_game(**setup):
    table = recorded_game(SAMPLE, upto=30, **setup)
    return act(table, Resign(), user=table.players[0].user)


def asked():
    path = f"/games/{short_game().game.pk}/review/"
    client_of("red").post(path)
    return path


def test_a_review_shows_its_progress_and_is_what_the_analysis_finds(turn_by_turn):
    game = recorded_game(SAMPLE).game
    red, path = client_of("red"), f"/games/{game.pk}/review/"
    assert f'href="{path}' in red.get(f"/games/{game.pk}/").text
    unasked = red.get(path)
    assert ("Chance to win" in unasked.text, "Ask the bot" in unasked.text) == (False, True)
    assert not Review.objects.exists()

    red.post(path)
    assert 'value="0"></progress>' in red.get(path).text
    for _ in range(3):
        queue.work_on_reviews()
    assert f'max="{game.seq}" value="{Review.objects.get().steps}"' in red.get(path).text
    work_off()

    found, page = review(sample_record(SAMPLE)), red.get(path)
    call_command("review", RECORDS / f"{SAMPLE}.json", stdout=(told := io.StringIO()))
    for side in page.context["sides"]:
        ledger = found["seats"][side.seat]
        assert [turn.step for turn in side.costliest] == [m["action"] for m in ledger["costliest"]]
        assert side.luck == round(100 * ledger["luck"])
        assert side.cost == pytest.approx(100 * ledger["cost"] / ledger["turns"], abs=0.051)
        assert f"<b>{side.cost:.1f}</b> points" in page.text
        assert re.search(rf"{side.name}: .* cost {side.cost:.1f} a turn", told.getvalue(), re.I)
    worst = found["mistakes"][0]
    assert advice_in(worst) in red.get(f"{path}{worst['action']}/").text
    for spoiler_free in (page, red.get(f"{path}{worst['action']}/try/")):
        assert advice_in(worst) not in spoiler_free.text
        assert 'class="ghost' not in spoiler_free.text

    visitors = client_of(None).get(path)
    assert visitors.text.index("<h2>Chance to win") < visitors.text.index("<h2>Islands")
    swings = visitors.context["figures"][0].turning_points
    assert "blue took" in swings[-1].text
    for swing in swings:
        assert "%" not in swing.text
        assert visitors.text.count(f'/replay/?step={swing.step}"') >= 2  # its pin, and its line
        shown = red.get(f"/games/{game.pk}/replay/?step={swing.step}").text
        assert re.search(rf"Round {swing.round}\s+·\s+move {swing.step}\b", shown, re.I)

    before = list(Review.objects.values())
    client_of("blue").post(path)
    assert (list(Review.objects.values()), queue.work_on_reviews()) == (before, 0)


def test_a_shared_link_opens_the_review_and_its_turns_until_it_is_stopped():
    game = recorded_game(SAMPLE, is_public=False).game
    red, visitor, path = make_user("red"), client_of(None), f"/games/{game.pk}/review/"
    stored = reviewed(client_of("red"), path)
    step = next(each["mistake"]["action"] for each in stored.turns if each["mistake"])
    pages = [path, f"{path}{step}/", f"{path}{step}/try/"]
    assert [visitor.get(page).status_code for page in pages] == [404] * 3

    key = seating.share(game.pk, red, True).game.share_key
    assert [visitor.get(page, {"key": key}).status_code for page in pages] == [200] * 3
    tried = visitor.post(pages[2], {"move": '[{"do": "end_turn"}]'}, follow=True)
    assert (tried.status_code, f"{path}?key={key}" in tried.text) == (200, True)
    assert visitor.get(f"{path}1/", {"key": key}).status_code == 404

    seating.share(game.pk, red, False)
    assert visitor.get(pages[2]).status_code == 404


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: recorded_game(SAMPLE, upto=30), "once the game is over"),
        (lambda: finished("red", "blue"), "too short for a bot"),
    ],
)
def test_a_running_or_empty_game_gets_no_opinion(make, reason):
    game, red = make().game, client_of("red")
    assert reason in red.post(f"/games/{game.pk}/review/", follow=True).text
    assert not Review.objects.exists()
    page = red.get(f"/games/{game.pk}/review/")
    assert ("Ask the bot" in page.text, len(page.context["figures"])) == (False, 3)


def with_verdicts(client, path, **mistake):
    """A review whose first mistake is changed so, and that has no other."""
    stored = reviewed(client, path)
    first, *others = [each for each in stored.turns if each["mistake"]]
    first["mistake"].update(mistake)
    for each in others:
        each["mistake"] = None
    stored.save()
    return stored, first


def test_what_a_turn_cost_can_be_read_off_the_chart():
    red, path = client_of("red"), f"/games/{short_game().game.pk}/review/"
    _, turn = with_verdicts(red, path, chance=0.97, lost=0.77)
    chances = red.get(path).context["figures"][0]
    rows = [row[-1] for row in chances.rows if row[0] == turn["round"]]
    assert [row[turn["seat"]] for row in rows] == [97]
    assert sum(rows[0]) == 100
    assert "blue: from 97 to" in chances.chart.description


def test_a_bad_try_is_offered_the_answer():
    red, path = client_of("red"), f"/games/{short_game().game.pk}/review/"
    _, turn = with_verdicts(red, path, lost=0.0)
    path += f"{turn['mistake']['action']}/"
    moves = json.dumps(turn["mistake"]["played"])
    tried = red.post(f"{path}try/", {"move": moves}, follow=True)
    assert (tried.context["banner"].tone, f'"{path}?dice=#answer"' in tried.text) == ("bad", True)


def test_a_review_of_the_first_edition_can_be_read():
    red, path = client_of("red"), f"/games/{recorded_game(SAMPLE).game.pk}/review/"
    stored = reviewed(red, path)
    attacks = [each["mistake"] for each in stored.turns if (each["mistake"] or {}).get("then")]
    for each in attacks:
        del each["then"]
    stored.edition = "0123456789abcdef"
    stored.save()
    assert red.get(path).status_code == 200
    assert red.get(f"{path}{attacks[0]['action']}/").context["better"].is_cut_short


def test_the_better_turn_can_be_followed_past_its_attacks():
    red, path = client_of("red"), f"/games/{recorded_game(SAMPLE).game.pk}/review/"
    mistakes = [each["mistake"] for each in reviewed(red, path).turns if each["mistake"]]
    mistake = next(each for each in mistakes if each.get("then"))
    path += f"{mistake['action']}/"
    start = red.get(path)
    for sequel in mistake["then"]:
        dice = "w" if sequel["won"] else "l"
        assert f"{path}?dice={dice}#answer" in start.text
        later = red.get(path, {"dice": dice}).context["better"]
        assert (later.advice, later.state.seat) == (advice_in(sequel), mistake["seat"])
        assert later.state != start.context["better"].state
    assert [red.get(path, {"dice": bad}).status_code for bad in ("x", "w" * 99)] == [404, 404]


@pytest.mark.parametrize("actor", [Actor.STAND_IN, Actor.CLOCK])
def test_turns_that_were_played_for_someone_are_not_theirs(actor):
    game, red = short_game().game, client_of("red")
    path = f"/games/{game.pk}/review/"
    _, turn = with_verdicts(red, path)
    Action.objects.filter(game=game, seat=turn["seat"]).update(actor=actor)
    record = uploaded({**sample_json(SAMPLE), "actions": record_of(load_table(game.pk))["actions"]})
    reviewed(client_of("ann"), f"/records/{record.pk}/review/")
    for page in (path, f"/records/{record.pk}/review/"):
        side = next(each for each in red.get(page).context["sides"] if each.seat == turn["seat"])
        assert (side.cost or 0, side.costliest) == (0, [])
        assert red.get(f"{page}{turn['mistake']['action']}/").status_code == 404


def test_whoever_takes_a_seat_over_is_not_blamed_for_its_earlier_turns():
    game, red = short_game().game, client_of("red")
    path = f"/games/{game.pk}/review/"
    _, turn = with_verdicts(red, path)
    earlier = [[turn["mistake"]["action"] + len(turn["mistake"]["played"]), make_user("gone").pk]]
    game.players.filter(seat=turn["seat"]).update(predecessors=earlier)
    assert [side.costliest for side in red.get(path).context["sides"]] == [[], []]


def test_someone_who_goes_out_before_the_others_ends_at_nothing_and_the_fall_is_listed():
    record = bot_game(["easy"] * 4, 1, rounds=2)
    actions = [*record.actions[:-1], {"seat": 0, "do": "resign"}]
    upload = uploaded({**sample_json(SAMPLE), "players": record.players, "actions": actions})
    path = f"/records/{upload.pk}/review/"
    stored = reviewed(client_of("ann"), path)
    for each in stored.turns:
        each.update(chances=[0.04, 0.32, 0.32, 0.32], mistake=None)
    stored.save()
    chances = client_of("ann").get(path).context["figures"][0]
    assert "Red: from 4 to 0," in chances.chart.description
    assert [(each.seat, "Red resigned." in each.text) for each in chances.turning_points] == [
        (0, True)
    ]


def test_an_earlier_bots_review_can_be_read_and_is_redone_before_a_turn_is_tried():
    red, path = client_of("red"), f"/games/{recorded_game(SAMPLE).game.pk}/review/"
    stored = reviewed(red, path)
    step = next(each["mistake"]["action"] for each in stored.turns if each["mistake"])
    attempt = f"{path}{step}/try/"
    Review.objects.update(edition="earlier")
    assert "Ask the bot again" in red.get(path).text
    for page in (red.get(path), red.get(f"{path}{step}/")):
        assert (page.status_code, "/try/" in page.text) == (200, False)
    assert red.get(attempt).url == path
    assert red.post(attempt, headers={"HX-Request": "true"})["HX-Redirect"] == path

    again = reviewed(red, path)
    assert (again.edition, again.turns) == (EDITION, stored.turns)
    assert red.get(attempt).status_code == 200
    assert "Ask the bot again" not in red.get(path).text


def test_a_review_under_way_starts_afresh_with_a_new_bot(turn_by_turn):
    asked()
    for _ in range(3):
        queue.work_on_reviews()
    Review.objects.update(edition="earlier")
    queue.work_on_reviews()
    assert len(Review.objects.get().turns) == 1


def test_a_review_waits_for_due_games_but_not_for_ever(turn_by_turn, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    asked()
    Game.objects.filter(pk=past_setup().game.pk).update(due_at=timezone.now())
    assert queue.work_on_reviews() == 0
    time_machine.shift(slices.PATIENCE)
    assert [queue.work_on_reviews(), queue.work_on_reviews()] == [1, 0]


def test_reviews_take_turns(turn_by_turn):
    asked(), asked()
    for _ in range(4):
        queue.work_on_reviews()
    assert [len(each.turns) for each in Review.objects.all()] == [2, 2]


def die_in_a_slice():
    with mock.patch.object(Reviewer, "report", side_effect=SystemExit), pytest.raises(SystemExit):
        queue.work_on_reviews()


def test_a_dead_workers_slice_is_done_again_and_nothing_twice(turn_by_turn, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    asked()
    queue.work_on_reviews()
    die_in_a_slice()
    assert queue.work_on_reviews() == 0
    time_machine.shift(slices.LEASE)
    work_off()
    interrupted = Review.objects.get()
    asked()
    work_off()
    assert interrupted.stage == "done"
    assert interrupted.turns == Review.objects.latest("pk").turns


def test_a_review_that_kills_its_worker_is_given_up_and_can_be_asked_for_again(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    path, red = asked(), client_of("red")
    time_machine.shift(timedelta(hours=1))
    assert "reviews" in site_status().problems
    for _ in range(slices.MOST_TRIES):
        die_in_a_slice()
        time_machine.shift(slices.LEASE)
    work_off()
    assert "couldn’t finish" in red.get(path).text
    assert "reviews" not in site_status().problems
    make_user("boss", is_staff=True)
    assert "worker stopped 3 times" in client_of("boss").get("/staff/").text
    assert reviewed(red, path).stage == "done"


def test_only_new_work_counts_against_a_users_limit(monkeypatch):
    monkeypatch.setattr(queue, "REVIEWS", queue.Limit("r", 1, timedelta(days=1), "Enough."))
    first, red = asked(), client_of("red")
    assert "Enough." not in red.post(first, follow=True).text
    second = f"/games/{short_game().game.pk}/review/"
    assert "Enough. Try again in" in red.post(second, follow=True).text
    assert Review.objects.count() == 1
    assert reviewed(client_of("blue"), second).stage == "done"


def test_who_asked_is_exported_erased_and_in_time_forgotten(time_machine):
    asked()
    record = sample_json(SAMPLE)
    record = uploaded({**record, "actions": record["actions"][:40]}, "red")
    reviewed(client_of("red"), f"/records/{record.pk}/review/")
    account = json.loads("".join(export_as_json(make_user("red"))))["account"]
    assert [each["stage"] for each in account["reviews_asked_for"]] == ["done", "done"]
    delete_account(make_user("red"))
    assert list(Review.objects.values_list("stage", "asked_by", "record")) == [("done", None, None)]

    Review.objects.update(asked_by=make_user("blue"))
    Review.objects.create(record=uploaded(sample_json(SAMPLE)), stage="held")
    time_machine.move_to(timezone.now() + timedelta(days=31))
    prune()
    assert list(Review.objects.values_list("stage", "asked_by")) == [("done", None)]
