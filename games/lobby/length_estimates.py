"""Estimates how many turns and days a game takes at each pace, for the new-game form."""

from datetime import timedelta
from typing import NamedTuple

from games.bots.trials.designs import design_of
from games.bots.trials.figures import Figures, figures_of
from games.bots.trials.findings import in_percent
from games.bots.trials.tally import Counts
from games.engine.board import Board
from games.engine.rules import PACES, Rules, house_rules_to_json
from games.engine.setup import new_game
from games.maps.lengths import typical_turns
from games.models import Trial
from games.store.boards import is_built_in
from languages.messages import Message, t

_ENOUGH_GAMES = 20  # of a trial
_MANY_ENDLESS = 0.1  # beyond this share, the length of the other games would mislead
_ANSWERS_A_CLOCK = 4  # people are taken to answer within a quarter of their time
_QUICKEST_ANSWER = timedelta(minutes=1)  # a turn takes that long to play
# Each unit is used up to the length beside it.
_UNITS = (
    (Message("{count} minute", "{count} minutes"), timedelta(minutes=1), timedelta(minutes=90)),
    (Message("{count} hour", "{count} hours"), timedelta(hours=1), timedelta(hours=47)),
    (Message("{count} day", "{count} days"), timedelta(days=1), timedelta(days=20)),
    (Message("{count} week", "{count} weeks"), timedelta(weeks=1), timedelta(weeks=10)),
    (Message("{count} month", "{count} months"), timedelta(days=30), timedelta.max),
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
            share = in_percent(trial.never_end.value)
            by_rolls[rolls] = t("In a trial, {percent} of games never ended", percent=share)
        elif turns := round(mean.value) if mean else _usual(board, seats, rules.at_pace(rolls)):
            turns = 5 * round(turns / 5) if turns > 20 else turns
            by_rolls[rolls] = length = _in_turns(turns, is_from_trial=bool(mean))
            # Bots keep nobody waiting, and neither does a person who has only bots to play.
            if people > 1:
                time = _roughly(answer * turns * people / seats)
                # Translators: A game's length, as in "About 40 turns: 3 weeks".
                by_rolls[rolls] = t("{turns}: {duration}", turns=length, duration=time)
        else:
            by_rolls[rolls] = t("Length unknown with these house rules")
    says = [
        # Translators: "This" is the estimate of a game's length.
        t(
            "This is for {count} player on {map}.",
            "This is for {count} players on {map}.",
            count=seats,
            map=board.translated_name,
        )
    ]
    if people > 1:
        says.append(_guess(answer))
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


def _in_turns(count: int, is_from_trial: bool) -> str:
    if is_from_trial:
        return t("About {count} turn in a trial", "About {count} turns in a trial", count=count)
    return t("About {count} turn", "About {count} turns", count=count)


def _guess(answer: timedelta) -> str:
    _, size, count = _rounded(answer)
    if size == timedelta(minutes=1):
        return t(
            "We guess that people move within {count} minute.",
            "We guess that people move within {count} minutes.",
            count=count,
        )
    return t(
        "We guess that people move within {count} hour.",
        "We guess that people move within {count} hours.",
        count=round(answer / timedelta(hours=1)),
    )


def _roughly(span: timedelta) -> str:
    unit, size, count = _rounded(span)
    return t("a week") if size * count == timedelta(weeks=1) else unit.filled(count=count)


def _rounded(span: timedelta) -> tuple[Message, timedelta, int]:
    return next((unit, size, round(span / size)) for unit, size, most in _UNITS if span <= most)
