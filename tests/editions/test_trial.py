"""Starting a trial, playing it in the background, and its page."""

import io
import json
import re
from dataclasses import replace
from datetime import timedelta
from html import unescape
from unittest import mock

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from games.bots.trials.figures import figures_to_json
from games.bots.trials.tally import Tally
from games.editions import changes
from games.editions.trial import queue
from games.engine.rules import new_games_rules
from games.maps.reading import write_edition_file
from games.models import Edition, Game, Trial
from games.players.erasure import delete_account
from games.players.export import export_as_json
from games.staff.pruning import prune
from games.store import slices
from tests.support.games import make_user, past_setup
from tests.support.history import client_of
from tests.support.trials import mirrored_map, unfair_map

pytestmark = pytest.mark.django_db
RULES = new_games_rules({"rolls": 3, "bank_rate": 3})


@pytest.fixture
def edition(monkeypatch):
    monkeypatch.setattr(queue, "GAMES", 4)
    return changes.create(make_user("red"), mirrored_map(), RULES)


def page_of(edition, query="players=2"):
    return f"/editions/{edition.pk}/trial/?{query}"


def start(edition, query="players=2"):
    return client_of("red").post(page_of(edition, query), follow=True)


def sides(edition, query="players=2"):
    return client_of("red").get(page_of(edition, query)).context["sides"]


def work_off():
    while queue.work_on_trials():
        pass


def test_a_trial_in_slices_with_a_dead_worker_gives_the_figures_of_simulate(
    edition, monkeypatch, time_machine, tmp_path
):
    start(edition)
    with monkeypatch.context() as patch:
        patch.setattr(queue, "_SLICE_SECONDS", 0)
        for _ in range(20):
            queue.work_on_trials()
    with mock.patch.object(Tally, "play_game", side_effect=SystemExit), pytest.raises(SystemExit):
        queue.work_on_trials()
    assert queue.work_on_trials() == 0
    time_machine.move_to(timezone.now() + slices.LEASE)
    work_off()
    path, out = tmp_path / "edition.json", io.StringIO()
    path.write_bytes(write_edition_file(edition.board, edition.rules))
    flags = f"--games=4 --bots=mixed,mixed --seed=1 --json --map={path}"
    call_command("simulate", *flags.split(), stdout=out)
    assert figures_to_json(sides(edition)[0].figures) == json.loads(out.getvalue())["figures"]


def test_the_page_calls_an_unfair_map_unfair_and_keeps_names_as_text(edition, monkeypatch):
    monkeypatch.setattr(queue, "GAMES", 60)
    board = unfair_map()
    islands = board.islands | {"i0": replace(board.islands["i0"], name="<i>Rich</i>")}
    changes.update(edition.owner, edition, board=replace(board, islands=islands))
    start(edition)
    work_off()
    text = client_of("red").get(page_of(edition)).text
    assert "Unfair for 2 players" in text
    assert "too often on &lt;i&gt;Rich" in text
    assert "<i>Rich" not in text


def test_a_running_trial_waits_for_more_proof_than_a_finished_one(edition):
    start(edition)
    streak = {"games": 60, "seat_wins": {"0": 46, "1": 14}, "lead_changes": {"1": 60}}
    Trial.objects.update(games=60, counts=streak)
    assert not sides(edition)[0].is_unfair
    Trial.objects.update(stage="done", due_at=None)
    assert sides(edition)[0].is_unfair


def test_an_open_page_hears_of_progress_until_the_trial_is_over(edition):
    found = re.search(r'data-changes="(.*?)" data-revision="(.*?)"', start(edition).text)
    address, shown = unescape(found[1]), found[2]
    assert Client().get(address).json()["values"] == {"trials": shown}
    work_off()
    assert Client().get(address).json()["values"] != {"trials": shown}
    assert "data-changes" not in client_of("red").get(page_of(edition)).text


def test_a_trial_belongs_to_what_can_change_a_game(edition):
    start(edition)
    work_off()
    board, red = edition.board, edition.owner
    moved = board.islands | {"i1": replace(board.islands["i1"], name="Other", x=130)}
    richer = board.islands | {"i1": replace(board.islands["i1"], number=6)}
    for edit, games in (
        ({"board": replace(board, name="Renamed", islands=moved)}, 4),
        ({"board": replace(board, islands=richer)}, 0),
        ({"board": replace(board, lanes=(*board.lanes, ("i2", "i5")))}, 0),
        ({"board": board, "rules": RULES._replace(bank_rate=4)}, 0),
        ({"rules": RULES}, 4),
    ):
        changes.update(red, edition, **edit)
        assert sides(edition)[0].figures.games == games
    assert sides(edition, "players=3")[0].figures.games == 0


def test_a_trial_of_an_edition_that_has_changed_stops(edition):
    start(edition)
    changes.update(edition.owner, edition, board=unfair_map())
    work_off()
    assert not Trial.objects.exists()


