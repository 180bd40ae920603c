"""For each way of ending, every place that tells the result tells the same."""

import csv
import json
import re
from typing import NamedTuple

import pytest

from games.models import Career, Cause, Notice, Result
from games.ratings import results
from tests.support import endings
from tests.support.api import Caller
from tests.support.games import fresh, make_user
from tests.support.history import client_of
from tests.support.mail import delivered
from tests.support.words import words_in

pytestmark = pytest.mark.django_db


class Truth(NamedTuple):
    cause: str
    outcomes: str  # of the people, by seat
    places: list
    heading: str  # to red
    told: str  # to red, on the page and by mail
    rated: str = "red blue"
    unrated_because: str = ""
    badge: str = "Won"
    uncounted: str = ""  # in their profiles' totals, for want of play


def no_winner(cause, heading, told):
    return Truth(cause, "unfinished unfinished", [None, None], heading, told, "", "no_winner", "")


ALL = "red blue gold"
TRUTHS = {
    endings.castle_taken: Truth(
        "elimination", "won lost", [1, 2], "You won", "You won as the only player left"
    ),
    endings.conquest: Truth(
        "conquest",
        "won lost lost lost",
        [1, 2, 4, 2],
        "You won",
        "You won by filling the map with bases",
        "",
        "prices",
    ),
    endings.round_limit: Truth(
        "round_limit", "lost won", [2, 1], "blue won", "blue won at the round limit"
    ),
    endings.resignation: Truth("resignation", "won lost", [1, 2], "You won", "blue resigned."),
    endings.forfeit: Truth("forfeit", "won lost", [1, 2], "You won", "blue missed too many turns."),
    endings.suspension: Truth(
        "account_closed", "won lost", [1, 2], "You won", "left the game: the account was closed"
    ),
    endings.stand_in_wins: Truth(
        *("resignation", "lost lost lost", [3, 1, 2], "Your stand-in won"),
        *("No person gets this win.", ALL, "", "Stand-in won"),
    ),
    endings.stand_in_wins_at_the_round_limit: Truth(
        *("round_limit", "lost lost lost", [3, 1, 2], "Your stand-in won"),
        *("Your stand-in won at the round limit", ALL, "", "Stand-in won"),
    ),
    endings.back_for_half: Truth(
        "resignation", "won lost lost", [1, 2, 3], "You won", "You won as the only", ALL
    ),
    endings.back_for_less: Truth(
        *("resignation", "lost lost lost", [3, 1, 2], "Your seat won"),
        *("Your place is 3rd of 3. You count as having left", ALL, "", "Seat won"),
    ),
    endings.back_and_second: Truth(
        "resignation", "lost won lost", [2, 1, 3], "blue won", "Your place is 2nd of 3.", ALL
    ),
    endings.never_moved: Truth(
        *("forfeit", "won lost", [1, 2], "Not played"),
        *("blue missed too many turns. The game counts as not played", "", "too_few_moved", ""),
        uncounted="red blue",
    ),
    endings.one_of_three_never_moved: Truth(
        "resignation",
        "won lost lost",
        [1, 2, 3],
        "You won",
        "gold’s rating stays the same",
        uncounted="gold",
    ),
    endings.lost_to_bots: Truth(
        "elimination", "lost", [4], "You lost", "attacked your castle", "", "bot", ""
    ),
    endings.resigned_to_bots: Truth(
        "resignation", "lost", [3], "You lost", "You lost. You resigned.", "", "bot", ""
    ),
    endings.everyone_left: no_winner("abandoned", "Abandoned", "players stopped playing"),
    endings.called_off: no_winner("called_off", "Called off", "agreed to call the game off"),
    endings.ended_by_staff: no_winner("staff", "Ended by staff", "staff ended the game"),
}


def words(reply):
    return words_in(reply.text)


def badges(reply):
    return re.findall(r'badge gold">([^<]*[Ww]on)<', reply.text)


@pytest.mark.parametrize("ending", TRUTHS, ids=lambda ending: ending.__name__)
def test_everything_tells_the_same_result(ending, clock):
    truth, table = TRUTHS[ending], fresh(ending(clock))
    people = [player for player in table.players if player.user]
    changes = {}
    for player, outcome, place in zip(people, truth.outcomes.split(), truth.places, strict=True):
        changes |= check_own_records(table, truth, player, outcome, place)
    assert list(changes) == truth.rated.split()
    check_game_page(table, truth, changes)
    check_mail(truth, changes)
    check_history(table, truth)
    rungs = client_of(None).get("/ladder/").context["rungs"]
    outcomes = dict(zip(ALL.split(), truth.outcomes.split(), strict=False))
    assert {rung.name: (rung.rating, rung.wins) for rung in rungs} == {
        name: (after, outcomes[name] == "won") for name, (after, _) in changes.items()
    }
    before = list(Career.objects.order_by("pk").values())
    Career.objects.all().delete()
    Result.objects.all().delete()
    results.rebuild()
    assert list(Career.objects.order_by("pk").values()) == before


