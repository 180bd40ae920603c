"""How long the easy bot waits before it attacks, and the taps of a win by suggestions."""

import json
import random
import statistics
from dataclasses import replace

from benchmarks.measuring import report
from games.bots.matches import LAST_ROUND, Chooser, chooser, play
from games.bots.styles import EASY
from games.engine import turn
from games.engine.action_format import read_action
from games.engine.actions import Action, Attack, Roll
from games.engine.dice import seeded_dice
from games.engine.rules import STANDARD_RULES
from games.engine.setup import new_game
from games.engine.state import State
from games.maps import DEFAULT_MAP, built_in_maps
from games.table.suggestion import suggest

# Builds villages and cities, and has not heard of armies.
_NEWCOMER = replace(EASY, army=0, defense=0)


def run(quick: bool) -> None:
    games = 20 if quick else 200
    for rolls in (1, 3):
        _first_attacks(rolls, games)
    _taps(games)


def _start(rolls: int) -> State:
    return new_game(built_in_maps()[DEFAULT_MAP], 2, STANDARD_RULES.at_pace(rolls))


def _first_attacks(rolls: int, games: int) -> None:
    raids: dict[int, int] = {}
    castle_attacks: dict[int, int] = {}
    ends: dict[int, int] = {}
    for number in range(games):

        def easy(state: State, rng: random.Random, number: int = number) -> Action:
            action = chooser("easy")(state, rng)
            if isinstance(action, Attack):
                raids.setdefault(number, state.round)
                if state.islands[action.target].castle:
                    castle_attacks.setdefault(number, state.round)
            return action

        seats: list[Chooser] = [_NEWCOMER, easy] if number % 2 else [easy, _NEWCOMER]
        *_, last = play(_start(rolls), seats, random.Random(number))
        if last.winner is not None:
            ends[number] = last.round
    report(f"{games} games with {rolls} rolls a turn: finished", len(ends))
    for name, rounds in (
        ("first attack", raids),
        ("first on the castle", castle_attacks),
        ("end", ends),
    ):
        report(f"  {name}: earliest round", min(rounds.values()))
        report(f"  {name}: median round", round(statistics.median(rounds.values())))


def _taps(games: int) -> None:
    wins = [taps for number in range(games) if (taps := _taps_to_win(number))]
    report(f"{games} games by suggestions against easy: won", len(wins))
    report("  taps in a win, median", round(statistics.median(wins)))


def _taps_to_win(number: int) -> int | None:
    """A tap to roll, one to open the suggestions, which stay open for the turn, and one each."""
    rng, state, me, taps, opened_in = random.Random(number), _start(1), number % 2, 0, -1
    dice = seeded_dice(rng)
    while state.seat is not None and state.round <= LAST_ROUND:
        seat = state.seat
        if seat != me:
            step = [chooser("easy")(state, rng)]
        elif state.phase == "income":
            step, taps = [Roll()], taps + 1
        else:
            step = [read_action(each) for each in json.loads(suggest(state, str(number)).move)]
            taps += 1 + (opened_in != state.round)
            opened_in = state.round
        for action in step:
            state, _ = turn.apply(state, seat, action, dice)
    return taps if state.winner == me else None
