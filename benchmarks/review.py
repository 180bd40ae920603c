"""What a review takes, and whether its advice wins more games."""

import random
import statistics
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from benchmarks.measuring import cpu_ms, report
from games.analysis import Mistake, Reviewer, TurnReport, review, summarise
from games.bots.matches import chooser, play
from games.engine.action_format import read_action
from games.engine.records import Record, final_state, read_record
from games.engine.state import State
from tests.support.big import big_record
from tests.support.bot_games import bot_game, take

_FOUR = ("easy", "normal", "hard", "normal")
_PLAYOUTS = 20


def run(quick: bool) -> None:
    games = 2 if quick else 5
    _measure("four players", [bot_game(_FOUR, seed) for seed in range(games)], _FOUR)
    _measure("four, Swift", [bot_game(_FOUR, seed, rolls=3) for seed in range(games // 2)])
    _play_out([bot_game(_FOUR[:2], seed) for seed in range(2 * games)])
    if not quick:
        _measure("200 islands, 50,000 actions", [read_record(big_record(50_000, idle=True), {})])


def _measure(label: str, records: list[Record], levels: Sequence[str] = ()) -> None:
    totals, turns, ledgers = [], [], []
    for record in records:
        reports: list[TurnReport] = []
        reviewer = Reviewer(record)
        times = [cpu_ms(partial(_add, reports, reviewer)) for _ in range(reviewer.total)]
        totals.append(cpu_ms(partial(Reviewer, record)) + sum(times))
        turns += times
        ledgers.append(summarise(reports, len(record.players))["seats"])
    report(f"{label}: median of {len(records)}", statistics.median(totals) / 1000, "CPU s")
    report("  longest game", max(totals) / 1000, "CPU s")
    report("  longest turn", max(turns) / 1000, "CPU s")
    for level in dict.fromkeys(levels):
        own = [game[seat] for game in ledgers for seat in range(len(game)) if levels[seat] == level]
        cost = sum(each["cost"] for each in own) / sum(each["turns"] for each in own)
        report(f"  cost of a turn by {level}", 100 * cost, "points")


def _add(reports: list[TurnReport], reviewer: Reviewer) -> None:
    reports.append(reviewer.report(len(reports)))


def _play_out(records: list[Record]) -> None:
    """Each player's costliest turn as played and as advised, with `normal` finishing the game."""
    said, gained = [], []
    for record in records:
        for seat in review(record)["seats"]:
            for mistake in seat["costliest"][:1]:
                state = final_state(replace(record, actions=record.actions[: mistake["action"]]))
                said.append(mistake["lost"])
                gained.append(_wins(state, mistake, True) - _wins(state, mistake, False))
    error = statistics.stdev(gained) / len(gained) ** 0.5
    report(
        f"{len(said)} costliest turns: said to lose, mean", 100 * statistics.mean(said), "points"
    )
    report("  more games won after the better turn", 100 * statistics.mean(gained), "points")
    report("  its standard error", 100 * error, "points")


def _wins(start: State, mistake: Mistake, advised: bool) -> float:
    wins, players = 0, [chooser("normal")] * len(start.hands)
    for seed in range(_PLAYOUTS):
        rng, state = random.Random(f"{mistake['action']}/{seed}"), start
        for entry in mistake["better"] if advised else mistake["played"]:
            taken, state = take(state, read_action(entry), rng)
            if taken.get("dice"):
                break
        *_, last = state, *play(state, players, rng)
        wins += last.winner == mistake["seat"]
    return wins / _PLAYOUTS
