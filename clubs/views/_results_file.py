"""A tournament's standings as CSV."""

import codecs

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from clubs.selectors._standings import Row, standings
from clubs.selectors._tournaments import visible_tournaments
from games.history.downloads import _csv

_COLUMNS = (
    *("stage", "place", "name", "points", "wins", "tie_break", "played", "games"),
    *("left_because", "game_results"),
)


@require_safe
def results_file(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """The overall table, then each pool's and the final's."""
    tournament = get_object_or_404(visible_tournaments(request.user), pk=tournament_id)
    found = standings(tournament)
    tables = [table for table in (*found.pools, found.final) if table]
    rows = [_line("Overall", row) for row in found.overall]
    rows += [_line(table.name, row) for table in tables for row in table.rows]
    name = content_disposition_header(True, f"tournament-{tournament.pk}.csv") or ""
    return HttpResponse(
        codecs.BOM_UTF8 + _csv([_COLUMNS, *rows]),
        "text/csv; charset=utf-8",
        headers={"Content-Disposition": name, "Cache-Control": "private, no-store"},
    )


def _line(stage: str, row: Row) -> tuple[object, ...]:
    places = " ".join(f"{cell.game_id}:{cell.place}" for cell in row.cells if cell and cell.place)
    figures = (row.points, row.wins, row.tie_break, row.played, row.games)
    return stage, row.place, row.name, *figures, row.left, places
