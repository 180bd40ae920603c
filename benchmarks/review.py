"""What a review takes, and whether it tells better players from worse."""

import statistics
from collections.abc import Sequence
from functools import partial

from benchmarks.measuring import cpu_ms, report
from games._review import Reviewer, TurnReport, summarise
from games.engine.records import Record, read_record
from tests.support.big import big_record
from tests.support.bot_games import bot_game

_FOUR = ("easy", "normal", "hard", "normal")


def run(quick: bool) -> None:
    games = 2 if quick else 10
    _measure("four players", [bot_game(_FOUR, seed) for seed in range(games)], _FOUR)
    _measure("four, Swift", [bot_game(_FOUR, seed, rolls=3) for seed in range(games // 2)])
    _measure("two players", [bot_game(_FOUR[1:3], seed) for seed in range(games)])
    if not quick:
        _measure("200 islands, 5,000 actions", [read_record(big_record(), {})])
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
