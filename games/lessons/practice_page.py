"""The game page's context for an attempt at a set position."""

from typing import Any

from django.utils.safestring import mark_safe

from games.drawing.board import draw_board
from games.drawing.marks import Marks
from games.drawing.scenes import Step, script, script_markup
from games.drawing.words import map_in_words
from games.lessons.practice import Attempt
from games.models import Actor, Game, Player, Status
from games.narration import Narrator
from games.store.table import Table
from games.store.table_queries import Entry
from games.table import log, status
from games.table.focus import Focus
from games.table.page import board_marks, open_moves, threat_warnings
from games.table.prebuilt_sheets import prebuilt_sheets
from games.table.reader import Reader
from games.table.sheets import sheet_for
from games.table.standings import standings

_SMALL_MAP = 6  # islands
_NEEDS_A_GAME = ("offer", "plan", "resign", "suggestion")


class _UnstoredTable(Table):
    def __init__(self, attempt: Attempt) -> None:
        self._names = list(attempt.practice.names)
        self.game = Game(id="", status=Status.RUNNING, seq=len(attempt.played))
        self.players = [Player(seat=seat) for seat in range(len(self._names))]
        self._show(attempt.state)

    @property
    def names(self) -> list[str]:
        return self._names


class PracticeReader(Reader):
    """May move, and do nothing that takes a stored game or another person."""

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(_UnstoredTable(attempt), None)
        self.attempt, self.banner = attempt, attempt.practice.judge(attempt)
        self.seat = attempt.practice.seat
        self.player = self.table.players[self.seat]
        self.narrator = Narrator(attempt.state.board, self.names, self.seat)
        self.is_playing = True
        self.is_to_move = not (attempt.is_over or self.banner.is_final)

    @property
    def may_trade(self) -> bool:
        return False

    @property
    def may_ask_advice(self) -> bool:
        return False


def practice_context(reader: PracticeReader, focus: Focus, just_moved: bool) -> dict[str, Any]:
    attempt, banner, choices = reader.attempt, reader.banner, reader.choices
    practice, state = attempt.practice, attempt.state
    sheet = None if focus.show in _NEEDS_A_GAME else sheet_for(reader, focus, {})
    entries = [
        Entry(seq, each.before.round, each.seat, Actor.PLAYER, each.events, None)
        for seq, each in enumerate(attempt.played, 1)
    ]
    last = [each for each in entries if attempt.played[each.seq - 1].step == len(attempt.steps)]
    threats = reader.threats
    at_rest: Marks = board_marks(reader, None, last)
    at_rest.islands |= dict.fromkeys(banner.islands, "option")
    marks = board_marks(reader, sheet, last) if sheet else at_rest
    marks.threatened = {threat.target for threat in threats}
    mode = Focus(boat=sheet.boat).query + "&" if sheet and sheet.boat else ""
    told = log.in_short(entries, reader.narrator)
    return {
        "practice": practice,
        "banner": banner,
        "has_small_map": len(state.board.islands) <= _SMALL_MAP,
        "has_moved": bool(attempt.steps),
        "game": reader.table.game,
        "player": reader.player,
        "reader": reader,
        "query": "?",
        "focus": focus.query if sheet else "",
        "status": status.Status(practice.title, "", practice.seat, practice.subtitle),
        "map": mark_safe(draw_board(state, reader.names, marks, f"?{mode}island=")),
        "map_words": mark_safe(map_in_words(state, reader.names)),
        "sheet": sheet,
        "prebuilt_sheets": prebuilt_sheets(reader, focus, at_rest),
        "hand_opens": "bank" if choices else "",
        "outcome": _outcome(reader, last, just_moved),
        "standings": standings(reader.table, reader.player),
        "story": told,
        "scenes": _scenes(reader, last if just_moved else []),
        **threat_warnings(reader, threats if reader.is_to_move else []),
        "phase_template": "games/lessons/_turn.html",
        "phase": f"games/table/phases/_{state.phase if reader.is_to_move else 'form'}.html",
        "sites": [state.board.islands[site] for site in reader.castle_sites],
        **open_moves(reader),
    }


def _outcome(reader: Reader, last: list[Entry], fresh: bool) -> log.StepSummary | None:
    if last and all(map(log.is_income, last)):
        return log.income_of(last, reader.narrator, fresh)
    worth_telling = {each.seq for each in log.in_short(last, reader.narrator)}
    telling = [entry for entry in last if entry.seq in worth_telling]
    return log.summary_of_step(telling[-1], reader.narrator, fresh) if telling else None


def _scenes(reader: PracticeReader, entries: list[Entry]) -> str:
    played = reader.attempt.played
    steps = [
        Step(each.seq, each.events, played[each.seq - 1].before, each.seat == reader.seat)
        for each in entries
    ]
    return mark_safe(script_markup(script(steps, reader.narrator), anew=True))
