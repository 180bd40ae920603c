"""Views of a practice table. The moves so far are in its address, signed; nothing is stored."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe

from accounts.rate_limits import Limit, visitor_key
from games.drawing.board import draw_board
from games.drawing.marks import Marks
from games.drawing.scenes import ScriptStep, script, script_markup
from games.drawing.words import map_in_words
from games.engine.action_format import action_to_json, read_action
from games.engine.actions import Action
from games.engine.errors import Refusal
from games.lessons.practice import Attempt, Practice
from games.models import Actor, Game, Player, Status
from games.narration import Narrator, with_islands_isolated
from games.store.table import Table
from games.store.table_queries import LogEntry
from games.table import log, status
from games.table.focus import NO_FOCUS, Focus, read_focus
from games.table.forms import read_step
from games.table.latest_moves import latest_moves
from games.table.page import board_marks, last_battle, open_moves, threat_warnings
from games.table.prebuilt_sheets import prebuilt_sheets
from games.table.reader import Reader
from games.table.responses import is_htmx, needs_reload
from games.table.sheets import focus_after, sheet_for
from games.table.standings import standings
from languages.messages import Message, t

_LONGEST_MOVES = 3000  # characters: gunicorn reads a request line of 4094
# Enough for a class that shares one address.
PAGES = Limit(
    "practice", 1200, timedelta(minutes=1), Message("You are moving too fast."), per_process=True
)
_ACTIONS_A_PAGE = 60  # replaying so many costs as much as drawing one

_SMALL_MAP = 6  # islands
_NEEDS_A_GAME = ("offer", "plan", "resign", "suggestion")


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


class _View(NamedTuple):
    reader: PracticeReader
    focus: Focus = NO_FOCUS
    error: str = ""
    just_moved: bool = False


def practice_table(
    request: HttpRequest, practice: Practice, home: str, moves: str = ""
) -> HttpResponse:
    """For GET and POST, at the path `home` and at `home` + "<moves>/"."""
    PAGES.spend(visitor := visitor_key(request))
    try:
        steps = _steps_in(moves, home)
        for _ in range(sum(map(len, steps)) // _ACTIONS_A_PAGE):
            PAGES.spend(visitor)
        attempt = Attempt(practice, steps)
    except (signing.BadSignature, Refusal):
        lost = t("Those moves can't be found, so this starts again.")
        return _reply(request, home, _View(PracticeReader(Attempt(practice)), error=lost))
    if request.method == "POST":
        return _reply(request, home, _after_move(request.POST, attempt, home))
    focus = read_focus(request.GET, attempt.state.board)
    return _draw(request, home, _View(PracticeReader(attempt), focus))


def _after_move(posted: QueryDict, attempt: Attempt, home: str) -> _View:
    if "undo" in posted:
        return _View(PracticeReader(Attempt(attempt.practice, attempt.steps[:-1])))
    try:
        step = read_step(posted)
        later = Attempt(attempt.practice, [*attempt.steps, step])
        if len(_address(later, home)) > _LONGEST_MOVES:
            raise Refusal("too_many_moves", "That is more than one try can hold. Start again.")
    except Refusal as refusal:
        why = with_islands_isolated(attempt.practice.start.board, refusal.message)
        return _View(PracticeReader(attempt), error=why)
    reader = PracticeReader(later)
    return _View(reader, focus_after(reader, step[-1]), just_moved=True)


def _reply(request: HttpRequest, home: str, view: _View) -> HttpResponse:
    if is_htmx(request):
        return _draw(request, home, view)
    if view.error:
        messages.error(request, view.error)
    return redirect(f"{_address(view.reader.attempt, home)}?{view.focus.query}".rstrip("?"))


def _draw(request: HttpRequest, home: str, view: _View) -> HttpResponse:
    urls = {"home": home, "game_move": _address(view.reader.attempt, home)}
    context = practice_context(view.reader, view.focus, view.just_moved)
    context |= {"urls": urls, "error": view.error, "whole": True}
    template = f"games/lessons/{'update' if is_htmx(request) else 'table'}.html"
    response = render(request, template, context)
    response["Cache-Control"] = "private, no-store"
    if needs_reload(request):
        response["HX-Redirect"] = urls["game_move"]  # the address holds the moves
    if view.error:
        response["X-Refused"] = "1"
    return response


def _address(attempt: Attempt, home: str) -> str:
    steps = [[action_to_json(action) for action in step] for step in attempt.steps]
    return f"{home}{signer(home).sign_object(steps, compress=True)}/" if steps else home


def _steps_in(moves: str, home: str) -> list[Sequence[Action]]:
    steps = signer(home).unsign_object(moves) if moves else []
    return [[read_action(action) for action in step] for step in steps]


def signer(home: str) -> signing.Signer:
    return signing.Signer(salt=f"practice {home}")


class _UnstoredTable(Table):
    def __init__(self, attempt: Attempt) -> None:
        self._names = list(attempt.practice.names)
        self.game = Game(id="", status=Status.RUNNING, seq=len(attempt.played))
        self.players = [Player(seat=seat) for seat in range(len(self._names))]
        self._show(attempt.state)

    @property
    def names(self) -> list[str]:
        return self._names


def practice_context(reader: PracticeReader, focus: Focus, just_moved: bool) -> dict[str, Any]:
    attempt, banner, choices = reader.attempt, reader.banner, reader.choices
    practice, state = attempt.practice, attempt.state
    sheet = None if focus.show in _NEEDS_A_GAME else sheet_for(reader, focus, {})
    entries = [
        LogEntry(seq, each.before.round, each.seat, Actor.PLAYER, each.events, None)
        for seq, each in enumerate(attempt.played, 1)
    ]
    last = [each for each in entries if attempt.played[each.seq - 1].step == len(attempt.steps)]
    threats = reader.threats
    at_rest: Marks = board_marks(reader, None, last)
    at_rest.islands |= dict.fromkeys(banner.islands, "option")
    marks = board_marks(reader, sheet, last) if sheet else at_rest
    marks.threatened = {threat.target for threat in threats}
    mode = Focus(boat=sheet.boat).query + "&" if sheet and sheet.boat else ""
    told = log.in_short(last, reader.narrator)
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
        "status": status.Status(practice.title, "", practice.seat, "", practice.subtitle),
        "map": mark_safe(draw_board(state, reader.names, marks, f"?{mode}island=")),
        "map_words": mark_safe(map_in_words(state, reader.names)),
        "sheet": sheet,
        "prebuilt_sheets": prebuilt_sheets(reader, focus, at_rest),
        "hand_opens": "bank" if choices else "",
        "outcome": last_battle(reader, last, None if just_moved else len(entries)),
        "standings": standings(reader.table, reader.player),
        "story": latest_moves(told),
        "scenes": _scenes(reader, last if just_moved else []),
        **threat_warnings(reader, threats if reader.is_to_move else []),
        "phase_template": "games/lessons/_turn.html",
        "phase": f"games/table/phases/_{state.phase if reader.is_to_move else 'form'}.html",
        "sites": [state.board.islands[site] for site in reader.castle_sites],
        **open_moves(reader),
    }


def _scenes(reader: PracticeReader, entries: list[LogEntry]) -> str:
    played = reader.attempt.played
    steps = [
        ScriptStep(each.seq, each.events, played[each.seq - 1].before, each.seat == reader.seat)
        for each in entries
    ]
    return mark_safe(script_markup(script(steps, reader.narrator), anew=True))
