"""`simulate`: plays bots against each other."""

import json
import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.bots import LEVELS
from games.bots.matches import LAST_ROUND, RANDOM, chooser
from games.bots.trials.estimates import Estimate, Share
from games.bots.trials.figures import HOURS_A_TURN, Figures, figures_of, figures_to_json
from games.bots.trials.findings import findings_of
from games.bots.trials.tally import MIXED, Tally
from games.engine.board import Board
from games.engine.errors import Refusal
from games.engine.rules import PACES, STANDARD_RULES, Rules, house_rules_to_json, new_games_rules
from games.engine.setup import new_game
from games.maps import DEFAULT_MAP, built_in_maps
from games.maps.reading import read_edition_at

_MIXED = "mixed"
_LEVELS = (*LEVELS, RANDOM, _MIXED)
_MOST_ISLANDS_LISTED = 5


class Command(BaseCommand):
    help = f"Plays bots against each other, up to round {LAST_ROUND}. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--games", type=int, required=True, metavar="N")
        parser.add_argument(
            "--bots",
            required=True,
            metavar="LEVEL,LEVEL,...",
            help=f"a level for each seat, of {', '.join(_LEVELS)}; a trial on the site is "
            f"{_MIXED} in every seat, with seed 1",
        )
        parser.add_argument(
            "--map", default=DEFAULT_MAP, metavar="ID_OR_FILE", help="a map, or an edition's file"
        )
        parser.add_argument(
            "--house-rules", metavar="JSON", help="as in a record; they replace an edition's own"
        )
        parser.add_argument(
            "--rolls",
            type=int,
            choices=PACES,
            metavar="N",
            help="in a turn: " + ", ".join(f"{rolls} ({pace})" for rolls, pace in PACES.items()),
        )
        parser.add_argument("--seed", type=int, help="the same seed gives the same games")
        parser.add_argument(
            "--rotate", action="store_true", help="move the bots on by one seat after each game"
        )
        parser.add_argument("--json", action="store_true", help="print one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        levels = [level.strip().lower() for level in options["bots"].split(",")]
        if unknown := [level for level in levels if level not in _LEVELS]:
            raise CommandError(f"{unknown[0]!r} is no level. Choose from {', '.join(_LEVELS)}.")
        if options["games"] < 1:
            raise CommandError("--games must be 1 or more.")
        try:
            board, rules = _edition(options["map"])
            start = new_game(board, len(levels), _rules(rules, options))
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        seed = random.randrange(10**6) if options["seed"] is None else options["seed"]
        players = [MIXED if level == _MIXED else chooser(level) for level in levels]
        tally, began = Tally(start, players, seed, options["rotate"]), time.process_time()
        # With disable=None the bar shows only on a terminal.
        for _ in tqdm(range(options["games"]), unit="game", disable=None, leave=False):
            tally.play_game()
        seconds, counts = max(time.process_time() - began, 1e-6), tally.counts
        figures = figures_of(counts, start)
        # Unlike bots in fixed seats would get the map blamed for their own strength.
        is_even = options["rotate"] or len(set(levels)) == 1
        findings = findings_of(figures, start) if is_even else []
        summary = {
            "map": board.id,
            "rolls": start.rules.rolls,
            "house_rules": house_rules_to_json(start.rules),
            "bots": levels,
            "seed": seed,
            "games": counts.games,
            "wins_by_seat": [share.hits for share in figures.seats],
            "wins_by_bot": tally.wins_by_bot,
            "unfinished": figures.never_end.hits,
            "mean_rounds": round(counts.rounds / counts.games, 1),
            "actions": counts.actions,
            "actions_per_cpu_second": round(counts.actions / seconds),
            "figures": figures_to_json(figures),
            "findings": [finding._asdict() for finding in findings],
        }
        self.stdout.write(
            json.dumps(summary)
            if options["json"]
            else "\n".join(_in_words(summary, figures, options["rotate"]))
        )


def _edition(id_or_file: str) -> tuple[Board, Rules]:
    maps = built_in_maps()
    if id_or_file in maps:
        return maps[id_or_file], STANDARD_RULES
    try:
        return read_edition_at(Path(id_or_file))
    except Refusal as refusal:
        if refusal.code == "unreadable":
            raise CommandError(f"{refusal} The built-in maps are {', '.join(maps)}.") from None
        raise


def _rules(rules: Rules, options: dict[str, Any]) -> Rules:
    if options["house_rules"] is not None:
        try:
            rules = new_games_rules(json.loads(options["house_rules"]))
        except (ValueError, RecursionError) as error:
            raise CommandError(f"--house-rules isn't JSON: {error}.") from None
    return rules.at_pace(options["rolls"] or rules.rolls)


def _in_words(summary: dict[str, Any], figures: Figures, rotated: bool) -> Iterator[str]:
    levels, games = summary["bots"], figures.games
    kind = f"{PACES[summary['rolls']]} games" if summary["rolls"] > 1 else "Games"
    yield f"{kind} on {summary['map']}, with seed {summary['seed']}: {games:,}"
    for seat, share in enumerate(figures.seats):
        yield _row(f"seat {seat}" if rotated else f"seat {seat} ({levels[seat]})", share)
    if rotated:
        for level, wins in zip(levels, summary["wins_by_bot"], strict=True):
            yield _row(level, Share(wins, games))
    yield _row("unfinished", figures.never_end)
    yield _row("early knock-outs", figures.early_knock_outs)
    for heading, shares in (
        ("Wins by castle site", figures.sites.items()),
        ("Wins by style", figures.styles.items()),
        ("Games in which anyone bought it", figures.bought.items()),
    ):
        if shares:
            yield heading
            yield from (_row(name, share) for name, share in shares)
    if fought_over := list(figures.attacks.items())[:_MOST_ISLANDS_LISTED]:
        yield "Attacks in a game: " + ", ".join(f"{at} {mean:.1f}" for at, mean in fought_over)
    yield f"Turns in a game that ended: {_mean(figures.turns)}"
    yield f"Days, at {HOURS_A_TURN} hours a turn: {_mean(figures.days)}"
    yield f"Changes of the lead in a game: {_mean(figures.lead_changes)}"
    yield from (f"{each['headline']} {each['detail']}" for each in summary["findings"])
    yield (
        f"{summary['mean_rounds']} rounds a game; "
        f"{summary['actions_per_cpu_second']:,} actions per CPU second"
    )


def _row(label: str, share: Share) -> str:
    value, low, high = share.estimate
    return f"  {label:<18}{share.hits:>7,}{value:>8.1%}  ({low:.1%} to {high:.1%})"


def _mean(mean: Estimate | None) -> str:
    return f"{mean.value:.1f} ({mean.low:.1f} to {mean.high:.1f})" if mean else "too few games"