def check_own_records(table, truth, player, outcome, place):
    """The profile, the CSV, the export and the API. Gives the rating and its change, if any."""
    client, api, seat = client_of(player.name), Caller(player.name), player.seat
    profile = words(client.get(f"/players/{player.name}/"))
    counted = None if player.name in truth.uncounted.split() else outcome
    assert f"{counted == 'won':d} won, {counted == 'lost':d} lost" in profile

    content = client.get("/history/results.csv").getvalue().decode("utf-8-sig")
    [row] = csv.DictReader(content.splitlines())
    assert (row["result"], row["place"], row["cause"]) == (outcome, str(place or ""), truth.cause)
    left_out = "" if player.name in truth.rated else "no_move"
    assert row["unrated_because"] == (truth.unrated_because or left_out)

    export = json.loads(client.post("/accounts/export/").getvalue())
    [game], [result] = export["games"], export["account"]["results"]
    assert (game["outcome"], result["outcome"]) == (outcome, outcome)
    assert (game["place"], game["cause"]) == (place, truth.cause)

    [past] = api.get(f"history?result={outcome}&cause={truth.cause}").json()["items"]
    for reply in (past, api.get(f"games/{table.game.pk}").json()):
        assert (reply["outcomes"][seat], reply["places"][seat]) == (outcome, place)
        assert (reply["cause"], reply["rated"]) == (truth.cause, bool(truth.rated))
        assert (reply["unrated_because"] or "") == truth.unrated_because
        assert (reply["out_because"][seat] or "") == row["out_because"] == game["out_because"]
    if not row["rating_after"]:
        return {}
    after = int(row["rating_after"])
    return {player.name: (after, f"{after - int(row['rating_before']):+}".replace("-", "−"))}


def check_game_page(table, truth, changes):
    reply = client_of("red").get(f"/games/{table.game.pk}/")
    page = words(reply)
    assert reply.context["status"].heading == truth.heading
    assert truth.told in page
    assert ("The islands are yours" in page) == (truth.heading == "You won")
    assert ("You won" in reply.text + page) == (truth.heading == "You won")
    assert reply.text.count(">winner<") == (truth.badge == "Won")
    for name, (after, change) in changes.items():
        assert f"{name} {after} {change}" in page
    assert truth.heading in words(client_of("red").get("/games/"))


def check_mail(truth, changes):
    Notice.objects.exclude(topic="end", user=make_user("red")).delete()
    [mail] = delivered(make_user("red").email)
    body = " ".join(mail.body.split())
    assert truth.told in body
    assert ("You won" in body) == (truth.heading == "You won")
    if "red" in changes:
        assert "Your rating is now {} ({}).".format(*changes["red"]) in body
    elif truth.heading != "Not played":
        assert "The game is unrated, because" in body


def check_history(table, truth):
    client, label = client_of(None), Cause(truth.cause).label
    badge = [truth.badge] if truth.badge else []
    title = f"{label} in round"
    if truth.heading == "Not played":
        label = title = truth.heading
    listing = client.get(f"/history/?cause={truth.cause}")
    assert (title in words(listing), badges(listing)) == (True, badge)
    other = "forfeit" if truth.cause != "forfeit" else "resignation"
    assert "No game found" in client.get(f"/history/?cause={other}").text
    for path in ("review/", f"replay/?step={table.game.seq}"):
        reply = client.get(f"/games/{table.game.pk}/{path}")
        assert (f"{label}, " in words(reply), badges(reply)) == (True, badge)
        assert ("red won" in words(reply)) == (truth.heading == "You won")
        assert "resigned. (out of time)" not in words(reply)


def test_the_released_ending_and_its_filter_stay(clock):
    endings.forfeit(clock)
    [past] = Caller("red").get("history?ending=elimination").json()["items"]
    assert (past["ending"], past["cause"], past["winner"]) == ("elimination", "forfeit", 0)
    assert 'name="ending"' in client_of(None).get("/history/?ending=elimination").text
