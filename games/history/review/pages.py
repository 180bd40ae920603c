"""What the pages show of a stored review."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, cast

from django.db.models import Q

from games.analysis import (
    EDITION,
    STAND_INS,
    Mistake,
    SeatSummary,
    TurnReport,
    cost_a_turn,
    grade_of,
    moves_by_stand_ins,
    summarise,
    without_stand_ins,
)
from games.bots.chances import chances
from games.drawing.charts import Pin, Series, line_chart
from games.engine.events import Event
from games.engine.state import State
from games.history.logs import GameLog, Log
from games.history.review.overview import Figure, spread
from games.history.review.turning_points import TurningPoint, what_happened
from games.models import Review
from games.models.bot_work import Stage
from games.models.limits import FIRST_REVIEWED_ROUND, MOST_REVIEWED_ACTIONS
from games.store.log import actions_not_undone
from languages.messages import Message, t

_MOST_POINTS_DRAWN = 120
_MOST_TURNING_POINTS = 5
_LEAST_SWING = 8  # points
_GRADES = {
    # Translators: the mildest of four grades of a poor turn: slip, inaccuracy, mistake, blunder.
    "slip": Message("Slip", context="grade of a turn"),
    "inaccuracy": Message("Inaccuracy", context="grade of a turn"),
    "mistake": Message("Mistake", context="grade of a turn"),
    "blunder": Message("Blunder", context="grade of a turn"),
}


class _Point(NamedTuple):
    step: int
    round: int
    place: float  # along the chart
    shares: Sequence[float]
    chooser: int | None = None  # if a costly choice lay here

    @property
    def percents(self) -> list[int]:
        return [_points(share) for share in self.shares]


class _Turn(NamedTuple):
    report: TurnReport
    start: _Point
    before: _Point  # its start, or its choice if that is listed as costly
    after: _Point
    gone: list[int]  # the seats that went out in it

    @property
    def changes(self) -> list[int]:
        pairs = zip(self.before.percents, self.after.percents, strict=True)
        return [new - old for old, new in pairs]

    @property
    def size(self) -> int:
        """Gives the swing in points. A chance that came and went within the turn is no swing."""
        net = (new - old for old, new in zip(self.start.percents, self.after.percents, strict=True))
        return min(max(map(abs, net)), max(map(abs, self.changes)))


class OwnPlay(NamedTuple):
    """The part of a review that the seats' players answer for."""

    turns: list[TurnReport]
    seats: list[SeatSummary]


class CostlyTurn(NamedTuple):
    step: int  # the position in which the choice lay
    seat: int
    round: int
    grade: str
    had: int  # the chance to win there, in percent
    points: int

    @property
    def left(self) -> int:
        return self.had - self.points

    @property
    def grade_name(self) -> str:
        return str(_GRADES[self.grade])


class Side(NamedTuple):
    seat: int
    name: str
    luck: int  # in points of the chance to win
    cost: float | None  # in an average turn, if they played any
    stood_in: int  # turns
    costliest: list[CostlyTurn]

    @property
    def luck_size(self) -> int:
        return abs(self.luck)


def why_no_review(log: Log) -> str:
    """Says why a bot can't judge the game, or gives "" if it can."""
    game = log.owner.get("game")
    if game and not game.is_over:
        return t("A bot can judge the turns once the game is over.")
    if (game.seq if game else log.outline.length) > MOST_REVIEWED_ACTIONS:
        return t(
            "A bot can’t judge a game of more than {count} move.",
            "A bot can’t judge a game of more than {count} moves.",
            count=MOST_REVIEWED_ACTIONS,
        )
    if (game.round if game else len(log.outline.rounds)) < FIRST_REVIEWED_ROUND:
        return t("This game is too short for a bot to judge.")
    return ""


def review_of(log: Log) -> Review | None:
    return None if why_no_review(log) else Review.objects.filter(**log.owner).first()


def reports_in(review: Review | None) -> list[TurnReport]:
    """Gives a review's reports once all are done, and none before."""
    return cast(list[TurnReport], review.turns) if review and review.stage == Stage.DONE else []


def is_outdated(review: Review | None) -> bool:
    """Whether an earlier edition made the review, so that a new try can't be compared with it."""
    return review is not None and review.edition != EDITION


def chances_of(log: Log, reports: Sequence[TurnReport], own: OwnPlay, end: State) -> Figure:
    turns = _turns(log, reports, own, end)
    # Within a round the lines zigzag with whose turn it is, so only its start is drawn. But each
    # costly choice is drawn in its place, so that what it cost can be read off the chart.
    costly = [turn for turn in turns if turn.before.chooser is not None]
    starts = {turn.before.round: turn.before for turn in reversed(turns)}
    for turn in costly:
        starts.pop(turn.before.round, None)
    tabled = [*spread(sorted(starts.values()), _MOST_POINTS_DRAWN), *(t.before for t in costly)]
    largest = _largest(turns)
    ends = (point for turn in (*costly, *largest) for point in (turn.before, turn.after))
    drawn = sorted([*tabled, *ends, turns[-1].after], key=lambda point: point.place)
    events = log.events_in([range(turn.start.step + 1, turn.after.step + 1) for turn in largest])
    points = [_turning_point(log, *each) for each in zip(largest, events, strict=True)]
    pins = [
        Pin(turn.after.place, point.step, point.seat, point.text)
        for turn, point in zip(largest, points, strict=True)
    ]
    series = [
        Series(name, [(each.place, each.percents[seat]) for each in drawn], seat)
        for seat, name in enumerate(log.names)
    ]
    rows = [(each.round, each.percents) for each in sorted(tabled, key=lambda point: point.place)]
    chart = line_chart(t("Chance to win by round, in percent"), t("Round"), series, pins)
    title, subtitle = t("Chance to win"), t("In percent, as a bot sees it")
    return Figure(title, subtitle, t("Chance to win by round"), chart, rows, points)


