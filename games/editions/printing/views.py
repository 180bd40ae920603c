"""The page that previews an edition's sheets, and prints as those sheets alone."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from games.drawing import rulebook
from games.drawing.layout import layout_of
from games.editions.access import edition_or_404
from games.editions.printing import cut_outs, map_art, tiles
from games.editions.printing.forms import PrintForm
from games.engine.board import Board
from games.engine.cards import Cards
from games.engine.rules import PURCHASES, STANDARD_RULES, Rules
from games.lobby.house_rules_form import PURCHASE_LABELS
from games.lobby.maps import MapChoice
from games.maps import built_in_maps


@require_safe
def print_edition(request: HttpRequest, edition_id: int) -> HttpResponse:
    edition = edition_or_404(request, edition_id)
    return _page(request, edition, edition.board, edition.rules)


@require_safe
def print_built_in_map(request: HttpRequest, key: str) -> HttpResponse:
    if (board := built_in_maps().get(key)) is None:
        raise Http404("There is no such map.")
    return _page(request, MapChoice(key, board), board, STANDARD_RULES)


def _page(request: HttpRequest, edition: object, board: Board, rules: Rules) -> HttpResponse:
    form = PrintForm(request.GET, board)
    context: dict[str, Any] = {"edition": edition, "form": form}
    if form.is_valid():
        context |= _sheets(board, rules, **form.cleaned_data)
    return render(request, "games/editions/printing/print.html", context)


def _sheets(
    board: Board, rules: Rules, paper: str, size: str, players: int, parts: list[str]
) -> dict[str, Any]:
    context = {
        **rulebook.figures(rules),
        "on_paper": True,
        "paper": paper,
        "parts": parts,
        "seats": range(players),
        "starts": [[board.islands[island] for island in pair] for pair in board.diagonals],
        "prices": _prices(rules),
        "piece_sheets": cut_outs.sheets_of_pieces(board, rules, players),
    }
    if "map" in parts:
        spread = tiles.at_playing_size if size == "playing" else tiles.on_one_sheet
        tiling = spread(layout_of(board), tiles.PAPERS[paper])
        context |= {
            "tiling": tiling,
            "scenery": mark_safe(map_art.scenery(board)),
            "tiles": [
                {"row": each.row, "tile": each, "art": mark_safe(map_art.tile_art(tiling, each))}
                for each in tiling.tiles()
            ],
        }
    return context


def _prices(rules: Rules) -> list[tuple[str, str, Cards]]:
    """The artwork, name and price of all that can be bought."""
    not_sold = {f"upgrade{level}" for level in (1, 2) if level > rules.top_level}
    prices = dict(zip(PURCHASES, rules.costs, strict=True))
    return [
        (art, str(name), prices[purchase])
        for purchase, (name, art) in PURCHASE_LABELS.items()
        if purchase not in not_sold
    ]
