"""Estimates how many turns and days a game takes at each pace, for the new-game form."""

from datetime import timedelta
from typing import NamedTuple

from games.bots.trials.designs import design_of
from games.bots.trials.figures import Figures, figures_of
from games.bots.trials.tally import Counts
from games.engine.board import Board
from games.engine.rules import PACES, Rules, house_rules_to_json
from games.engine.setup import new_game
from games.maps.lengths import typical_turns
from games.models import Trial
from games.store.boards import is_built_in

_ENOUGH_GAMES = 20  # of a trial
_MANY_ENDLESS = 0.1  # beyond this share, the length of the other games would mislead
_ANSWERS_A_CLOCK = 4  # people are taken to answer within a quarter of their time
_QUICKEST_ANSWER = timedelta(minutes=1)  # a turn takes that long to play
# Each unit is used up to the length beside it.
_UNITS = (
    ("minute", timedelta(minutes=1), timedelta(minutes=90)),
    ("hour", timedelta(hours=1), timedelta(hours=47)),
    ("day", timedelta(days=1), timedelta(days=20)),
    ("week", timedelta(weeks=1), timedelta(weeks=10)),
    ("month", timedelta(days=30), timedelta.max),
)


class Estimates(NamedTuple):
    by_rolls: dict[int, str]
    premise: str


def estimates(board: Board, seats: int, bots: int, turn_time: timedelta, rules: Rules) -> Estimates:
    answer, people = max(turn_time / _ANSWERS_A_CLOCK, _QUICKEST_ANSWER), seats - bots
    by_rolls = {}
    for rolls, trial in _trials(board, seats, rules).items():
        mean = trial and trial.turns
        if trial and trial.never_end.value > _MANY_ENDLESS:
            by_rolls[rolls] = f"In a trial, {trial.never_end.value:.0%} of games never ended"
        elif turns := round(mean.value) if mean else _usual(board, seats, rules.at_pace(rolls)):
            turns = 5 * round(turns / 5) if turns > 20 else turns
            # Bots keep nobody waiting, and neither does a person who has only bots to play.
            time = f": {_roughly(answer * turns * people / seats)}" if people > 1 else ""
            by_rolls[rolls] = f"About {turns} turns{' in a trial' if mean else ''}{time}"
        else:
            by_rolls[rolls] = "Length unknown with these house rules"
    says = [f"This is for {seats} players on {board.name}."]
    if people > 1:
        says.append(f"We guess that people move within {_roughly(answer)}.")
    return Estimates(by_rolls, " ".join(says))


def _usual(board: Board, seats: int, rules: Rules) -> int | None:
    """The turns of a standard game. None under house rules that the figure doesn't allow for."""
    if house_rules_to_json(rules).keys() - {"rolls", "round_limit"}:
        return None
    turns = typical_turns(board, seats, rules.rolls)
    return min(turns, rules.round_limit * seats) if rules.round_limit else turns


def _trials(board: Board, seats: int, rules: Rules) -> dict[int, Figures | None]:
    """For each pace, what a trial of just this map and these rules found."""
    found: dict[int, Figures | None] = dict.fromkeys(PACES)
    if is_built_in(board) and not house_rules_to_json(rules).keys() - {"rolls"}:
        return found  # it was measured already
    paces = {design_of(board, rules.at_pace(rolls)): rolls for rolls in PACES}
    trials = Trial.objects.filter(design__in=paces, seats=seats, games__gte=_ENOUGH_GAMES)
    for design, counts in trials.order_by("games").values_list("design", "counts"):
        found[paces[design]] = figures_of(Counts.from_json(counts), new_game(board, seats, rules))
    return found


def _roughly(span: timedelta) -> str:
    unit, count = next((unit, round(span / size)) for unit, size, most in _UNITS if span <= most)
    return "a week" if (count, unit) == (7, "day") else f"{count} {unit}{'s' * (count != 1)}"