def sides_of(log: Log, own: OwnPlay, first: int | None = None) -> list[Side]:
    """Sums up each seat's luck and mistakes, with the seat `first` before the others."""
    sides = [
        Side(
            seat,
            log.names[seat],
            _points(each["luck"]),
            round(100 * cost_a_turn(each), 1) if each["turns"] else None,
            each["stood_in"],
            list(map(costly_turn, each["costliest"])),
        )
        for seat, each in enumerate(own.seats)
    ]
    return sorted(sides, key=lambda side: side.seat != first)


def own_play(log: Log, reports: Sequence[TurnReport]) -> OwnPlay:
    turns = own_turns(log, reports)
    return OwnPlay(turns, summarise(turns, len(log.names))["seats"])


def own_turns(log: Log, reports: Sequence[TurnReport]) -> list[TurnReport]:
    """Leaves out a stand-in's turns and those of a seat's earlier players, so nobody is blamed."""
    if not isinstance(log, GameLog):
        return without_stand_ins(reports, moves_by_stand_ins(log.record().actions))
    game = log.owner["game"]
    by_others = Q(actor__in=STAND_INS)
    for seat, predecessors in game.players.values_list("seat", "predecessors"):
        for last_seq, _ in predecessors:
            by_others |= Q(seat=seat, seq__lte=last_seq)
    rows = actions_not_undone(game).filter(by_others).values_list("seq", "seat")
    turns = without_stand_ins(reports, [(log.step_of(seq) - 1, seat) for seq, seat in rows])
    inherited = log.step_of(game.inherited)  # from the game that this one was played on from
    return [each for each in turns if each["action"] >= inherited]


def costly_turn(mistake: Mistake) -> CostlyTurn:
    had, lost = mistake["chance"], mistake["lost"]
    where = mistake["action"], mistake["seat"], mistake["round"]
    return CostlyTurn(*where, grade_of(lost), _points(had), _points(lost))


def _turns(log: Log, reports: Sequence[TurnReport], own: OwnPlay, end: State) -> list[_Turn]:
    """Pairs each report with the chances before and after it.

    The last leads to the position in which the game stopped, whoever was left in it.
    """
    seats, own_at = len(log.names), {each["action"]: each for each in own.turns}
    costliest = [mistake for each in own.seats for mistake in each["costliest"]]
    points = [
        _Point(each["action"], each["round"], each["round"] + each["seat"] / seats, each["chances"])
        for each in reports
    ]
    last = points[-1]
    points.append(_Point(log.outline.length, last.round, last.place + 1 / seats, chances(end)))
    turns = []
    for stored, (start, after) in zip(reports, pairwise(points), strict=True):
        report = own_at.get(stored["action"], {**stored, "cost": 0.0, "mistake": None})
        gone = [seat for seat in sorted(end.out) if start.shares[seat] and not after.shares[seat]]
        mistake = report["mistake"]
        before = _at_choice(start, mistake) if mistake and mistake in costliest else start
        turns.append(_Turn(report, start, before, after, gone))
    return turns


def _at_choice(start: _Point, mistake: Mistake) -> _Point:
    """Gives the chances at a costly choice.

    The opponents share what the chooser doesn't have, as they did when the turn began.
    """
    seat, had = mistake["seat"], mistake["chance"]
    scale = (1 - had) / (1 - start.shares[seat] or 1)
    shares = [had if at == seat else share * scale for at, share in enumerate(start.shares)]
    place = start.place + 0.5 / len(shares)
    return _Point(mistake["action"], start.round, place, shares, seat)


def _largest(turns: Sequence[_Turn]) -> list[_Turn]:
    """Picks the turns that put someone out or moved a chance the most, in the order of play."""
    notable = [turn for turn in turns if turn.gone or turn.size >= _LEAST_SWING]
    chosen = sorted(notable, key=lambda turn: (not turn.gone, -turn.size))[:_MOST_TURNING_POINTS]
    return sorted(chosen, key=lambda turn: turn.before.place)


def _turning_point(log: Log, turn: _Turn, events: Sequence[Event]) -> TurningPoint:
    report, _, before, after, gone = turn
    seat, narrator = report["seat"], log.narrator.at(after.step)
    text = what_happened(narrator, seat, events)
    if 0 < -turn.changes[seat] < 2 * _points(report["cost"]):
        text += " " + t("{name} missed a better move.", name=narrator.names[seat])
    # After "end turn" the replay has nothing to tell, and may name the next round.
    is_plain_end = after.step < log.outline.length and seat not in gone
    about = next((each["seat"] for each in events if each["kind"] == "resigned"), seat)
    return TurningPoint(after.step - is_plain_end, before.round, about, text)


def _points(chance: float) -> int:
    return round(100 * chance)
