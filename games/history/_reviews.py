"""What the pages show of a stored review."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, cast

from games._review import EDITION, Mistake, TurnReport, cost_a_turn, grade_of, summarise
from games.history.charts import Chart, Pin, Series, line_chart
from games.history.logs import GameLog, Log
from games.history.story import _spread
from games.models import Review
from games.models._reviews import Stage
from games.selectors._reviews import FIRST_ROUND, MOST_ACTIONS

_MOST_POINTS_DRAWN = 120
_MOST_SWINGS = 5
_LEAST_SWING = 8  # points


class _Point(NamedTuple):
    step: int
    round: int
    seat: int  # to move
    percents: list[int]

    @property
    def place(self) -> float:
        return self.round + self.seat / len(self.percents)


class Swing(NamedTuple):
    letter: str
    step: int  # the last thing done in the turn in which it came
    round: int
    seat: int
    text: str


@dataclass(frozen=True)
class Chances:
    chart: Chart
    swings: list[Swing]
    rows: list[tuple[int, list[int]]]  # a round, and the percentages by seat as it began
    winner: int | None


class CostlyTurn(NamedTuple):
    step: int  # the position in which the choice lay
    seat: int
    round: int
    grade: str
    points: int


class Side(NamedTuple):
    seat: int
    name: str
    luck: int  # in points of the chance to win
    cost: float  # in an average turn
    costliest: list[CostlyTurn]

    @property
    def luck_size(self) -> int:
        return abs(self.luck)


def why_no_review(log: Log) -> str:
    """Empty if one may be asked for."""
    game = log.owner.get("game")
    if game and not game.is_over:
        return "A game can be reviewed once it is over."
    if (game.seq if game else log.outline.length) > MOST_ACTIONS:
        return f"A game of more than {MOST_ACTIONS:,} actions is too long to review."
    if (game.round if game else len(log.outline.rounds)) < FIRST_ROUND:
        return "This game ended before there was anything to review."
    return ""


def review_of(log: Log) -> Review | None:
    return None if why_no_review(log) else Review.objects.filter(**log.owner).first()


def reports_in(review: Review | None) -> list[TurnReport]:
    """None of them until all are done."""
    return cast(list[TurnReport], review.turns) if review and review.stage == Stage.DONE else []


def is_outdated(review: Review | None) -> bool:
    """Whether it is another bot's, with whose figures a new try can't be compared."""
    return review is not None and review.edition != EDITION


def chances_of(log: Log, reports: Sequence[TurnReport]) -> Chances:
    seats, length = len(log.names), log.outline.length
    points = [
        _Point(each["action"], each["round"], each["seat"], list(map(_points, each["chances"])))
        for each in reports
    ]
    if (winner := next(log.walk(length)).after.winner) is not None:
        won = [100 * (seat == winner) for seat in range(seats)]
        points.append(_Point(length, points[-1].round, points[-1].seat + 1, won))
    swings, pins, inherited = [], [], _inherited(log)
    # Within a round the lines zigzag with whose turn it is, so only its start is drawn, and swings.
    starts = sorted({each.round: each for each in reversed(points)}.values())
    drawn = [*_spread(starts, _MOST_POINTS_DRAWN), points[-1]]
    for letter, (report, before, after) in zip("ABCDE", _largest(reports, points), strict=False):
        drawn += [before, after]
        cost = report["cost"] if before.step >= inherited else 0.0
        seat, text = _swing_in_words(log.names, report["luck"], cost, before, after)
        # After "end turn" the replay has nothing to tell, and may name the next round.
        is_plain_end = after.step < length and after.percents[before.seat] > 0
        step = after.step - is_plain_end
        swings.append(Swing(letter, step, before.round, seat, text))
        pins.append(Pin(after.place, step, seat, text, letter))
    series = [
        Series(name, [(each.place, each.percents[seat]) for each in sorted(drawn)], seat)
        for seat, name in enumerate(log.names)
    ]
    rows = [(each.round, each.percents) for each in _spread(starts, _MOST_POINTS_DRAWN)]
    chart = line_chart("Chance to win by round, in percent", "Round", series, pins)
    return Chances(chart, swings, rows, winner)


def sides_of(log: Log, reports: Sequence[TurnReport], first: int | None = None) -> list[Side]:
    """With the seat `first` before the others."""
    summary = summarise(own_turns(log, reports), len(log.names))
    sides = [
        Side(
            seat,
            log.names[seat],
            _points(each["luck"]),
            round(100 * cost_a_turn(each), 1),
            list(map(costly_turn, each["costliest"])),
        )
        for seat, each in enumerate(summary["seats"])
    ]
    return sorted(sides, key=lambda side: side.seat != first)


def own_turns(log: Log, reports: Sequence[TurnReport]) -> list[TurnReport]:
    inherited = _inherited(log)
    return [each for each in reports if each["action"] >= inherited]


def _inherited(log: Log) -> int:
    """The steps that a game took over from another, which were other people's."""
    return log.step_of(log.owner["game"].inherited) if isinstance(log, GameLog) else 0


def costly_turn(mistake: Mistake) -> CostlyTurn:
    lost = mistake["lost"]
    return CostlyTurn(
        mistake["action"], mistake["seat"], mistake["round"], grade_of(lost), _points(lost)
    )


def _largest(
    reports: Sequence[TurnReport], points: Sequence[_Point]
) -> list[tuple[TurnReport, _Point, _Point]]:
    """The turns that moved someone's chance the most, in the order of play."""
    turns = [(report, *pair) for report, pair in zip(reports, pairwise(points), strict=False)]
    sizes = [max(map(abs, _changes(before, after))) for _, before, after in turns]
    chosen = sorted(range(len(turns)), key=lambda at: -sizes[at])[:_MOST_SWINGS]
    return [turns[at] for at in sorted(chosen) if sizes[at] >= _LEAST_SWING]


def _swing_in_words(
    names: Sequence[str], luck: Sequence[float], cost: float, before: _Point, after: _Point
) -> tuple[int, str]:
    changes = _changes(before, after)
    largest = max(map(abs, changes))
    # With two players, rounding alone would decide whose swing it is.
    seat = max(range(len(names)), key=lambda at: abs(changes[at]) + 2 * (at == before.seat))
    text = (
        f"{names[seat]}’s chance {'rose' if changes[seat] > 0 else 'fell'} "
        f"from {before.percents[seat]}% to {after.percents[seat]}%"
    )
    if _points(luck[seat]) * (1 if changes[seat] > 0 else -1) > largest / 2:
        return seat, f"{text}, mostly by the dice."
    if _points(cost) > largest / 2:
        return seat, f"{text}, mostly by {names[before.seat]}’s choices."
    return seat, f"{text}."


def _changes(before: _Point, after: _Point) -> list[int]:
    return [new - old for old, new in zip(before.percents, after.percents, strict=True)]


def _points(chance: float) -> int:
    return round(100 * chance)
