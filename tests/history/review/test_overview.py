import pytest

from games.drawing.charts import Pin, Series, line_chart
from games.engine import records
from games.engine.actions import Roll
from games.engine.state import Holding
from games.history import progress
from games.history.logs import GameLog
from games.history.review.overview import overview_of
from games.history.review.turning_points import what_happened
from games.models import Review
from games.narration import Narrator
from tests.support.games import (
    act,
    arrange,
    load_dice,
    past_setup,
    recorded_game,
    sample_record,
    start_game,
)

pytestmark = pytest.mark.django_db

FOUR = "four-players-elimination"


def test_the_charts_follow_each_round_and_the_turning_points_lead_to_the_replay(client):
    table, steps = recorded_game(FOUR), list(records.replay(sample_record(FOUR)))
    reply = client.get(f"/games/{table.game.pk}/review/")
    figure = reply.context["figures"][0]
    islands = dict(figure.rows)
    after_seven = next(step.state for step in steps if step.state.round == 8)
    assert list(islands) == list(range(26))
    assert islands[7] == [len(after_seven.held_by(seat)) for seat in range(4)]

    def steps_with(wanted):
        return {n for n, step in enumerate(steps, start=1) if any(map(wanted, step.events))}

    fallen = steps_with(lambda event: event["kind"] == "eliminated")
    listed = {each.step for each in figure.turning_points}
    assert fallen < listed <= steps_with(lambda e: e["kind"] == "attacked" and e["won"])
    assert not Review.objects.exists()
    assert all(f'/replay/?step={step}"' in reply.text for step in listed)


def battle(target, defender=1, won=True):
    return {"kind": "attacked", "seat": 0, "defender": defender, "target": target, "won": won}


BOAT = {"kind": "built", "seat": 0, "piece": "boat"}
ANVIL, FAILED = battle("anvil"), battle("anvil", won=False)


@pytest.mark.parametrize(
    ("events", "told"),
    [
        ([BOAT, FAILED, ANVIL], "Red took Anvil from Blue."),
        ([ANVIL, battle("cinder", 2)], "Red took Anvil from Blue. Red took Cinder from Gold."),
        ([FAILED, FAILED], "Red attacked Anvil and lost 2 armies."),
        (
            [ANVIL, {"kind": "eliminated", "seat": 1}],
            "Red took Anvil from Blue. Blue lost the castle and went out.",
        ),
        ([BOAT, BOAT], "Red built 2 boats."),
        ([{"kind": "sailed", "target": "anvil", "claimed": True}], "Red claimed Anvil."),
        ([{"kind": "turn_ended", "seat": 0}], "Red built nothing and did not attack."),
    ],
)
def test_a_turning_point_says_what_happened(events, told):
    narrator = Narrator(sample_record(FOUR).start.board, ["Red", "Blue", "Gold"])
    assert what_happened(narrator, 0, events) == told


def test_battles_count_for_both_sides_at_their_odds():
    luck = overview_of(GameLog(recorded_game(FOUR))).luck
    events = [event for step in records.replay(sample_record(FOUR)) for event in step.events]
    battles = [event for event in events if event["kind"] == "attacked" and event["dice"]]
    attacks, defenses = (
        [each for each in battles if each[side] == 3] for side in ("seat", "defender")
    )
    assert luck[3].battles == len(attacks + defenses)
    assert luck[3].wins.got == sum(e["won"] for e in attacks) + sum(not e["won"] for e in defenses)
    chances = sum(e["chances"] for e in attacks) + sum(36 - e["chances"] for e in defenses)
    assert luck[3].wins.expected == pytest.approx(chances / 36)


def test_a_roll_is_held_against_what_its_six_faces_would_have_paid():
    table = past_setup()
    free = [each for each in table.state.board.numbered[3] if each.id not in table.state.islands]
    holdings = {free[0].id: Holding(0, base="village"), free[1].id: Holding(1, base="city")}
    load_dice(arrange(table, holdings), 3)
    red, blue = overview_of(GameLog(act(table, Roll()))).luck
    assert (red.cards.got, red.cards.expected) == (2, pytest.approx(2 / 6))
    assert (blue.cards.got, blue.cards.expected) == (1, pytest.approx(1 / 6))


@pytest.mark.parametrize(
    ("page", "words"), [("review", "Islands held"), ("replay", "No move has been")]
)
def test_a_game_without_a_move_has_its_pages(client, page, words):
    assert words in client.get(f"/games/{start_game().game.pk}/{page}/").text


@pytest.mark.parametrize("place", [0, 50, 100])
def test_crowded_pins_are_spaced_for_a_finger_within_the_chart(place):
    chart = line_chart("", "", [Series("", [(0, 0), (100, 7)])], [Pin(place, 1, 0, "")] * 9)
    heads = [placed.head for placed in chart.pins]
    assert heads == list(range(heads[0], heads[0] + 9 * 30, 30))
    assert chart.left <= heads[0] < heads[-1] <= chart.right


def test_only_the_reviews_of_very_long_games_are_rate_limited(client, monkeypatch, time_machine):
    time_machine.move_to("2032-01-01", tick=False)
    monkeypatch.setattr(progress, "_LONG_LOG", 1)
    long, short = (f"/games/{table.game.pk}/review/" for table in (past_setup(), start_game()))
    assert [client.get(path).status_code for path in [long] * 31 + [short]] == [200] * 30 + [
        429,
        200,
    ]