def test_a_trial_waits_for_due_games_and_a_new_one_goes_first(edition, monkeypatch):
    monkeypatch.setattr(queue, "_SLICE_SECONDS", 0)
    start(edition)
    queue.work_on_trials()
    start(edition, "players=3")
    Game.objects.filter(pk=past_setup(users=[edition.owner, make_user("blue")]).game.pk).update(
        due_at=timezone.now()
    )
    assert queue.work_on_trials() == 0
    Game.objects.update(due_at=timezone.now() + timedelta(hours=1))
    queue.work_on_trials()
    assert Trial.objects.get(seats=3).stage == "working"


def test_a_trial_that_uses_up_its_time_ends_even_within_its_first_game(edition, monkeypatch):
    monkeypatch.setattr(queue, "_SLICE_SECONDS", 0)
    start(edition)
    Trial.objects.update(seconds=queue.MOST_SECONDS)
    work_off()
    (side,) = sides(edition)
    assert (side.was_cut_short, side.figures.games) == (True, 0)


def test_a_trial_in_which_no_game_ends_has_a_page(edition, monkeypatch):
    monkeypatch.setattr("games.bots.matches.LAST_ROUND", 0)
    start(edition)
    work_off()
    figures = sides(edition)[0].figures
    assert (figures.never_end, figures.turns, figures.attacks) == ((4, 4), None, {})


def test_a_failed_trial_can_be_started_again(edition):
    start(edition)
    with mock.patch.object(Tally, "play_game", side_effect=ValueError):
        work_off()
    assert sides(edition)[0].needs_trial
    make_user("warden", is_staff=True)
    assert f"/staff/editions/{edition.pk}/" in client_of("warden").get("/staff/").text
    start(edition)
    work_off()
    assert sides(edition)[0].figures.games == 4


def test_a_user_has_only_so_many_trials_at_once_and_in_a_day(edition, monkeypatch):
    for players in (2, 2, 3, 4):
        reply = start(edition, f"players={players}")
    assert (Trial.objects.count(), len(reply.context["messages"])) == (2, 1)
    work_off()
    monkeypatch.setattr(queue, "TRIALS", replace(queue.TRIALS, times=2))
    assert str(queue.TRIALS.message) in start(edition, "players=4").text
    assert Trial.objects.count() == 2


def test_a_built_in_map_or_an_own_edition_goes_beside_it_but_no_strangers(edition):
    own = changes.create(edition.owner, unfair_map())
    strangers = changes.create(make_user("blue"), unfair_map())
    for other, games in (("the-narrows", [4, 4]), (own.pk, [4, 4]), (strangers.pk, [4])):
        start(edition, query := f"players=2&beside={other}")
        work_off()
        assert [side.figures.games for side in sides(edition, query)] == games
    assert Trial.objects.get(edition=None).rolls == 3


def test_the_link_opens_the_trial_and_is_kept_on_its_way(edition):
    Edition.objects.update(share_key="open")
    make_user("blue")
    page = page_of(edition, "players=2&key=open")
    assert Client().get(page).status_code == 200
    assert "/accounts/login/" in Client().post(page).url
    assert client_of("blue").post(page).url == page
    assert Trial.objects.get().asked_by.username == "blue"


def test_export_and_erasure_cover_trials(edition):
    start(edition, "players=2&beside=the-narrows")
    work_off()
    exported = json.loads("".join(export_as_json(edition.owner)))["account"]["trials"]
    assert [each["counts"]["games"] for each in exported] == [4, 4]
    delete_account(edition.owner)
    assert list(Trial.objects.values_list("built_in_map", "asked_by")) == [("the-narrows", None)]


def test_tidying_keeps_only_the_trials_of_an_edition_as_it_is(edition, time_machine):
    start(edition, "players=2&beside=the-narrows")
    work_off()
    changes.update(edition.owner, edition, board=unfair_map())
    start(edition)
    work_off()
    prune()
    assert Trial.objects.count() == 3
    time_machine.move_to(timezone.now() + timedelta(days=31))
    prune()
    assert list(Trial.objects.all()) == [sides(edition)[0].trial]
    assert Trial.objects.get().asked_by is None


def test_the_new_game_form_takes_its_estimate_from_a_trial_of_the_same_rules(edition):
    def estimated(**fields):
        form = {"seats": 2, "map": edition.pk, "turn_minutes": 1440, "bank_rate": 3, **fields}
        return client_of("red").get("/games/new/map/", form).context["estimates"].by_rolls

    unknown = estimated()[3]
    assert "turns" not in unknown
    start(edition)
    counts = {"games": 50, "seat_wins": {"0": 50}, "turns": {"12": 25, "20": 25}}
    Trial.objects.update(games=50, counts=counts)
    assert estimated() == {1: unknown, 2: unknown, 3: "About 16 turns in a trial: 4 days"}
    assert estimated(boat_wood=3)[3] == unknown
    page = client_of("red").get("/games/new/", {"map": edition.pk, "seats": 2})
    assert "About 16 turns" in page.text
    Trial.objects.update(counts=counts | {"games": 100})
    assert "50% of games never ended" in estimated()[3]
